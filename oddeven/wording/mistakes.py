"""The kinds of mistake that a review tells apart, and their names."""

from enum import StrEnum

from oddeven.wording import Phrase


class MistakeKind(StrEnum):
    """The values are stored, and must not change."""

    FAR_CARD = "far_card"
    TWIN = "twin"
    TWIN_TO_COME = "twin_to_come"
    UNSEEN_CARD = "unseen_card"
    SLOT_NEEDED = "slot_needed"
    PASSED_OVER = "passed_over"
    MISSED_FIT = "missed_fit"
    TOO_SOON = "too_soon"

    @property
    def phrase(self) -> Phrase:
        """The kind's name, as a label with no full stop."""
        return _NAMES[self]


_NAMES = {
    MistakeKind.FAR_CARD: Phrase("Taking a card that needs too many others"),
    MistakeKind.TWIN: Phrase("Taking a card whose twin is in the reserve"),
    MistakeKind.TWIN_TO_COME: Phrase("Taking a card whose twin is to come"),
    MistakeKind.UNSEEN_CARD: Phrase("Spending a free slot while the waste is empty"),
    MistakeKind.SLOT_NEEDED: Phrase("Spending a free slot that was needed later"),
    MistakeKind.PASSED_OVER: Phrase("Leaving a card that was worth a free slot"),
    MistakeKind.MISSED_FIT: Phrase("Leaving a card that fits"),
    MistakeKind.TOO_SOON: Phrase("Taking a card that should have waited"),
}
