"""The daily post in a server's channel: while its day is open, and afterwards."""

import asyncio
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from discord import ButtonStyle

from bot.chat.game_words import grade_of_daily
from bot.chat.markup import MEDALS, player_name, time_until
from bot.chat.replies import Item, Reply, button, mentioning, picture, row, text
from bot.core.requests import PlayDaily
from bot.daily import ForkInWords, RaceOfDay, ReviewDaily, Standings, TogglePing, WatchWinner
from bot.daily.bulletin import ClosedDay, OpenDay, Results, Tie
from bot.daily.chat import forks
from bot.daily.chat.leaderboards import cleared, play_closed_button
from bot.games.calendar import Period
from bot.race import Missed
from bot.race.chat.messages import listing
from bot.race.standings import RaceView
from oddeven.cards import DEAL_SIZE
from oddeven.grading import what_it_asks
from oddeven.wording import Phrase
from render.charts import PLAYERS, score_chart
from render.language import Language
from storage.dailies import Daily

FEWEST_CHARTED = 10
"""With fewer players, a chart of the scores says no more than their list."""
_NAMED = 3
"""The most names shown for a tie or a race, and the most lengths of streak listed."""
_CHAMPIONS = {
    Period.WEEK: (
        Phrase("**Last week's champion** (points: {points}): {names}"),
        Phrase("**Last week's champions** (points: {points}): {names}"),
    ),
    Period.MONTH: (
        Phrase("**Last month's champion** (points: {points}): {names}"),
        Phrase("**Last month's champions** (points: {points}): {names}"),
    ),
}


def open_day(lang: Language, post: OpenDay, ping_role_id: int | None) -> Reply:
    """What a phone shows first is the streak, yesterday's winner and the buttons to play."""
    daily = post.results.daily
    closing = f"<t:{daily.closes_at}:t>"
    rules = lang.say(
        "One deal for everyone, one attempt each, and it can be won. Closes {when}, at {time}.",
        when=time_until(daily.closes_at),
        time=closing,
    )
    asks = lang.tell(what_it_asks(daily.level)) if daily.level else ""
    top = _standings(lang, post.results, lang.say("Nobody has finished yet."))
    items = [
        text(_title(lang, daily), _server_streak(lang, post), *_yesterday(lang, post.yesterday)),
        row(
            button(lang.say("Play today's deal"), PlayDaily(daily.id), ButtonStyle.primary),
            button(lang.say("Today's race"), RaceOfDay(daily.id)),
        ),
        text(
            _grade(lang, daily), asks, f"-# {rules}", f"<@&{ping_role_id}>" if ping_role_id else ""
        ),
        text(lang.say("**Standings so far**"), *top),
        *_race(lang, lang.say("**Today's race**"), post.race),
    ]
    if history := [*_champions(lang, post), *_streaks(lang, post)]:
        items.append(text(*history))
    toggle = [button(lang.say("Daily ping on or off"), TogglePing())] if ping_role_id else []
    items.append(row(_leaderboard(lang, daily), *toggle))
    return Reply(items, pings=mentioning(roles=[ping_role_id] if ping_role_id else []))


def ping(lang: Language, daily: Daily, role_id: int) -> str:
    """What the notification of a new post says."""
    return f"<@&{role_id}> " + lang.say("The deal of {day} is ready to play.", day=daily.day)


async def closed_day(lang: Language, post: ClosedDay) -> Reply:
    results, daily, files = post.results, post.results.daily, {}
    top = _standings(lang, results, lang.say("Nobody played."))
    items = [
        text(_title(lang, daily), _grade(lang, daily)),
        text(lang.say("**Final standings**"), *top),
    ]
    if results.scores.total() >= FEWEST_CHARTED:
        files["scores.png"] = await asyncio.to_thread(
            score_chart, results.scores, unit=PLAYERS, lang=lang
        )
        described = lang.plural(
            "The day's scores: {count} player, from {lowest} to {highest}.",
            "The day's scores: {count} players, from {lowest} to {highest}.",
            results.scores.total(),
            lowest=min(results.scores),
            highest=max(results.scores),
        )
        items.append(picture("scores.png", described))
    more = []
    if post.fork:
        shown = await forks.pictured(lang, post.fork)
        items, files = [*items, *shown.items], files | shown.files
        more.append(button(lang.say("The fork in words"), ForkInWords(daily.id)))
    if post.race and post.race.racers:
        items += _race(lang, lang.say("**The day's race**"), post.race)
        if post.race.race.has_ended:
            more.append(button(lang.say("The race's answers"), Missed(post.race.race.id, 0)))
    watch = lang.say("Watch the winner") if results.winners else lang.say("Watch a win")
    items += [
        *([row(*more)] if more else []),
        row(
            button(lang.say("Review my game"), ReviewDaily(daily.id)),
            button(watch, WatchWinner(daily.id)),
        ),
        row(play_closed_button(lang, daily.id), _leaderboard(lang, daily)),
    ]
    return Reply(items, files)


def switched_off(lang: Language, daily: Daily) -> Reply:
    why = lang.say("An admin has switched this post off. `/solitaire daily` still works.")
    return Reply([text(_title(lang, daily), why), row(_leaderboard(lang, daily))])


def thread_name(lang: Language, daily: Daily) -> str:
    return lang.say("Daily deal · {day}", day=daily.day)


def _title(lang: Language, daily: Daily) -> str:
    return f"### {thread_name(lang, daily)}"


def _grade(lang: Language, daily: Daily) -> str:
    return " · ".join(reversed(grade_of_daily(lang, daily.level, daily.par)))


def _leaderboard(lang: Language, daily: Daily) -> Item:
    return button(lang.say("Leaderboard"), Standings(day=daily.day.isoformat()))


def _standings(lang: Language, results: Results, if_empty: str) -> list[str]:
    if not results.ties:
        return [cleared(lang, results.cleared_at) or if_empty]
    notes = [lang.say("and {number} more", number=results.unlisted)] if results.unlisted else []
    if any(tie.lines[0].wins for tie in results.ties):
        notes.append(lang.say("In brackets: cards turned. Fewer is better."))
    lines = [_line(lang, tie) for tie in results.ties]
    return [*lines, *(f"-# {note}" for note in notes), cleared(lang, results.cleared_at)]


def _line(lang: Language, tie: Tie) -> str:
    """A line ends in its names, so that right-to-left script can't reorder it."""
    first = tie.lines[0]
    rank = lang.say("retry") if first.rank is None else f"**{first.rank}.**"
    if first.points and first.rank in MEDALS:
        rank = MEDALS[first.rank]
    turned = f" ({first.turned})" if first.wins else ""
    names = _names(lang, [each.name for each in tie.lines], tie.size)
    return f"{rank} {first.points}/104{turned} · {names}"


def _names(lang: Language, names: Sequence[str], count: int) -> str:
    named = lang.commas(player_name(lang, name) for name in names[:_NAMED])
    if count > _NAMED:
        return lang.say("{names} and {number} more", names=named, number=count - _NAMED)
    return named


def _race(lang: Language, title: str, view: RaceView | None) -> list[Item]:
    return [text(title, *listing(lang, view, _NAMED))] if view and view.racers else []


def _server_streak(lang: Language, post: OpenDay) -> str:
    streak = post.server_streak
    if not streak.length:
        return lang.say("If anybody wins today, this server starts a streak.")
    length = lang.plural(
        "**This server's streak: {count} day.**",
        "**This server's streak: {count} days.**",
        streak.length,
    )
    if streak.last_daily == post.results.daily.number:
        return f"🔥 {length} " + lang.say("Somebody has won today.")
    return f"🔥 {length} " + lang.say("If anybody wins today, it grows.")


def _yesterday(lang: Language, results: Results | None) -> Iterator[str]:
    if not (results and results.scores):
        return
    if best := results.winners:
        names, turned = (
            _names(lang, [each.name for each in best.lines], best.size),
            best.lines[0].turned,
        )
        if best.size == 1:
            crowned = lang.say(
                "**Yesterday's winner** ({number} turned): {names}", number=turned, names=names
            )
        else:
            crowned = lang.say(
                "**Yesterday's winners** ({number} turned): {names}", number=turned, names=names
            )
        yield f"👑 {crowned}"
    wins, players = results.scores[DEAL_SIZE], results.scores.total()
    yield "-# " + lang.say("Yesterday, {wins} of {players} won.", wins=wins, players=players)


def _champions(lang: Language, post: OpenDay) -> Iterator[str]:
    for period, best in post.champions.items():
        if best:
            names = _names(lang, [each.name for each in best], len(best))
            yield "👑 " + lang.write(
                _CHAMPIONS[period][len(best) > 1](points=best[0].points, names=names)
            )


def _streaks(lang: Language, post: OpenDay) -> list[str]:
    lines = []
    for length, alike in islice(groupby(post.streaks, lambda each: each[1]), _NAMED):
        names = [name for name, _ in alike]
        days = lang.plural("{count} day", "{count} days", length)
        lines.append(f"🔥 {days} · {_names(lang, names, len(names))}")
    return [lang.say("**Streaks**"), *lines] if lines else []
