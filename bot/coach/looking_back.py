"""Looking back at a finished game: the review, hindsight and the replay."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from itertools import accumulate

from bot.core.app import App, Visit
from bot.core.refusals import Refusal
from bot.core.tables import deck_of
from bot.games.finding import (
    last_finished,
    revealed_game,
    reviewable_game,
    winning_game,
)
from bot.games.policy import policy_of
from oddeven.changes import change_from
from oddeven.choices import is_stop
from oddeven.forks import Parting, first_parting
from oddeven.game import Game
from oddeven.hindsight import Hindsight, hindsight
from oddeven.moves import Move
from oddeven.position import Position
from oddeven.review import Findings, Review
from oddeven.table import Status
from oddeven.wording import Phrase
from render.frame import Deck, Frame
from render.language import Language
from render.replay import draw_replay
from storage import dailies, players, reviews
from storage.games import StoredGame

Progress = Callable[[float], Awaitable[None]]
"""A callback that is told how much of the work is done, from 0 to 1."""

_LEAD_IN = 3
"""Frames that a winning replay shows before the turning point."""


@dataclass(frozen=True)
class Reviewed:
    stored: StoredGame
    findings: Findings
    why_secret: Phrase | None
    """Why hindsight, replays and retries must wait. The review shows only what the player saw."""
    is_older: bool
    """No game was named, and this isn't the one in front of the player."""
    parting: Parting | None
    """Where a closed daily first left its winner's game."""


@dataclass(frozen=True)
class InHindsight:
    stored: StoredGame
    found: Hindsight


async def review(app: App, visit: Visit, game_id: int | None, progress: Progress) -> Reviewed:
    stored = await (reviewable_game(app, visit, game_id) if game_id else last_finished(app, visit))
    if not stored.game.steps:
        raise Refusal(
            Phrase("That game ended before its first move, so there is nothing to review.")
        )
    if not (findings := await reviews.kept(app.db, stored)):
        findings = await go_through(app, visit, stored.game, progress)
        await reviews.keep(app.db, stored, findings)
    policy, parting = policy_of(stored, app.now()), None
    if (
        stored.daily
        and policy.cards_are_public
        and (won := await winning_game(app.db, stored.daily.daily_id))
    ):
        parting = first_parting(stored.game, won[0])
    return Reviewed(
        stored, findings, policy.why_secret, not (game_id or stored.is_current), parting
    )


async def go_through(app: App, visit: Visit, game: Game, progress: Progress) -> Findings:
    with app.workers.slow.job(visit.user_id) as run:
        await progress(0)
        work = await run(Review.begin, game)
        while not work.done:
            await progress(work.progress)
            work = await run(Review.advance, work)
    return work.findings


async def look_back(app: App, visit: Visit, game_id: int, progress: Progress) -> InHindsight:
    stored = await revealed_game(app, visit, game_id)
    with app.workers.slow.job(visit.user_id) as run:
        await progress(0)
        return InHindsight(stored, await run(hindsight, stored.game))


async def replay(
    app: App, visit: Visit, game_id: int, winning: bool, lang: Language, progress: Progress
) -> bytes:
    """An animation of the player's game, or of a line that wins its deal.

    Either pauses at the turning point, if there was one, with the winning move marked.
    """
    stored = await revealed_game(app, visit, game_id)
    with app.workers.slow.job(visit.user_id) as run:
        await progress(0)
        found = await run(hindsight, stored.game)
        turn = _turning_point(stored.game, found)
        deck, game = deck_of(stored.preferences), stored.game
        if winning:
            game = Game(game.deal, (found.line or await _known_win(app, stored),))
        return await run(_animate, game, turn, winning, deck, lang)


async def film(app: App, visit: Visit, game: Game, lang: Language, progress: Progress) -> bytes:
    """An animation of any game, in the visitor's deck."""
    deck = deck_of(await players.preferences(app.db, visit.user_id))
    with app.workers.slow.job(visit.user_id) as run:
        await progress(0)
        return await run(_animate, game, None, False, deck, lang)


def _turning_point(game: Game, found: Hindsight) -> tuple[int, Move] | None:
    """The move count at which the winning line leaves the game, and its move there."""
    if found.last_winnable is None or game.table.status is Status.WON:
        return None
    return found.last_winnable, found.line[found.last_winnable]


async def _known_win(app: App, stored: StoredGame) -> tuple[Move, ...]:
    if not stored.daily:
        raise Refusal(Phrase("The solver has found no winning line for that deal."))
    return await dailies.winning_line(app.db, stored.daily.daily_id)


def _animate(
    game: Game, turn: tuple[int, Move] | None, from_turn: bool, deck: Deck, lang: Language
) -> bytes:
    """Draws a frame for each press. A solver's line has none, so it gets one at each stop."""
    ends, marked = set(accumulate(map(len, game.steps))), dict([turn] if turn else [])
    position = drawn = Position.dealt(game.deal)
    frames, start = [Frame(position.table, deck, hint=marked.get(0), language=lang)], 0
    for count, move in enumerate(game.moves, start=1):
        position = position.play(move)
        if count in ends or count in marked or is_stop(position.table):
            change, hint = change_from(drawn, game.moves[start:count]), marked.get(count)
            frames.append(Frame(position.table, deck, change=change, hint=hint, language=lang))
            drawn, start = position, count
    if turn is None:
        return draw_replay(frames)
    pause_at = next(at for at, frame in enumerate(frames) if frame.hint)
    first = max(pause_at - _LEAD_IN, 0) if from_turn else 0
    return draw_replay(frames[first:], pause_at - first)
