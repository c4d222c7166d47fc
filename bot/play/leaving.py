"""What it costs to leave a game, and asking about that."""

from bot.questions import Consent, confirm
from storage.games import State, StoredGame


def is_at_stake(stored: StoredGame) -> bool:
    """Whether beginning another game would lose this one."""
    return stored.state is State.PLAYING and bool(stored.game.steps or stored.daily)


def ask_to_leave(question: str, stored: StoredGame, consent: Consent | None, now: int) -> None:
    """Raises `Question` unless `consent` was given for this game at this revision."""
    score = f"{stored.game.table.score}/104"
    cost = f"It counts as a loss, at {score}."
    if stored.daily and stored.is_open_daily(now):
        fate = "your retry is listed" if stored.daily.is_retry else "your one attempt ranks"
        cost = f"It counts as a loss, and {fate} in today's daily at {score}."
    confirm(f"{question} {cost}", f"{stored.id}.{stored.revision}", consent, now)


def has_been_used(consent: Consent | None, current: StoredGame) -> bool:
    """Whether Confirm has already replaced its game, with the still untouched `current`."""
    if consent is None or consent.about.partition(".")[0] == str(current.id):
        return False
    return current.state is State.PLAYING and current.revision == 0
