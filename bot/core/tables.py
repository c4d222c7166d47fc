"""Pressing a table, whatever it belongs to: checking the press, its moves, and what is shown."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol, TypeVar

from bot.core.app import App, Visit
from bot.core.refusals import AS_A_SENTENCE
from bot.core.workers import BusyError
from oddeven import choices
from oddeven.changes import Change
from oddeven.choices import Choice
from oddeven.dead_games import is_in_doubt, is_proved_lost
from oddeven.game import Step
from oddeven.moves import Move
from oddeven.notation import MOVES
from oddeven.position import IllegalMoveError, Position
from oddeven.table import Status, Table
from oddeven.wording import Phrase
from render.frame import Deck, Frame
from storage.players import Preferences
from storage.revisions import ConflictError


class Aid(StrEnum):
    """A button on a table that is neither a choice nor a move by hand."""

    FINISH = "finish"
    UNDO = "undo"
    HINT = "hint"
    LAST_CHANCE = "last-chance"
    PLAY_ON = "play-on"
    PLAY_IT_OUT = "play-out"
    NEXT = "next"
    TRY_AGAIN = "again"
    ANSWER = "answer"


Action = Choice | Move | Aid

ACTIONS: dict[str, Action] = {str(each): each for each in (*Choice, *MOVES.values(), *Aid)}
"""Every action, by its word in a custom_id."""


_NO_CHANGE = Change()


@dataclass(frozen=True, slots=True)
class News:
    """What a press did, and what there is to say about it."""

    notes: tuple[Phrase, ...] = ()
    change: Change = _NO_CHANGE
    hint: Move | None = None
    """A move to mark. The notes are then its reasons."""
    did_nothing: bool = False


def saying(*notes: Phrase) -> News:
    return News(notes)


def declining(*why: Phrase) -> News:
    return News(why, did_nothing=True)


NO_NEWS = News()
STALE = declining(Phrase("The table had moved on, so that press did nothing."))


class _Revised(Protocol):
    @property
    def revision(self) -> int: ...


Stored = TypeVar("Stored", bound=_Revised)


async def press(
    load: Callable[[], Awaitable[Stored]],
    revision: int | None,
    act: Callable[[Stored], Awaitable[tuple[Stored, News]]],
) -> tuple[Stored, News]:
    """Calls `act` to change the table, unless the button was drawn for another revision.

    `load` refuses whoever may not press, and `act` saves through `storage.revisions`. A command
    names no revision. Returns the table as it then stands, and `STALE` if it had moved on.
    """
    stored = await load()
    if revision not in (None, stored.revision):
        return stored, STALE
    try:
        return await act(stored)
    except IllegalMoveError as error:
        return stored, declining(AS_A_SENTENCE(reason=error.phrase))
    except ConflictError:
        return await load(), STALE


def step_for(position: Position, action: Action) -> Step:
    """The moves that a press makes. Raises `IllegalMoveError` if it makes none here."""
    if isinstance(action, Choice):
        return choices.press(position, action)
    if isinstance(action, Move):
        return (action,)
    if action is Aid.FINISH and (rest := choices.finish(position)):
        return rest
    raise IllegalMoveError(Phrase("That isn't on offer here"))


async def is_found_lost(app: App, user_id: int, table: Table) -> bool:
    """Whether a table with moves left is proved lost.

    With no worker free it returns False, and a later press asks again.
    """
    pool = app.workers.quick
    if table.status is Status.PLAYING and pool.jobs < pool.processes and is_in_doubt(table):
        with suppress(BusyError):
            return await pool.think(user_id, is_proved_lost, table)
    return False


@dataclass(frozen=True, slots=True)
class TableView:
    """A table as one player is shown it. It holds no unturned card, so no message can show one."""

    frame: Frame
    news: News
    preferences: Preferences
    finish: Step | None
    """The moves that Finish would make, if it is on offer."""


def view_of(
    position: Position,
    visit: Visit,
    preferences: Preferences,
    news: News = NO_NEWS,
    *,
    ended_early: bool = False,
    shows_all: bool = False,
) -> TableView:
    frame = Frame(
        position.table,
        deck_of(preferences),
        preferences.highlights,
        news.change,
        news.hint,
        ended_early,
        visit.language,
        shows_all,
    )
    return TableView(frame, news, preferences, None if ended_early else choices.finish(position))


def deck_of(preferences: Preferences) -> Deck:
    return Deck(preferences.deck) if preferences.deck in tuple(Deck) else Deck.CLASSIC
