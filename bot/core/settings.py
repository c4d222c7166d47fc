"""Settings, from the environment or a .env file, however that was saved."""

import io
import logging
import math
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from urllib.parse import urlsplit

# The documented `proxy_bypass` reads only the real environment, and NO_PROXY may be in .env.
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

from dotenv import dotenv_values

from oddeven.notation import decode_text
from storage.backends.schema import is_postgres

log = logging.getLogger(__name__)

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
_QUOTES = "\"'“”‘’"

# It would warn of a bad line before we do, and with the wrong number.
logging.getLogger("dotenv").setLevel(logging.ERROR)


class SettingsError(Exception):
    """A setting that the bot can't start with. The message is one sentence that says what to do."""


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database_url: str = field(default="data/oddeven.db", repr=False)
    api_url: str | None = None
    gateway_url: str | None = None
    dev_guild_id: int | None = None
    shard_count: int | None = None
    """None leaves it to Discord."""
    shard_ids: tuple[int, ...] | None = None
    """None is all of them."""
    press_limit: float = 10
    workers: int | None = None
    """Processes in each of the two pools. None follows the machine's allowance."""
    backups: int = 7
    """How many daily backups of a SQLite database are kept. 0 makes none."""
    proxy: str | None = field(default=None, repr=False)
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None
    log_level: str = "INFO"

    def require_token(self) -> str:
        if not self.token:
            raise SettingsError(
                "DISCORD_TOKEN is not set: copy .env.example to .env and paste in the token from "
                "the Developer Portal's Bot page, or try `oddeven demo`, which needs none."
            )
        return self.token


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
    return Settings(
        token=_token(text("DISCORD_TOKEN")),
        database_url=_database_url(text("DATABASE_URL")),
        api_url=api_url,
        gateway_url=_url("DISCORD_GATEWAY_URL", text("DISCORD_GATEWAY_URL"), "ws"),
        dev_guild_id=whole(
            "DEV_GUILD_ID", 2**63 - 1, "a server's ID: right-click it and choose Copy Server ID"
        ),
        shard_count=shard_count,
        shard_ids=_shard_ids(text("SHARD_IDS"), shard_count),
        press_limit=_press_limit(text("PRESS_LIMIT")),
        workers=whole("WORKERS", 64, "a number of processes, from 1 to 64"),
        backups=Settings.backups if backups is None else backups,
        proxy=_proxy(
            api_url or "https://discord.com", lambda name: text(name.lower()) or text(name)
        ),
        metrics_host=text("METRICS_HOST") or Settings.metrics_host,
        metrics_port=whole("METRICS_PORT", 65535, "a port, from 1 to 65535"),
        log_level=log_level,
    )


def _read_env_file(path: Path) -> dict[str, str]:
    # Notepad adds .txt to a name, and Explorer hides it.
    try:
        path = next((found for found in (path, Path(f"{path}.txt")) if found.is_file()), path)
        data = path.read_bytes()
    except (FileNotFoundError, IsADirectoryError):
        return {}
    except OSError as error:
        raise SettingsError(f"Can't read {path} ({error.strerror}): fix its permissions.") from None
    values = {}
    lines = list(io.StringIO(_for_dotenv(decode_text(data)), newline=None))
    number = 0
    # An entry at a time, so that a bad one can be named. It may be a secret: never quote it.
    while number < len(lines):
        line, entry, length = f"Line {number + 1} of {path}", *_first_entry(lines[number:])
        number += length
        if entry is None:
            raise SettingsError(f"{line} is not NAME=value: mend it, or start it with #.")
        name, value = entry
        # Other programs' variables are welcome, but a typo must not pass for the default.
        if name and name not in NAMES and (meant := get_close_matches(name, NAMES, 1, cutoff=0.87)):
            raise SettingsError(f"{line} names no setting: write {meant[0]}, or remove the line.")
        if value:
            values[name] = value
    return values


def _first_entry(lines: list[str]) -> tuple[tuple[str, str] | None, int]:
    """Its name and value, both empty for a comment, or None; and how many lines it takes."""
    if not lines[0].strip() or lines[0].lstrip().startswith("#"):
        return ("", ""), 1
    opening = re.search(r"""=\s*(["'])""", lines[0])
    unescaped = (re.sub(r"\\.", "", line) for line in lines)
    ends = [n for n, line in enumerate(unescaped, 1) if opening and opening[1] in line]
    for length in ends[:2] or [1]:
        found = dotenv_values(stream=io.StringIO("".join(lines[:length])), interpolate=False)
        for name, value in found.items():
            if value is not None and name in lines[0]:
                return (name.upper(), value), length
    return None, 1


def _for_dotenv(text: str) -> str:
    text = re.sub("[\u200b\ufeff\x1a]", "", text)
    # Within double quotes, dotenv would read the \t of C:\table.db as a tab.
    text = re.sub(r"""=[ \t]*"([^"'\r\n]*)\"""", r"='\1'", text)
    # It would also take a comment for the value, where there is no other.
    return re.sub(r"=[ \t]+#[^\r\n]*", "=", text)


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
    is_url = "://" in text or text.lower().startswith(("postgres:", "postgresql:", "sqlite:"))
    if text == ":memory:" or "\0" in text or (is_url and not is_postgres(text)):
        raise SettingsError("DATABASE_URL must be the path of a SQLite file, or postgresql://…")
    return text if is_url else os.path.expanduser(text)


def _url(name: str, text: str, scheme: str) -> str | None:
    if not text:
        return None
    try:
        parts = urlsplit(text)
        if parts.scheme in (scheme, scheme + "s") and parts.hostname and parts.port != 0:
            return text.rstrip("/")
    except ValueError:
        pass
    raise SettingsError(f"{name} must be an address that starts with {scheme}:// or {scheme}s://.")


def _proxy(api_url: str, text: Callable[[str], str]) -> str | None:
    """As curl chooses it. discord.py takes one proxy, so the gateway goes the API's way."""
    api = urlsplit(api_url)
    name = f"{api.scheme.upper()}_PROXY"
    if not text(name) or proxy_bypass_environment(api.netloc, {"no": text("NO_PROXY")}):
        return None
    try:
        return _url(name, text(name) if "://" in text(name) else f"http://{text(name)}", "http")
    except SettingsError as error:  # it may be set for other programs, as a SOCKS proxy is
        log.warning("%s Oddeven goes without a proxy.", error)
        return None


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
