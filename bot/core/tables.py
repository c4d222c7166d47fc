"""Pressing a table, whatever it belongs to: a game, a lesson or a puzzle."""

from oddeven.wording import Phrase
from render.frame import Deck
from storage.players import Preferences

STALE = Phrase("The table had moved on, so that press did nothing.")
NOT_YOUR_PRACTICE = Phrase(
    "That isn't yours. `/solitaire learn` and `/solitaire puzzle` give you your own."
)


def deck_of(preferences: Preferences) -> Deck:
    return Deck(preferences.deck) if preferences.deck in tuple(Deck) else Deck.CLASSIC
