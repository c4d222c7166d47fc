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
    reply = leaderboards.page(
        context.lang, await leaderboard.page(context.app, context.visit, *asked)
    )
    return replace(reply, placement=Placement.EDIT_IF_PRIVATE) if request.button else reply


@handle.register
async def _day_standings(request: DayStandings, context: Context) -> Reply:
    page = await leaderboard.of_daily(context.app, context.visit, request.daily_id, request.page)
    return leaderboards.page(context.lang, page)


@handle.register
async def _stats(request: Stats, context: Context) -> Reply:
    record = await stats.of_player(context.app, context.visit, request.user_id)
    return await statistics.statistics(context.lang, record, request.name)
