"""Showing a finished game to others, and how they did with its deal."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.app import App, Visit
from bot.core.refusals import Refusal
from bot.games.finding import finished_game
from bot.games.policy import policy_of
from bot.play.board import Board, board_of
from oddeven.cards import Deal
from oddeven.moves import FLIP, REDEAL, Move
from oddeven.wording import Phrase
from storage import challenges, games, members, servers
from storage.challenges import Entry
from storage.games import State
from storage.servers import NO_SERVER

REPEAT_SECONDS = 60
"""A second press of Share within this time is taken for a slip."""
STRETCH = 10
"""How many turned cards one square of a shared result stands for."""


@dataclass(frozen=True)
class Shared:
    board: Board
    passes: list[list[int]]
    """For each pass, how many cards went up in each stretch of it."""
    helped: bool
    is_repeat: bool
    """The player had met these cards before."""
    is_challenge: bool


async def share(app: App, visit: Visit, game_id: int) -> Shared:
    stored = await finished_game(app, visit, game_id)
    if not visit.may_post:
        raise Refusal(
            Phrase("You can't post in this channel, or not through me. Share it in another.")
        )
    if policy_of(stored, app.now()).why_secret and stored.server_id != visit.server_id:
        raise Refusal(
            Phrase("Each server has its own daily, so share this one where you began it.")
        )
    if not await games.mark_shared(app.db, stored.id, app.now(), app.now() - REPEAT_SECONDS):
        raise Refusal(Phrase("You have just shared that game."))
    board = await board_of(app, visit, stored)
    first = await first_attempt(app, visit, stored.game.deal) or stored.id
    is_challenge = bool(board.code) and visit.server_id != NO_SERVER
    if board.code and is_challenge:
        await servers.add(app.db, visit.server_id)
        await challenges.add(app.db, visit.server_id, board.code)
        await enter(app, visit, board.code, first)
    return Shared(
        board, _passes(stored.game.moves), stored.helped, first != stored.id, is_challenge
    )


async def first_attempt(app: App, visit: Visit, deal: Deal) -> int | None:
    """The id of the player's first game with those cards, not counting one left unplayed."""
    met = await games.with_deal(app.db, visit.user_id, deal)
    return next((each.game_id for each in met if each.state != State.UNPLAYED), None)


async def enter(app: App, visit: Visit, code: str, game_id: int) -> None:
    await members.add(app.db, visit.server_id, visit.user_id, visit.name)
    await challenges.enter(app.db, visit.server_id, code, visit.user_id, game_id)


async def results(app: App, visit: Visit, code: str) -> list[Entry]:
    """The first attempts, ordered as a daily's are, but unaided ones first among equal scores."""
    entries = await challenges.entries(app.db, visit.server_id, code)
    return sorted(entries, key=lambda e: (e.score is None, -(e.score or 0), e.helped, turned(e)))


def turned(entry: Entry) -> int:
    return sum(step.count(FLIP) for step in entry.steps)


def _passes(moves: Sequence[Move]) -> list[list[int]]:
    passes, turned = [[0]], 0
    for move in moves:
        if move == REDEAL:
            passes.append([0])
            turned = 0
        elif move == FLIP:
            if turned and turned % STRETCH == 0:
                passes[-1].append(0)
            turned += 1
        else:
            passes[-1][-1] += 1
    return passes
