"""What the player's one game allows, by its kind. Lessons and puzzles are in bot/practice/."""

from dataclasses import dataclass

from bot.core.facts import Moment
from oddeven.wording import Phrase

STILL_SECRET = Phrase("The daily's cards stay secret until the day closes, {when}.")


@dataclass(frozen=True, slots=True)
class Policy:
    no_undo: Phrase | None = None
    """Why there is no Undo, if there is none. Likewise `no_hints`."""
    no_hints: Phrase | None = None
    loss_is_final: bool = False
    """A lost game can't be undone."""
    tells_outcome: bool = True
    """Whether the board may show early that the game is as good as won, by Finish, or lost."""
    why_secret: Phrase | None = None
    """Set if its cards stay hidden after its end, so that it has no code, review or export."""
    is_private: bool = False
    """Its board is never shown to the channel."""
    day_is_open: bool = False
    """It is an attempt at a daily whose leaderboard can still change."""
    counts_unplayed: bool = False
    """Leaving it is a loss even before its first press."""
    cards_are_public: bool = False
    """Anyone can look them up, so a further move has the game counted apart."""


ORDINARY = Policy()
CLOSED_DAILY = Policy(
    loss_is_final=True, is_private=True, counts_unplayed=True, cards_are_public=True
)


def open_daily(closes_at: int) -> Policy:
    return Policy(
        no_undo=Phrase("The daily has no undo: it is one attempt, the same for everyone."),
        no_hints=Phrase("The daily has no hints: it is one attempt, the same for everyone."),
        loss_is_final=True,
        tells_outcome=False,
        why_secret=STILL_SECRET(when=Moment(closes_at)),
        is_private=True,
        day_is_open=True,
        counts_unplayed=True,
    )
