"""Asking before a user's data is deleted."""

from oddeven.wording import Phrase

DELETE_EVERYTHING = Phrase(
    "Delete everything stored about you? That is your games ({games}), settings, puzzles, "
    "results and streaks, in every server. It can't be undone, and it gives no second attempt at "
    "today's daily."
)
DELETED = Phrase("Your data has been deleted.")
STILL_DOWNLOADING = Phrase("Your data is still on its way.")
PART_WAS_LOST = Phrase("Discord did not take one of the files, so I stopped. Please try again.")
