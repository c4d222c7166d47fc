"""Solving puzzles. Only a first try is rated, and it ends at a win, a losing move or the answer."""

from dataclasses import dataclass, replace

from bot.core import tables
from bot.core.app import App, Visit
from bot.core.refusals import DELETED, Refusal
from bot.core.tables import NO_NEWS, STALE, Action, Aid, News, TableView
from bot.practice import ratings
from bot.practice.judging import Verdict, judge
from oddeven.changes import change_from
from oddeven.practice.puzzles import new_puzzle
from oddeven.table import Status
from oddeven.wording import Phrase
from storage import players, practice
from storage.practice import StoredPuzzle


@dataclass(frozen=True, slots=True)
class PuzzleBoard:
    stored: StoredPuzzle
    view: TableView
    rating: int
    why_lost: Phrase | None


async def current(app: App, visit: Visit) -> PuzzleBoard:
    """The puzzle whose first try is under way, or else a new one."""
    stored = await practice.latest_puzzle(app.db, visit.user_id)
    with app.workers.quick.job(visit.user_id) as run:
        if stored is None or stored.solved is not None:
            await players.add(app.db, visit.user_id)
        while stored is None or stored.solved is not None:
            rating = await practice.rating(app.db, visit.user_id) or ratings.FIRST
            made = await run(new_puzzle, ratings.grade_for(rating))
            await practice.add_puzzle(app.db, visit.user_id, made.game, made.grade)
            if not await players.exists(app.db, visit.user_id):
                raise Refusal(DELETED)
            stored = await practice.latest_puzzle(app.db, visit.user_id)
    # A first try that is still under way is not lost, and shows no answer.
    return await _board(app, visit, stored, Verdict(stored.game, None, None), NO_NEWS)


async def press(
    app: App, visit: Visit, puzzle_id: int, revision: int, action: Action
) -> PuzzleBoard:
    async def load() -> StoredPuzzle:
        if stored := await practice.puzzle(app.db, visit.user_id, puzzle_id):
            return stored
        raise Refusal(
            Phrase("That puzzle isn't yours, or can't be read. `/solitaire puzzle` gives you one.")
        )

    async def act(stored: StoredPuzzle) -> tuple[StoredPuzzle, News]:
        game, was_lost = stored.game, (await run(judge, stored.game, None, False)).why_lost
        goes_back = action in (Aid.TRY_AGAIN, Aid.ANSWER)
        if game.table.status is Status.WON or (was_lost and not goes_back):
            return stored, STALE
        if was_lost:
            game = game.undo()
        elif isinstance(action, Aid) and not goes_back:
            game = game.take(tables.step_for(game.position, action))
        shows_answer = stored.shows_answer or action is Aid.ANSWER
        after = await run(judge, game, None if isinstance(action, Aid) else action, False)
        saved = await _save(app, replace(stored, game=after.game, shows_answer=shows_answer), after)
        if goes_back:
            return saved, NO_NEWS
        return saved, News(change=change_from(stored.game.position, saved.game.steps[-1]))

    with app.workers.quick.job(visit.user_id) as run:
        stored, news = await tables.press(load, revision, act)
        verdict = await run(judge, stored.game, None, stored.shows_answer)
    return await _board(app, visit, stored, verdict, news)


async def _save(app: App, puzzle: StoredPuzzle, verdict: Verdict) -> StoredPuzzle:
    """Saves the puzzle and, if this press ends its first try, the rating."""
    solved, rating = puzzle.game.table.status is Status.WON, None
    if puzzle.solved is None and (solved or puzzle.shows_answer or verdict.why_lost):
        old = await practice.rating(app.db, puzzle.user_id) or ratings.FIRST
        rating = ratings.after(old, puzzle.grade, solved=solved)
        puzzle = replace(puzzle, solved=solved, rating_change=rating.value - old.value)
    async with app.db.transaction() as tx:
        await practice.save_puzzle(tx, puzzle)
        if rating:
            await practice.set_rating(tx, puzzle.user_id, rating)
    return replace(puzzle, revision=puzzle.revision + 1)


async def _board(
    app: App, visit: Visit, stored: StoredPuzzle, verdict: Verdict, news: News
) -> PuzzleBoard:
    chosen = await players.preferences(app.db, visit.user_id)
    news = replace(news, hint=None if news.notes else verdict.answer)
    if verdict.why_lost:  # the picture marks the losing press for as long as it stands
        news = replace(news, change=change_from(stored.game.undo().position, stored.game.steps[-1]))
    view = tables.view_of(stored.game.position, visit, chosen, news, shows_all=True)
    rating = await practice.rating(app.db, visit.user_id) or ratings.FIRST
    return PuzzleBoard(stored, view, rating.value, verdict.why_lost)
