"""A page of a leaderboard, and what the daily post shares with it."""

from dataclasses import replace

from discord import Interaction, app_commands
from discord.app_commands import Choice, describe, locale_str

from bot.chat.commands import solitaire
from bot.chat.interactions import Context, handle, serve
from bot.chat.markup import player_name, time_until
from bot.chat.replies import Item, Placement, Reply, button, row, text
from bot.core.requests import Request
from bot.daily import DayStandings, PlayClosedDaily, Standings, leaderboard
from bot.daily.leaderboard import LeaderboardPage
from bot.games.calendar import Period, first_day
from bot.games.results import WIN_BONUS
from render.language import Language
from storage.standings import Standing


@solitaire.command(name="leaderboard", description=locale_str("See the standings in the daily"))
@describe(
    period=locale_str("A day, if you leave it out"),
    date=locale_str("Like 2026-03-14, 14 March, March 2026 or yesterday"),
)
@app_commands.choices(
    period=[
        Choice(name=locale_str("day"), value="day"),
        Choice(name=locale_str("week"), value="week"),
        Choice(name=locale_str("month"), value="month"),
        Choice(name=locale_str("all time"), value="all"),
    ]
)
async def _leaderboard_command(
    interaction: Interaction, period: str = "day", date: str = ""
) -> None:
    await serve(interaction, Standings(Period(period), date))


@handle.register
async def _standings(request: Standings, context: Context) -> Reply:
    asked = request.period, request.day, request.page
    page = await leaderboard.page(context.app, context.visit, *asked)
    return _placed(_page(context.lang, page), request)


@handle.register
async def _day_standings(request: DayStandings, context: Context) -> Reply:
    page = await leaderboard.of_daily(context.app, context.visit, request.daily_id, request.page)
    return _placed(_page(context.lang, page), request)


def _placed(reply: Reply, request: Standings | DayStandings) -> Reply:
    """A leaderboard's own buttons turn its page."""
    return replace(reply, placement=Placement.EDIT_IF_PRIVATE) if request.button else reply


def _page(lang: Language, shown: LeaderboardPage) -> Reply:
    listing, is_day = shown.listing, shown.period is Period.DAY

    def line(standing: Standing) -> str:
        is_own = any(own.line == standing.line for own in listing.own)
        name = "" if shown.is_anonymous else player_name(lang, standing.name)
        figures = (_day_figures if is_day else _period_figures)(lang, standing)
        return " · ".join(filter(None, (figures, lang.say("**you**") if is_own else "", name)))

    lines = [line(standing) for standing in listing.lines]
    if not (lines or shown.cleared_at):
        lines.append(lang.say("No results yet."))
    on_page = {standing.line for standing in listing.lines}
    if elsewhere := [own for own in listing.own[:3] if own.line not in on_page]:
        lines += ["…", *map(line, elsewhere)]
    lines.append(cleared(lang, shown.cleared_at))
    lines += [f"-# {note}" for note in _notes(lang, shown)]
    return Reply([text(f"## {_title(lang, shown)}", *lines), *_buttons(lang, shown)])


def _day_figures(lang: Language, standing: Standing) -> str:
    rank = lang.say("retry") if standing.rank is None else f"**{standing.rank}.**"
    won = " 🏆 " + lang.say("{number} turned", number=standing.turned) if standing.wins else ""
    return f"{rank} {standing.points}/104{won}"


def play_closed_button(lang: Language, daily_id: int) -> Item:
    return button(lang.say("Play this deal (unranked)"), PlayClosedDaily(daily_id))


def cleared(lang: Language, cleared_at: int | None) -> str:
    if cleared_at is None:
        return ""
    return lang.say("An admin cleared the standings {when}.", when=time_until(cleared_at))


def _period_figures(lang: Language, standing: Standing) -> str:
    points = lang.plural("{count} point", "{count} points", standing.points)
    wins = lang.say("won {wins} of {played}", wins=standing.wins, played=standing.played)
    return f"**{standing.rank}.** {points} · {wins}"


def _title(lang: Language, shown: LeaderboardPage) -> str:
    match shown.period:
        case Period.DAY:
            return lang.date(shown.day)
        case Period.WEEK:
            return lang.say("Week from {day}", day=first_day(Period.WEEK, shown.day))
        case Period.MONTH:
            return lang.date(shown.day, "yMMMM")
        case Period.ALL:
            return lang.say("All time")


def _notes(lang: Language, shown: LeaderboardPage) -> list[str]:
    notes = []
    if shown.elsewhere:
        notes.append(lang.say("These are the standings where you played that daily."))
    if shown.asker_is_excluded:
        notes.append(lang.say("An admin has hidden you from this server's leaderboards."))
    elif not shown.listing.own:
        notes.append(lang.say("You have no result here."))
        if shown.asker_can_play:
            notes.append(lang.say("`/solitaire daily` plays today's deal."))
    if shown.pages > 1:
        notes.append(lang.say("Page {number} of {pages}.", number=shown.number, pages=shown.pages))
    if shown.period is Period.DAY:
        notes.append(lang.say("By score; among winners, by fewer cards turned."))
    else:
        notes.append(
            lang.say("Each daily is worth its score, and a win {bonus} more.", bonus=WIN_BONUS)
        )
    if shown.closes_at:
        notes.append(lang.say("Closes {when}.", when=time_until(shown.closes_at)))
    return notes


def _buttons(lang: Language, shown: LeaderboardPage) -> list[Item]:
    day, number = shown.day.isoformat(), shown.number

    def turning(to: int, name: str) -> Request:
        if shown.elsewhere:
            return DayStandings(shown.elsewhere, to, name)
        return Standings(shown.period, day, to, name)

    periods = {
        Period.DAY: lang.say("Day"),
        Period.WEEK: lang.say("Week"),
        Period.MONTH: lang.say("Month"),
        Period.ALL: lang.say("All time"),
    }
    tabs = [
        button(label, Standings(period, day, 1, period.value), enabled=period != shown.period)
        for period, label in periods.items()
    ]
    rows = [] if shown.elsewhere else [row(*tabs)]
    if shown.pages > 1:
        back = button(lang.say("Previous"), turning(number - 1, "previous"), enabled=number > 1)
        on = button(lang.say("Next"), turning(number + 1, "next"), enabled=number < shown.pages)
        rows.append(row(back, on))
    if shown.closed_daily:
        rows.append(row(play_closed_button(lang, shown.closed_daily.id)))
    return rows
