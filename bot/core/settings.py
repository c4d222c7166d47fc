"""Settings, from the environment or a .env file, however that was saved."""

import io
import math
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import Path
from urllib.parse import urlsplit

from dotenv.parser import parse_stream

from bot.core.text_files import decode_text
from storage.backends.schema import is_postgres

NAMES = (
    "DISCORD_TOKEN",
    "DATABASE_URL",
    "DEV_GUILD_ID",
    "PRESS_LIMIT",
    "WORKERS",
    "BACKUPS",
    "METRICS_PORT",
    "METRICS_HOST",
    "LOG_LEVEL",
    "SHARD_COUNT",
    "SHARD_IDS",
    "DISCORD_API_URL",
    "DISCORD_GATEWAY_URL",
)
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_DISCORD = "https://discord.com"
_QUOTES = "\"'“”‘’\u200b"
_NO_PATH = re.compile(
    r"""^[^/\\]{2,}: | :// | \?\w+=   # a URL, or host:port
    | ^[^/\\]*=                       # host=… password=…
    | ^[$%<] | \$[{(] | \{\{          # a placeholder that was never filled in
    | [/\\]$                          # a folder""",
    re.VERBOSE,
)


class SettingsError(Exception):
    """A setting that the bot can't start with. The message is one sentence that says what to do."""


class TryLaterError(Exception):
    """Something outside the bot is down. The message is one sentence that says what."""

    def __init__(self, sentence: str, retry_after: float = 0) -> None:
        super().__init__(sentence)
        self.retry_after = retry_after
        """The seconds that Discord asked the bot to wait, or 0."""


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database_url: str = field(default="data/oddeven.db", repr=False)
    api_url: str | None = None
    gateway_url: str | None = None
    dev_guild_id: int | None = None
    shard_count: int | None = None
    """None leaves the count to Discord."""
    shard_ids: tuple[int, ...] | None = None
    """None means every shard."""
    press_limit: float = 10
    workers: int | None = None
    """Processes in each of the two pools. None follows the machine's allowance."""
    backups: int = 7
    """How many daily backups of a SQLite database are kept. 0 makes none."""
    proxy: str | None = field(default=None, repr=False)
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None
    log_level: str = "INFO"

    def require_login(self) -> str:
        """Returns the token. Commands that never reach Discord need neither it nor the proxy."""
        if not self.token:
            raise SettingsError(
                "DISCORD_TOKEN is not set: copy .env.example to .env and paste in the token from "
                "the Developer Portal's Bot page, or try `oddeven demo`, which needs none."
            )
        _url(_proxy_name(self.api_url), self.proxy or "", "http")
        return self.token


def how_to_copy_id(thing: str) -> str:
    return (
        "switch on Developer Mode in Discord's settings, under Advanced, then right-click the "
        f"{thing.lower()} and choose Copy {thing} ID"
    )


def load_settings(env_file: Path = Path(".env")) -> Settings:
    """The environment wins over the file. Raises `SettingsError`."""
    values = _read_env_file(env_file)
    values.update((name, value) for name, value in os.environ.items() if value.strip())
    return parse_settings(values)


def parse_settings(values: Mapping[str, str]) -> Settings:
    """An empty value is the same as none."""

    def text(name: str) -> str:
        return values.get(name, "").strip().strip(_QUOTES).strip()

    def whole(name: str, most: int, allowed: str, least: int = 1) -> int | None:
        if not text(name):
            return None
        if not re.fullmatch("[0-9]{1,19}", text(name)) or not least <= int(text(name)) <= most:
            raise SettingsError(f"{name} must be {allowed}.")
        return int(text(name))

    shard_count = whole("SHARD_COUNT", 100_000, "a whole number, 1 or more")
    log_level = text("LOG_LEVEL").upper() or Settings.log_level
    if log_level not in LOG_LEVELS:
        raise SettingsError(f"LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}.")
    backups = whole("BACKUPS", 3650, "how many daily backups to keep, or 0 for none", least=0)
    api_url = _url("DISCORD_API_URL", text("DISCORD_API_URL"), "http")
    proxy = text(_proxy_name(api_url).lower()) or text(_proxy_name(api_url))
    return Settings(
        token=_token(text("DISCORD_TOKEN")),
        database_url=_database_url(text("DATABASE_URL")),
        api_url=api_url,
        gateway_url=_url("DISCORD_GATEWAY_URL", text("DISCORD_GATEWAY_URL"), "ws"),
        dev_guild_id=whole("DEV_GUILD_ID", 2**63 - 1, f"a server's ID: {how_to_copy_id('Server')}"),
        shard_count=shard_count,
        shard_ids=_shard_ids(text("SHARD_IDS"), shard_count),
        press_limit=_press_limit(text("PRESS_LIMIT")),
        workers=whole("WORKERS", 64, "a number of processes, from 1 to 64"),
        backups=Settings.backups if backups is None else backups,
        proxy=_proxy(proxy, api_url, text("no_proxy") or text("NO_PROXY")),
        metrics_host=text("METRICS_HOST") or Settings.metrics_host,
        metrics_port=whole("METRICS_PORT", 65535, "a port, from 1 to 65535"),
        log_level=log_level,
    )


def _read_env_file(path: Path) -> dict[str, str]:
    # Notepad adds .txt to a name, and Explorer hides it.
    try:
        path = next((found for found in (path, Path(f"{path}.txt")) if found.is_file()), path)
        # Unlike `dotenv_values`, this tells of the lines that it can't read.
        entries = list(parse_stream(io.StringIO(decode_text(path.read_bytes()))))
    except (FileNotFoundError, IsADirectoryError):
        return {}
    except OSError as error:
        raise SettingsError(f"Can't read {path} ({error.strerror}): fix its permissions.") from None
    except UnicodeError as error:
        raise SettingsError(f"{path}: {error}.") from None
    if bad := next((e.original for e in entries if e.error or (e.key and e.value is None)), None):
        # It may hold a secret, so it is not quoted. It begins with any blank lines before it.
        line = bad.line + len(f"{bad.string.removesuffix(bad.string.lstrip())}.".splitlines()) - 1
        raise SettingsError(
            f"Line {line} of {path} is not NAME=value: mend it, or start it with #."
        )
    values = {entry.key.upper(): entry.value for entry in entries if entry.key and entry.value}
    for name in values.keys() - NAMES:
        # DISCORD_TOKEN2 and DATABASE_USER are welcome, but a typo must not pass for the default.
        for meant in NAMES:
            if _is_one_slip_from(name, meant) and not re.fullmatch(rf"{meant}[_\d]|_{meant}", name):
                raise SettingsError(
                    f"{name!a} in {path} is no setting: write {meant}, or remove it."
                )
    return values


def _is_one_slip_from(name: str, meant: str) -> bool:
    """Whether one letter is missing, added, wrong or out of place."""
    alike = sum(block.size for block in SequenceMatcher(None, name, meant).get_matching_blocks())
    return max(len(name), len(meant)) - alike <= 1


def _token(text: str) -> str:
    token = re.sub(r"(?i)^bot\s+", "", text).strip(_QUOTES)
    if not re.fullmatch(r"[!-~]*", token):
        raise SettingsError(
            "DISCORD_TOKEN holds a space or a character that no token has: "
            "copy it again from the Developer Portal's Bot page."
        )
    return token


def _database_url(text: str) -> str:
    text = text.removeprefix("sqlite:///") or Settings.database_url
    if re.search(r"[\0-\x1f]", text):
        raise SettingsError(
            "DATABASE_URL holds a tab or the like, as \\t within double quotes is: "
            "put it in single quotes."
        )
    if re.search(r"(^|\s)#", text):
        raise SettingsError("DATABASE_URL holds a comment: move that to a line of its own.")
    if not is_postgres(text) and _NO_PATH.search(text):
        raise SettingsError(
            "DATABASE_URL must be the plain path of a SQLite file, such as data/oddeven.db, "
            "or postgresql://user:password@host:port/database."
        )
    return os.path.expanduser(text)


def _url(name: str, text: str, scheme: str) -> str | None:
    if not text:
        return None
    with suppress(ValueError):
        parts = urlsplit(text)
        if parts.scheme in (scheme, scheme + "s") and parts.hostname and parts.port != 0:
            return text.rstrip("/")
    raise SettingsError(f"{name} must be an address that starts with {scheme}:// or {scheme}s://.")


def _proxy_name(api_url: str | None) -> str:
    return f"{urlsplit(api_url or _DISCORD).scheme.upper()}_PROXY"


def _proxy(proxy: str, api_url: str | None, no_proxy: str) -> str | None:
    """Chooses as curl does. discord.py takes one proxy, so the gateway goes the API's way."""
    api = urlsplit(api_url or _DISCORD)
    exempt = tuple(f".{name.lstrip('.')}" for name in no_proxy.lower().replace(",", " ").split())
    names = ".*", f".{api.hostname}", f".{api.netloc}"
    if not proxy or any(name.endswith(exempt) for name in names):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _shard_ids(text: str, count: int | None) -> tuple[int, ...] | None:
    if not text:
        return None
    if count is None:
        raise SettingsError("SHARD_IDS needs SHARD_COUNT: set it to the shards in all processes.")
    shards: set[int] = set()
    for part in re.split(r"[\s,;]+", re.sub(r"\s*[-–]\s*", "-", text.strip("[], "))):
        span = re.fullmatch("([0-9]{1,6})(?:-([0-9]{1,6}))?", part)
        if not span or not int(span[1]) <= int(span[2] or span[1]) < count:
            raise SettingsError(
                f"SHARD_IDS must list shards from 0 to {count - 1}, like 0,1 or 0-3."
            )
        shards.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return tuple(sorted(shards))


def _press_limit(text: str) -> float:
    try:
        limit = float(text or Settings.press_limit)
    except ValueError:
        limit = -1
    if not 0 <= limit < math.inf:
        raise SettingsError("PRESS_LIMIT must be a number of actions a second, or 0 for no limit.")
    return limit
