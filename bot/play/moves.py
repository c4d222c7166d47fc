"""Everything that a player does to the game in front of them, by button or by command."""

from dataclasses import dataclass
from enum import StrEnum

from bot.app import App, Visit
from bot.play import finding
from bot.play.board import Board, board_of, can_undo, finishing_step, in_place_of
from bot.play.leaving import ask_to_leave
from bot.play.preferences import pace_of
from bot.play.saving import save
from bot.questions import Consent
from oddeven import pacing
from oddeven.game import Change, Step, change_from
from oddeven.hints import hint
from oddeven.moves import Move, Pile
from oddeven.position import IllegalMoveError
from oddeven.typed import read_play
from storage import games
from storage.games import ConflictError, State, StoredGame

_STALE = "The table had moved on, so that press did nothing."


class Aid(StrEnum):
    SKIP = "skip"
    FINISH = "finish"
    UNDO = "undo"
    HINT = "hint"


@dataclass(frozen=True)
class Typed:
    text: str
    pile: Pile | None = None


Action = Move | Aid | Typed


async def press(app: App, visit: Visit, game_id: int, revision: int, action: Action) -> Board:
    """A button, which acts only on the revision that its board showed."""
    stored = await finding.own_game(app, visit, game_id)
    if not stored.is_current or stored.revision != revision:
        return await _missed(app, visit, stored)
    return await _act(app, visit, stored, action)


async def command(app: App, visit: Visit, action: Action) -> Board:
    """A slash command, which acts on the game as it stands."""
    return await _act(app, visit, await finding.required_game(app, visit), action)


async def resign(app: App, visit: Visit, consent: Consent | None) -> Board:
    stored = await finding.required_game(app, visit)
    if stored.state is not State.PLAYING:
        return await board_of(app, stored)
    ask_to_leave("Resign this game?", stored, consent, app.now())
    try:
        return await board_of(app, await save(app, stored, stored.game, State.RESIGNED))
    except ConflictError:
        return await resign(app, visit, consent)


async def _act(app: App, visit: Visit, stored: StoredGame, action: Action) -> Board:
    try:
        if action is Aid.UNDO:
            return await _undo(app, stored)
        if stored.state is not State.PLAYING:
            return await board_of(app, stored)
        if action is Aid.HINT:
            return await _hint(app, stored)
        step = _step(stored, action, app.now())
        game = stored.game.take(step)
        saved = await save(app, stored, game, State(game.table.status))
        return await board_of(app, saved, change=change_from(stored.game.position, step))
    except IllegalMoveError as error:
        return await board_of(app, stored, f"{error}.")
    except ConflictError:
        return await _missed(app, visit, await finding.own_game(app, visit, stored.id))


def _step(stored: StoredGame, action: Action, now: int) -> Step:
    position, pace = stored.game.position, pace_of(stored.preferences)
    if isinstance(action, Typed):
        action = read_play(action.text, position.table, action.pile)
    if isinstance(action, Move):
        return pacing.press(position, action, pace)
    if action is Aid.SKIP:
        return pacing.skip(position, pace)
    if step := finishing_step(stored, now):
        return step
    raise IllegalMoveError("Finish isn't on offer here")


async def _undo(app: App, stored: StoredGame) -> Board:
    if stored.is_open_daily(app.now()):
        raise IllegalMoveError("The daily has no undo: it is one attempt, the same for everyone")
    game = stored.game.undo()
    if not can_undo(stored, app.now()):
        raise IllegalMoveError("This game can no longer be undone")
    saved = await save(app, stored, game, State.PLAYING, aided=True)
    return await board_of(app, saved, "Undid your last press.", Change())


async def _hint(app: App, stored: StoredGame) -> Board:
    if stored.is_open_daily(app.now()):
        raise IllegalMoveError("The daily has no hints: it is one attempt, the same for everyone")
    with app.workers.job(app.workers.quick, stored.user_id) as pool:
        advice = await pool.run(hint, stored.game.table)
    await games.mark_aided(app.db, stored)
    return await board_of(app, stored, hint=advice)


async def _missed(app: App, visit: Visit, stored: StoredGame) -> Board:
    if not stored.is_current:
        return await in_place_of(app, visit, stored)
    return await board_of(app, stored, _STALE if stored.state is State.PLAYING else "")
