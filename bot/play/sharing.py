"""Showing a finished game to others, and how they did with its deal."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.app import App, Visit
from bot.core.refusals import Refusal
from bot.play.board import Board, board_of
from bot.play.games import finished_game, policy_of
from oddeven.moves import FLIP, REDEAL, Move
from oddeven.wording import Phrase
from storage import challenges, games, members, servers
from storage.challenges import Entry
from storage.servers import NO_SERVER

REPEAT_SECONDS = 60
"""A second press of Share within this time is taken for a slip."""
STRETCH = 10
"""Cards turned, for each figure of a pass."""


@dataclass(frozen=True)
class Shared:
    board: Board
    passes: list[list[int]]
    """For each pass, how many cards went up in each stretch of it."""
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
    is_challenge = bool(board.code) and visit.server_id != NO_SERVER
    if board.code and is_challenge:
        await servers.add(app.db, visit.server_id)
        await challenges.add(app.db, visit.server_id, board.code)
        if first := await first_attempt(app, visit, board.code):
            await enter(app, visit, board.code, first)
    return Shared(board, _passes(stored.game.moves), is_challenge)


async def first_attempt(app: App, visit: Visit, code: str) -> int | None:
    """The id of the player's first game with a deal, if that deal has been shared here."""
    if not await challenges.exists(app.db, visit.server_id, code):
        return None
    return await challenges.first_attempt(app.db, visit.user_id, code)


async def enter(app: App, visit: Visit, code: str, game_id: int) -> None:
    await members.add(app.db, visit.server_id, visit.user_id, visit.name)
    await challenges.enter(app.db, visit.server_id, code, visit.user_id, game_id)


async def results(app: App, visit: Visit, code: str) -> list[Entry]:
    """Ordered as a daily is, but with unaided games first among equal scores."""
    entries = await challenges.entries(app.db, visit.server_id, code)
    return sorted(entries, key=lambda e: (e.score is None, -(e.score or 0), e.helped, e.turned))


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
