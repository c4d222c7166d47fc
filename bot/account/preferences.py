"""A player's settings."""

from bot.core.app import App, Visit
from bot.core.refusals import NoGame
from bot.core.requests import UNKNOWN_BUTTON
from render.frame import Deck
from render.language import available
from storage import players
from storage.players import Preferences

FOLLOW_DISCORD = "discord"

_SWITCH = {"on": True, "off": False}
_CHOICES: dict[str, dict[str, str] | dict[str, bool]] = {
    "by_hand": _SWITCH,
    "deck": {deck.value: deck.value for deck in Deck},
    "highlights": _SWITCH,
    "public_board": _SWITCH,
    "text_board": _SWITCH,
    "loss_warning": _SWITCH,
    "language": {FOLLOW_DISCORD: "", **{lang.code: lang.code for lang in available()}},
}


async def current(app: App, visit: Visit) -> Preferences:
    return await players.preferences(app.db, visit.user_id)


async def choose(app: App, visit: Visit, name: str, choice: str) -> Preferences:
    value = _CHOICES.get(name, {}).get(choice)
    if value is None:
        raise NoGame(UNKNOWN_BUTTON)
    return await players.prefer(app.db, visit.user_id, name, value)
