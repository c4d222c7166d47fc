"""Requests for leaderboards and statistics."""

from dataclasses import replace

from bot import stats
from bot.chat.custom_ids import DayStandings, Standings, Stats
from bot.chat.interactions import Context, handle
from bot.chat.messages import leaderboards, statistics
from bot.chat.responses import Placement, Reply
from bot.daily import leaderboard


@handle.register
async def _standings(request: Standings, context: Context) -> Reply:
    asked = request.period, request.day, request.page
    page = await leaderboard.page(context.app, context.visit, *asked)
    return _placed(leaderboards.page(context.lang, page), request)


@handle.register
async def _day_standings(request: DayStandings, context: Context) -> Reply:
    page = await leaderboard.of_daily(context.app, context.visit, request.daily_id, request.page)
    return _placed(leaderboards.page(context.lang, page), request)


@handle.register
async def _stats(request: Stats, context: Context) -> Reply:
    record = await stats.of_player(context.app, context.visit, request.user_id)
    return await statistics.statistics(context.lang, record, request.name)


def _placed(reply: Reply, request: Standings | DayStandings) -> Reply:
    """A leaderboard's own buttons turn its page."""
    return replace(reply, placement=Placement.EDIT_IF_PRIVATE) if request.button else reply
