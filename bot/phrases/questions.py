"""What is said around any question that needs a Confirm."""

from oddeven.wording import Phrase

CHANGED = Phrase("Things have changed since you were asked.")
EXPIRED = Phrase("That question had expired.")
CANCELLED = Phrase("Cancelled. Nothing has changed.")
