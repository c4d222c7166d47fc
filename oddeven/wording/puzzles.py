"""Why a move loses a puzzle."""

from oddeven.wording import Phrase

COVERED = Phrase("{card} is now covered, and it had to come into the reserve first.")
COVERED_FITTING = Phrase("{card} is now covered, and it had to go up first.")
COVERED_BY_LATER = Phrase("{cover} now covers {card}, which has to go up before it.")
LAST_SLOT = Phrase("{card} took your last free slot, and it can't go up before {needed}.")
SLOT_NEEDED = Phrase("{card} took a slot that another card needs first.")
