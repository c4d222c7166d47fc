"""What the player's one game allows, by its kind. Lessons and puzzles are in bot/practice/."""

from dataclasses import dataclass

from bot.phrases import Moment, play
from oddeven.wording import Phrase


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
        no_undo=play.NO_UNDO_IN_DAILY,
        no_hints=play.NO_HINTS_IN_DAILY,
        loss_is_final=True,
        tells_outcome=False,
        why_secret=play.STILL_SECRET(when=Moment(closes_at)),
        is_private=True,
        day_is_open=True,
        counts_unplayed=True,
    )
