"""A PostgreSQL URL as a provider hands it out, put into terms that asyncpg understands.

asyncpg would send any option that it doesn't know to the server, as a setting.
"""

import logging
import os
import ssl
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlencode, urlsplit

from storage.database import UnusableError

log = logging.getLogger(__name__)

UNREADABLE = "PostgreSQL's URL can't be read: write it as postgresql://user:password@host/database."

_TUNING = (
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
    *("tcp_user_timeout", "load_balance_hosts", "fallback_application_name", "sslcompression"),
    *("sslsni", "pool_timeout", "socket_timeout", "statement_cache_size", "supa", "uselibpqcompat"),
)
"""Other clients' options, none of which makes a connection safer."""
_BEYOND_ASYNCPG = {
    "gssencmode": ("disable", "prefer"),
    "sslcertmode": ("allow",),
    "require_auth": (),
    "requirepeer": (),
    "sslcrldir": (),
    "sslidentity": (),
}
"""Security options, each with the values that ask for nothing."""
_VARIABLES = {
    "sslmode": "PGSSLMODE",
    "sslrootcert": "PGSSLROOTCERT",
    "channel_binding": "PGCHANNELBINDING",
    "gssencmode": "PGGSSENCMODE",
    "require_auth": "PGREQUIREAUTH",
}
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_BEYOND_THE_STORE = ("sslcert", "sslcrl", "ssl_min_protocol_version")
_YES = ("true", "1", "require")
_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")


@dataclass(frozen=True)
class Address:
    dsn: str = field(repr=False)
    connect_seconds: int | None
    connections: int | None
    is_pooled: bool
    """The URL says that there is a pooler. Any other is found out on connecting."""
    wants_binding: bool
    uses_system_store: bool
    """The server is verified by the system's authorities, which are in no one file."""


def read_url(url: str) -> Address:
    """Raises `UnusableError` for an option that can't be honoured, and names it."""
    try:
        parts = urlsplit(url, allow_fragments=False)
    except ValueError:
        raise UnusableError(UNREADABLE) from None
    options = {name: os.environ[var] for name, var in _VARIABLES.items() if os.environ.get(var)}
    options |= parse_qsl(parts.query)
    for name in _TUNING:
        options.pop(name, None)
    for name, harmless in _BEYOND_ASYNCPG.items():
        if name in options and options.pop(name) not in harmless:
            raise UnusableError(
                f"PostgreSQL's URL asks for {name}, which Oddeven's driver can't honour: "
                "remove it, and use sslmode=verify-full instead."
            )
    if (schema := options.pop("schema", "public")) != "public":
        options.setdefault("search_path", f'"{schema}"')  # or its capitals would be lost
    wants_binding = _choice(options, "channel_binding", "disable", "prefer", "require") == "require"
    _choose_encryption(options, wants_binding)
    uses_system_store = options.get("sslrootcert") == "system"
    seconds, connections = _whole(options, "connect_timeout"), _whole(options, "connection_limit")
    is_pooled = options.pop("pgbouncer", "") in _YES
    dsn = parts._replace(query=urlencode(options)).geturl()
    return Address(dsn, seconds, connections, is_pooled, wants_binding, uses_system_store)


def _choose_encryption(options: dict[str, str], wants_binding: bool) -> None:
    if options.get("sslmode") == "no-verify":
        options["sslmode"] = "require"
    mode = _choice(options, "sslmode", *_MODES)
    required = [_choice(options, name, *_YES, "false", "0") for name in ("ssl", "requiressl")]
    if any(value in _YES for value in required) and mode not in _MODES[3:]:
        mode = "require"
    is_strict = _choice(options, "sslaccept", "strict", "accept_invalid_certs") == "strict"
    if wants_binding:
        # Both keep out a server that poses as the real one.
        log.warning(
            "The PostgreSQL driver has no channel_binding, so the server's certificate and name "
            "are verified instead, as with sslmode=verify-full"
        )
    if wants_binding or is_strict or options.get("sslrootcert") == "system":
        mode = "verify-full"
    if mode:
        options["sslmode"] = mode
    if "sslrootcert" in options and (mode or "prefer") in _MODES[:3]:
        log.warning("sslrootcert verifies nothing here: add sslmode=verify-full to the URL")
    usual = os.path.expanduser("~/.postgresql/root.crt")
    roots = options.get("sslrootcert", usual if os.path.exists(usual) else "system")
    if mode in _MODES[4:] and roots == "system":
        # Anyone can have a certificate from a public authority, so the name must be checked too.
        options["sslmode"] = "verify-full"
        cafile = ssl.get_default_verify_paths().cafile
        # Windows has a store in place of a file. asyncpg uses that only with no other TLS option.
        if not cafile and not any(name in options for name in _BEYOND_THE_STORE):
            options["sslrootcert"] = "system"
            return
        options["sslrootcert"] = cafile or usual
    for name in _FILES:
        if name in options and not os.access(options[name], os.R_OK):
            raise UnusableError(
                f"Can't read {options[name]}: set {name} in the URL to your provider's file."
            )


def _choice(options: dict[str, str], name: str, *choices: str) -> str | None:
    value = options.pop(name, None)
    if value not in (None, *choices):
        raise UnusableError(f"{name} in PostgreSQL's URL must be one of {', '.join(choices)}.")
    return value


def _whole(options: dict[str, str], name: str) -> int | None:
    """An option that is 0 or missing is left to Oddeven."""
    value = options.pop(name, "0")
    if not value.isdecimal() or len(value) > 6:
        raise UnusableError(f"{name} in PostgreSQL's URL must be a whole number.")
    return int(value) or None
