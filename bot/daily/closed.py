"""What can be done with a daily once it has closed: review it, play it, watch it won."""

from contextlib import suppress
from typing import NamedTuple

from bot.core.app import App, Visit
from bot.core.facts import Moment
from bot.core.refusals import Refusal
from bot.daily.days import NO_SUCH_DAILY
from bot.games import closing
from bot.games.finding import winning_game
from bot.games.policy import STILL_SECRET
from oddeven.forks import Fork
from oddeven.game import Game
from oddeven.wording import Phrase
from storage import attempts, dailies, deal_codes, games
from storage.dailies import Daily
from storage.games import DamagedGameError, State, StoredGame


class Win(NamedTuple):
    game: Game
    name: str | None
    """None if nobody won, and this is the line that the deal was chosen by."""


async def game_to_review(app: App, visit: Visit, daily_id: int) -> int:
    """Picks the player's first game there that has moves and wasn't reset, or else their last."""
    daily = await _closed(app, visit, daily_id)
    if not (game_ids := await attempts.games_of(app.db, daily.id, visit.user_id)):
        raise Refusal(
            Phrase("You have no game from that daily. You can still play its deal, unranked.")
        )
    for game_id in game_ids:
        stored = await _readable(app, game_id)
        if stored and stored.state is not State.RESET and stored.game.steps:
            return game_id
    return game_ids[-1]


async def code(app: App, visit: Visit, daily_id: int) -> str:
    daily = await _closed(app, visit, daily_id)
    return await deal_codes.of_pasted(app.db, await dailies.deal(app.db, daily.id))


async def best_win(app: App, visit: Visit, daily_id: int) -> Win:
    daily = await _closed(app, visit, daily_id)
    if won := await winning_game(app.db, daily.id):
        return Win(*won)
    line = await dailies.winning_line(app.db, daily.id)
    return Win(Game(await dailies.deal(app.db, daily.id), (line,)), None)


async def _readable(app: App, game_id: int) -> StoredGame | None:
    with suppress(DamagedGameError):
        return await games.by_id(app.db, game_id)
    return None


async def _closed(app: App, visit: Visit, daily_id: int) -> Daily:
    daily = await dailies.find(app.db, daily_id)
    if daily is None or daily.server_id != visit.server_id:
        raise Refusal(NO_SUCH_DAILY)
    if daily.closes_at > app.now():
        raise Refusal(STILL_SECRET(when=Moment(daily.closes_at)))
    await closing.close_overdue(app, daily.server_id)
    return daily


async def fork(app: App, visit: Visit, daily_id: int) -> Fork:
    if found := await dailies.fork(app.db, (await _closed(app, visit, daily_id)).id):
        return found
    raise Refusal(NO_SUCH_DAILY)
