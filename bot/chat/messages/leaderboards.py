"""A page of a leaderboard, and what the daily post shares with it."""

from bot.chat.custom_ids import DayStandings, PlayClosedDaily, Request, Standings, button
from bot.chat.messages.markup import player_name, time_until
from bot.chat.responses import Item, Reply, row, text
from bot.daily.leaderboard import Page
from bot.daily.periods import Period, first_day
from bot.daily.results import WIN_BONUS
from render.language import Language
from storage.standings import Standing


def page(lang: Language, shown: Page) -> Reply:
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


def _title(lang: Language, shown: Page) -> str:
    match shown.period:
        case Period.DAY:
            return lang.date(shown.day)
        case Period.WEEK:
            return lang.say("Week from {day}", day=first_day(Period.WEEK, shown.day))
        case Period.MONTH:
            return lang.date(shown.day, "yMMMM")
        case Period.ALL:
            return lang.say("All time")


def _notes(lang: Language, shown: Page) -> list[str]:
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


def _buttons(lang: Language, shown: Page) -> list[Item]:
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
        rows.append(row(play_closed_button(lang, shown.closed_daily)))
    return rows
