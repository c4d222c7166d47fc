"""The one rule that players are taught. `oddeven.strategies.taught` plays exactly this."""

from oddeven.wording import Phrase

RULE: tuple[Phrase, ...] = (
    Phrase(
        "A reserve card that fits is a free slot: save it, because playing it takes in the "
        "waste's top card."
    ),
    # Translators: a card "needs" the cards that must go up before it and are not in the reserve.
    Phrase(
        "Take a waste card that fits or needs just 1 other card first, unless its twin is in the "
        "reserve; otherwise flip."
    ),
    # Translators: "it" is the waste card of the sentence before.
    Phrase("In the second pass, it may need 1 card for each free slot you have, up to 3."),
)
