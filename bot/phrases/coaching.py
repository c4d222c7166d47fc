"""Why the coach can't look back at a game."""

from oddeven.wording import Phrase

NOTHING_TO_REVIEW = Phrase("That game ended before its first move, so there is nothing to review.")
NO_WINNING_LINE = Phrase("The solver has found no winning line for that deal.")
