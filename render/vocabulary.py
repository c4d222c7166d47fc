"""The words by which a player may type a card or a place in their own language."""

from functools import cache

from oddeven.typed import Vocabulary
from render.language import Language
from render.words import rank_names


@cache
def vocabulary(lang: Language) -> Vocabulary:
    def spellings(listed: str) -> tuple[str, ...]:
        return tuple(listed.split(","))

    # Translators: each message with the context "typed" is a list, with commas, of the ways in
    # which players may type that word. English always works too, so give no single Latin letters.
    ace = lang.say_as("typed", "ace")
    others = {
        1: ace,
        11: lang.say_as("typed", "jack"),
        12: lang.say_as("typed", "queen"),
        13: lang.say_as("typed", "king"),
    }
    suits = (
        lang.say_as("typed", "clubs"),
        lang.say_as("typed", "diamonds"),
        lang.say_as("typed", "hearts"),
        lang.say_as("typed", "spades"),
    )
    names = enumerate(rank_names(lang), start=1)
    return Vocabulary(
        ranks=tuple((name, *spellings(others.get(rank, ""))) for rank, name in names),
        suits=tuple(map(spellings, suits)),
        # Translators: the small words in "the seven of spades".
        fillers=spellings(lang.say_as("typed", "of, the")),
        slot=spellings(lang.say_as("typed", "slot")),
        waste=spellings(lang.say_as("typed", "waste")),
    )
