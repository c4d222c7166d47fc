"""What can be done with a daily once it has closed: review it, play it, watch it won."""

from contextlib import suppress
from typing import NamedTuple

from bot.core.app import App, Visit
from bot.core.facts import Moment
from bot.core.refusals import Refusal
from bot.daily import days
from bot.daily.days import NO_SUCH_DAILY
from bot.play.policy import STILL_SECRET
from oddeven.game import Game
from oddeven.wording import Phrase
from storage import attempts, dailies, deal_codes, games, standings
from storage.dailies import Daily
from storage.games import DamagedGameError


class Win(NamedTuple):
    game: Game
    name: str | None
    """None if nobody won, and this is the line that the deal was chosen by."""


async def own_game_id(app: App, visit: Visit, daily_id: int) -> int:
    daily = await _closed(app, visit, daily_id)
    if (game_id := await attempts.first_game(app.db, daily.id, visit.user_id)) is None:
        raise Refusal(
            Phrase("You have no game from that daily. You can still play its deal, unranked.")
        )
    return game_id


async def code(app: App, visit: Visit, daily_id: int) -> str:
    daily = await _closed(app, visit, daily_id)
    return await deal_codes.of_pasted(app.db, await dailies.deal(app.db, daily.id))


async def best_win(app: App, visit: Visit, daily_id: int) -> Win:
    daily = await _closed(app, visit, daily_id)
    for first in (await standings.of_day(app.db, daily.id, range(1, 2))).lines:
        if first.rank and first.wins:
            game_id = await attempts.first_game(app.db, daily.id, first.user_id)
            with suppress(DamagedGameError):
                if stored := await games.by_id(app.db, game_id or 0):
                    return Win(stored.game, first.name)
    line = await dailies.winning_line(app.db, daily.id)
    return Win(Game(await dailies.deal(app.db, daily.id), (line,)), None)


async def _closed(app: App, visit: Visit, daily_id: int) -> Daily:
    daily = await dailies.find(app.db, daily_id)
    if daily is None or daily.server_id != visit.server_id:
        raise Refusal(NO_SUCH_DAILY)
    if daily.closes_at > app.now():
        raise Refusal(STILL_SECRET(when=Moment(daily.closes_at)))
    await days.close_overdue(app, daily.server_id)
    return daily
