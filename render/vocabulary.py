"""The words by which a player may type a card or a place in their own language."""

from functools import cache

from oddeven.typed import Vocabulary
from render.language import Language
from render.words import rank_names


@cache
def vocabulary(lang: Language) -> Vocabulary:
    """Each message with the context "typed" lists the ways to type one thing, with commas."""
    # Translators: a "typed" message lists, with commas, the words and initials that players may
    # type. List an initial under everything that it can stand for, so that it is never misread.
    ace = lang.say_as("typed", "ace")
    jack = lang.say_as("typed", "jack")
    queen = lang.say_as("typed", "queen")
    king = lang.say_as("typed", "king")
    ranks = zip(rank_names(lang), (ace, *[""] * 9, jack, queen, king), strict=True)
    suits = (
        lang.say_as("typed", "clubs"),
        lang.say_as("typed", "diamonds"),
        lang.say_as("typed", "hearts"),
        lang.say_as("typed", "spades"),
    )
    return Vocabulary(
        ranks=tuple((name, *_listed(others)) for name, others in ranks),
        suits=tuple(map(_listed, suits)),
        # Translators: the small words in "the seven of spades".
        fillers=_listed(lang.say_as("typed", "of, the")),
        slot=_listed(lang.say_as("typed", "slot")),
        waste=_listed(lang.say_as("typed", "waste")),
    )


def _listed(words: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in words.split(",") if word)
