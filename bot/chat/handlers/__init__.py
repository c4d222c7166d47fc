"""From each kind of request to its use case and its message. Importing this registers them."""

from bot.chat.handlers import (
    account,
    admin,
    closed_dailies,
    coaching,
    extras,
    history,
    play,
    practice,
    standings,
)

__all__ = [
    "account",
    "admin",
    "closed_dailies",
    "coaching",
    "extras",
    "history",
    "play",
    "practice",
    "standings",
]
