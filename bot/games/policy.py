"""What a player's game allows, by its kind and its state, and when its cards are secret."""

from dataclasses import dataclass

from bot.core.facts import Moment
from oddeven.wording import Phrase
from storage.games import FINISHED, UNDER_WAY, State, StoredGame

RETRY_GRANTED = Phrase("An admin has given you another attempt at today's daily, without a rank.")
STILL_SECRET = Phrase("The daily's cards stay secret until the day closes, {when}.")


def why_secret(state: str, closes_at: int | None, now: int) -> Phrase | None:
    """Why a game's cards may not leave the bot, or None once they may.

    Every way out asks this: a deal code, an export, hindsight, a replay and the data download.
    """
    if state not in FINISHED:
        return Phrase("That game isn't finished, and its unturned cards are secret until it is.")
    return STILL_SECRET(when=Moment(closes_at)) if closes_at and now < closes_at else None


@dataclass(frozen=True, slots=True)
class Policy:
    why_secret: Phrase | None
    is_competing: bool
    """It is an attempt at an open daily: it has no undo and no hints."""
    cards_are_public: bool
    """It is a closed daily. Anyone can look up its cards, so a further move counts as aided."""
    can_undo: bool
    is_at_stake: bool
    """Leaving it would count as a game played."""
    is_open: bool
    """It can still be played on, if only after an undo."""


def policy_of(stored: StoredGame, now: int) -> Policy:
    daily, playing = stored.daily, stored.state is State.PLAYING
    is_competing = daily is not None and now < daily.closes_at
    is_undoable = playing or (stored.state is State.LOST and stored.is_current and not daily)
    return Policy(
        why_secret(stored.state, daily.closes_at if daily else None, now),
        is_competing,
        cards_are_public=daily is not None and not is_competing,
        can_undo=is_undoable and bool(stored.game.steps) and not is_competing,
        is_at_stake=stored.state in UNDER_WAY and (daily is not None or not stored.is_untouched),
        is_open=is_undoable,
    )
