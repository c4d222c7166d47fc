"""Standings: the pages that a player asks for, and the post in the channel."""

import asyncio
from collections.abc import Iterable
from datetime import timedelta

from discord import ButtonStyle

from bot.chat import requests as asks
from bot.chat.layouts.parts import button, counted, long_date, picture, player_name, row, text
from bot.chat.replies import Item, Reply
from bot.daily.bulletin import ClosedDay, OpenDay
from bot.daily.leaderboard import Page
from bot.daily.periods import Period
from bot.daily.results import WIN_BONUS
from render.charts import score_chart
from storage.standings import Listing, Standing

_PERIODS = {Period.DAY: "Day", Period.WEEK: "Week", Period.MONTH: "Month", Period.ALL: "All time"}
_DAY_RULE = "-# By score; among winners, by fewer cards turned."
_PERIOD_RULE = f"-# Each daily is worth its score, and a win {WIN_BONUS} more."


def page(shown: Page) -> Reply:
    listing, is_day = shown.listing, shown.period is Period.DAY

    def line(standing: Standing) -> str:
        is_own = any(own.line == standing.line for own in listing.own)
        name = "" if shown.is_anonymous else player_name(standing.name)
        figures = _day_figures(standing) if is_day else _period_figures(standing)
        return " · ".join(filter(None, (figures, "**you**" if is_own else "", name)))

    def go(label: str, period: Period, number: int, enabled: bool) -> Item:
        request = asks.Standings(period, shown.day.isoformat(), number, label.split()[0].lower())
        return button(label, request, enabled=enabled)

    lines = [line(standing) for standing in listing.lines] or ["No results yet."]
    on_page = {standing.line for standing in listing.lines}
    if elsewhere := [own for own in listing.own[:3] if own.line not in on_page]:
        lines += ["…", *map(line, elsewhere)]
    elif shown.asker_is_excluded:
        lines.append("-# An admin has hidden you from this server's leaderboards.")
    elif not listing.own:
        lines.append("-# You have no result here. `/solitaire daily` plays today's deal.")
    closes = f"-# Closes <t:{shown.closes_at}:R>." if shown.closes_at else ""
    rows = [row(*(go(name, each, 1, each != shown.period) for each, name in _PERIODS.items()))]
    if shown.pages > 1:
        lines.append(f"-# Page {shown.number} of {shown.pages}.")
        rows.append(
            row(
                go("Previous", shown.period, shown.number - 1, shown.number > 1),
                go("Next", shown.period, shown.number + 1, shown.number < shown.pages),
            )
        )
    rule = _DAY_RULE if is_day else _PERIOD_RULE
    return Reply([text(f"## {_title(shown)}", *lines, rule, closes), *rows])


def open_day(post: OpenDay) -> Reply:
    daily = post.daily
    heading = text(
        f"## Daily deal · {long_date(daily.day)}",
        "One deal for everyone, one attempt each, and it can be won. "
        f"Closes <t:{daily.closes_at}:R>, at <t:{daily.closes_at}:t>.",
    )
    standings = text("**Standings so far**", *_top(post.listing, "Nobody has finished yet."))
    items = [heading, standings]
    if history := [*_yesterday(post), *_streaks(post.streaks)]:
        items.append(text(*history))
    play = button("Play today's deal", asks.Daily(daily.id), ButtonStyle.primary)
    return Reply([*items, row(play, button("Leaderboard", asks.Standings()))])


async def closed_day(post: ClosedDay) -> Reply:
    day = post.daily.day
    summary = text(
        f"## Daily deal · {long_date(day)}",
        "**Final standings**",
        *_top(post.listing, "Nobody played."),
    )
    chart = await asyncio.to_thread(score_chart, post.scores, unit="players")
    described = f"The day's scores: {counted(post.listing.ranked, 'player')}"
    if post.scores:
        described += f", from {min(post.scores)} to {max(post.scores)}"
    full = button("Leaderboard", asks.Standings(day=day.isoformat()))
    return Reply([summary, picture("scores.png", described), row(full)], {"scores.png": chart})


def _title(shown: Page) -> str:
    match shown.period:
        case Period.DAY:
            return long_date(shown.day)
        case Period.WEEK:
            return f"Week from {long_date(shown.day - timedelta(days=shown.day.weekday()))}"
        case Period.MONTH:
            return f"{shown.day:%B %Y}"
        case Period.ALL:
            return "All time"


def _top(listing: Listing, if_empty: str) -> list[str]:
    # A name ends its line, where right-to-left script can't reorder the figures.
    lines = [f"{_day_figures(each)} · {player_name(each.name)}" for each in listing.lines]
    if rest := listing.length - len(lines):
        lines.append(f"-# and {rest:,} more")
    return [*lines, _DAY_RULE] if lines else [if_empty]


def _day_figures(standing: Standing) -> str:
    rank = "retry" if standing.rank is None else f"**{standing.rank}.**"
    won = f" 🏆 {standing.turned} turned" if standing.wins else ""
    return f"{rank} {standing.points}/104{won}"


def _period_figures(standing: Standing) -> str:
    points = counted(standing.points, "point")
    return f"**{standing.rank}.** {points} · won {standing.wins} of {standing.played}"


def _yesterday(post: OpenDay) -> Iterable[str]:
    if not (best := post.yesterdays_best):
        return
    names = ", ".join(player_name(standing.name) for standing in best)
    if not post.yesterdays_winners:
        yield f"**Yesterday:** nobody won. Best, with {best[0].points}/104: {names}"
    else:
        rest = post.yesterdays_winners - len(best)
        yield f"**Yesterday's winners:** {names}" + (f" and {rest:,} more" if rest else "")


def _streaks(streaks: list[tuple[str, int]]) -> Iterable[str]:
    if streaks:
        yield "**Streaks**"
    for name, length in streaks:
        yield f"🔥 {length} days · {player_name(name)}"
