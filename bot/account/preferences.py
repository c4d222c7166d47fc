"""A player's settings."""

from bot.core.app import App, Visit
from bot.core.refusals import Refusal
from oddeven.wording import Phrase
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
    if name == "pace":  # on panels that were posted before Take and Leave
        name, choice = "by_hand", "on" if choice == "classic" else "off"
    value = _CHOICES.get(name, {}).get(choice)
    if value is None:
        raise Refusal(Phrase("There is no such setting. `/solitaire settings` has them all."))
    return await players.prefer(app.db, visit.user_id, name, value)
