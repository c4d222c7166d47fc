"""Solving puzzles. Only a first try is rated, and it ends at a win, a losing move or the answer."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.core.app import App, Visit
from bot.core.refusals import AS_A_SENTENCE, Refusal
from bot.core.tables import NOT_YOUR_PRACTICE, STALE, deck_of
from bot.practice import ratings
from oddeven import pacing
from oddeven.game import Change, Game, change_from
from oddeven.moves import Move
from oddeven.position import IllegalMoveError
from oddeven.practice.puzzles import is_lost, new_puzzle, shortest_to_finish, why_it_loses
from oddeven.table import Status
from oddeven.wording import Phrase
from render.frame import Frame
from storage import learners, players, puzzles
from storage.games import ConflictError
from storage.puzzles import StoredPuzzle


class PuzzleAid(StrEnum):
    FINISH = "finish"
    TRY_AGAIN = "again"
    """From before the move that lost."""
    ANSWER = "answer"


@dataclass(frozen=True, slots=True)
class PuzzleBoard:
    stored: StoredPuzzle
    frame: Frame
    is_text: bool
    rating: int
    can_finish: bool
    why_lost: Phrase | None
    note: Phrase | None


async def current(app: App, visit: Visit) -> PuzzleBoard:
    """The puzzle whose first try is under way, or else a new one."""
    last = stored = await puzzles.latest(app.db, visit.user_id)
    rating = await learners.rating(app.db, visit.user_id) or ratings.FIRST
    while stored is None or (stored == last and stored.solved is not None):
        made = await app.workers.quick.think(visit.user_id, new_puzzle, ratings.grade_for(rating))
        await puzzles.add(
            app.db, visit.user_id, last.number + 1 if last else 1, made.game, made.grade
        )
        stored = await puzzles.latest(app.db, visit.user_id)
    return await _board(app, visit, stored)


async def press(
    app: App, visit: Visit, puzzle_id: int, revision: int, action: Move | PuzzleAid
) -> PuzzleBoard:
    """Acts only on the revision that its message showed."""
    stored = await puzzles.by_id(app.db, puzzle_id)
    if stored is None or stored.user_id != visit.user_id:
        raise Refusal(NOT_YOUR_PRACTICE)
    if stored.revision != revision:
        return await _board(app, visit, stored, STALE)
    try:
        changed = _after(stored, action)
    except IllegalMoveError as error:
        return await _board(app, visit, stored, AS_A_SENTENCE(reason=error.phrase))
    if changed == stored:
        return await _board(app, visit, stored)
    try:
        saved = await _save(app, changed)
    except ConflictError:
        return await press(app, visit, puzzle_id, revision, action)
    moved = len(saved.game.steps) > len(stored.game.steps)
    change = change_from(stored.game.position, saved.game.steps[-1]) if moved else None
    return await _board(app, visit, saved, change=change)


def _after(stored: StoredPuzzle, action: Move | PuzzleAid) -> StoredPuzzle:
    game = stored.game
    if game.table.status is Status.WON:
        return stored
    if is_lost(game.position):
        if action not in (PuzzleAid.TRY_AGAIN, PuzzleAid.ANSWER):
            return stored
        game = game.undo()
    elif isinstance(action, Move):
        game = game.take((action,))
    elif action is PuzzleAid.FINISH and (rest := pacing.finish(game.position)):
        game = game.take(rest)
    return replace(
        stored, game=game, shows_answer=stored.shows_answer or action is PuzzleAid.ANSWER
    )


async def _save(app: App, puzzle: StoredPuzzle) -> StoredPuzzle:
    """With the rating, if this ends the first try."""
    solved = puzzle.game.table.status is Status.WON
    ends_try = solved or puzzle.shows_answer or is_lost(puzzle.game.position)
    async with app.db.transaction() as tx:
        if ends_try and puzzle.solved is None:
            old = await learners.rating(tx, puzzle.user_id) or ratings.FIRST
            new = ratings.after(old, puzzle.grade, solved=solved)
            puzzle = replace(puzzle, solved=solved, rating_change=new.value - old.value)
            await learners.set_rating(tx, puzzle.user_id, new)
        await puzzles.save(tx, puzzle)
    return replace(puzzle, revision=puzzle.revision + 1)


async def _board(
    app: App,
    visit: Visit,
    stored: StoredPuzzle,
    note: Phrase | None = None,
    change: Change | None = None,
) -> PuzzleBoard:
    game, chosen = stored.game, await players.preferences(app.db, visit.user_id)
    why_lost, can_finish, hint = _why_lost(game), bool(pacing.finish(game.position)), None
    if stored.shows_answer and game.table.status is Status.PLAYING and not (why_lost or can_finish):
        hint = shortest_to_finish(game.position)[0]
    frame = Frame(
        game.table,
        deck_of(chosen),
        chosen.highlights,
        change or Change(),
        hint,
        language=visit.language,
        shows_all=True,
    )
    rating = await learners.rating(app.db, visit.user_id) or ratings.FIRST
    return PuzzleBoard(stored, frame, chosen.text_board, rating.value, can_finish, why_lost, note)


def _why_lost(game: Game) -> Phrase | None:
    return why_it_loses(game.undo().table, game.moves[-1]) if is_lost(game.position) else None
