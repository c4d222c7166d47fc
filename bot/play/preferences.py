"""A player's settings."""

from bot.app import App, Refusal, Visit
from oddeven.pacing import Pace
from render.frame import Deck
from storage import players
from storage.players import Preferences

_SWITCH = {"on": True, "off": False}
_CHOICES: dict[str, dict[str, str] | dict[str, bool]] = {
    "pace": {pace.value: pace.value for pace in Pace},
    "deck": {deck.value: deck.value for deck in Deck},
    "highlights": _SWITCH,
    "public_board": _SWITCH,
    "text_board": _SWITCH,
}


def pace_of(preferences: Preferences) -> Pace:
    return Pace(preferences.pace) if preferences.pace in _CHOICES["pace"] else Pace.CLASSIC


def deck_of(preferences: Preferences) -> Deck:
    return Deck(preferences.deck) if preferences.deck in _CHOICES["deck"] else Deck.CLASSIC


async def current(app: App, visit: Visit) -> Preferences:
    return await players.preferences(app.db, visit.user_id)


async def choose(app: App, visit: Visit, name: str, choice: str) -> Preferences:
    value = _CHOICES.get(name, {}).get(choice)
    if value is None:
        raise Refusal("There is no such setting. `/solitaire settings` has them all.")
    return await players.prefer(app.db, visit.user_id, name, value)
