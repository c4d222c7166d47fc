"""The daily post in a server's channel: while its day is open, and afterwards."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import starmap, takewhile

from discord import ButtonStyle, ui

from bot.chat.interactions import Context, handle, reply_to
from bot.chat.markup import MEDALS, player_name, time_until
from bot.chat.replies import MOST_CHARACTERS, Item, Reply, button, picture, row, text
from bot.chat.responses import ProgressBar
from bot.coach import ShowReview, looking_back
from bot.coach.chat import replay_message
from bot.daily import PlayClosedDaily, ReviewDaily, Standings, TogglePing, WatchWinner, closed
from bot.daily.bulletin import NAMED, TOP_LINES, OpenDay, Top
from bot.daily.calendar import Period
from bot.daily.chat.leaderboards import cleared, play_closed_button
from bot.play import Chosen, PlayDaily
from bot.play.chat.boards import grade_of_daily
from oddeven.cards import DEAL_SIZE
from oddeven.grading import what_it_asks
from oddeven.wording import Phrase
from render.charts import PLAYERS, score_chart
from render.language import Language
from storage.dailies import Daily
from storage.standings import ScoreGroup, Standing

FEWEST_CHARTED = 10
"""With fewer players, a chart of the scores says no more than their list."""


@handle.register
async def _review(request: ReviewDaily, context: Context) -> Reply:
    game_id = await closed.game_to_review(context.app, context.visit, request.daily_id)
    return await handle(ShowReview(game_id), context)


@handle.register
async def _play(request: PlayClosedDaily, context: Context) -> Reply:
    code = await closed.code(context.app, context.visit, request.daily_id)
    return await reply_to(Chosen(code), context)


@handle.register
async def _watch(request: WatchWinner, context: Context) -> Reply:
    lang, win = context.lang, await closed.best_win(context.app, context.visit, request.daily_id)
    progress = ProgressBar(context.responder, lang.say("Filming…"))
    film = await looking_back.film(context.app, context.visit, win.game, context.lang, progress)
    if win.name is None:
        return replay_message(lang, film, lang.say("A line that wins this deal"))
    return replay_message(
        lang, film, lang.say("The winner: {name}", name=player_name(lang, win.name))
    )


def open_day(lang: Language, post: OpenDay, ping_role_id: int | None) -> Reply:
    daily = post.top.daily
    closing = f"<t:{daily.closes_at}:t>"
    rules = lang.say(
        "One deal for everyone, one attempt each, and it can be won. Closes {when}, at {time}.",
        when=time_until(daily.closes_at),
        time=closing,
    )
    asks = lang.tell(what_it_asks(daily.level)) if daily.level else ""
    top = _top(lang, post.top, lang.say("Nobody has finished yet."))
    items = [
        text(*_title(lang, daily), asks, rules, f"<@&{ping_role_id}>" if ping_role_id else ""),
        text(lang.say("**Standings so far**"), *top),
    ]
    if history := [*_champions(lang, post), *_streaks(lang, post)]:
        items.append(text(*history))
    play = button(lang.say("Play today's deal"), PlayDaily(daily.id), ButtonStyle.primary)
    items.append(row(play, _leaderboard(lang, daily)))
    if ping_role_id:
        items.append(row(button(lang.say("Daily ping on or off"), TogglePing())))
    streak = _server_streak(lang, post)
    said = [item.content for item in items if isinstance(item, ui.TextDisplay)]
    room = MOST_CHARACTERS - sum(_length(f"{part}\n") for part in (streak, *said))
    return Reply([text(streak, _yesterday(lang, post.yesterday, room)), *items])


async def closed_day(lang: Language, post: Top) -> Reply:
    daily, files = post.daily, {}
    top = _top(lang, post, lang.say("Nobody played."))
    items = [text(*_title(lang, daily)), text(lang.say("**Final standings**"), *top)]
    if post.listing.ranked >= FEWEST_CHARTED:
        files["scores.png"] = await asyncio.to_thread(
            score_chart, post.scores, unit=PLAYERS, lang=lang
        )
        described = lang.plural(
            "The day's scores: {count} player, from {lowest} to {highest}.",
            "The day's scores: {count} players, from {lowest} to {highest}.",
            post.listing.ranked,
            lowest=min(post.scores),
            highest=max(post.scores),
        )
        items.append(picture("scores.png", described))
    watch = lang.say("Watch the winner") if DEAL_SIZE in post.scores else lang.say("Watch a win")
    items += [
        row(
            button(lang.say("Review my game"), ReviewDaily(daily.id)),
            button(watch, WatchWinner(daily.id)),
        ),
        row(play_closed_button(lang, daily.id), _leaderboard(lang, daily)),
    ]
    return Reply(items, files)


def switched_off(lang: Language, daily: Daily) -> Reply:
    why = lang.say("An admin has switched this post off. `/solitaire daily` still works.")
    return Reply([text(*_title(lang, daily), why), row(_leaderboard(lang, daily))])


def thread_name(lang: Language, daily: Daily) -> str:
    return lang.say("Daily deal · {day}", day=daily.day)


def _title(lang: Language, daily: Daily) -> list[str]:
    grade = grade_of_daily(lang, daily.level, daily.par)
    return [f"### {thread_name(lang, daily)}", " · ".join(reversed(grade))]


def _leaderboard(lang: Language, daily: Daily) -> Item:
    return button(lang.say("Leaderboard"), Standings(day=daily.day.isoformat()))


def _top(lang: Language, top: Top, if_empty: str) -> list[str]:
    lines = [_line(lang, standing) for standing in top.listing.lines]
    if not lines:
        return [cleared(lang, top.cleared_at) or if_empty]
    rest, notes = top.listing.length - len(lines), []
    if tied := top.tied_beyond:
        notes.append(
            lang.say("and {number} more, {tied} of them tied with the last", number=rest, tied=tied)
        )
    elif rest:
        notes.append(lang.say("and {number} more", number=rest))
    if any(standing.wins for standing in top.listing.lines):
        notes.append(lang.say("In brackets: cards turned. Fewer is better."))
    return [*lines, *(f"-# {note}" for note in notes), cleared(lang, top.cleared_at)]


def _line(lang: Language, standing: Standing) -> str:
    """A line fits a phone, and ends in the name so that right-to-left script can't reorder it."""
    rank = lang.say("retry") if standing.rank is None else f"**{standing.rank}.**"
    if standing.points and standing.rank in MEDALS:
        rank = MEDALS[standing.rank]
    turned = f" ({standing.turned})" if standing.wins else ""
    return f"{rank} {standing.points}/104{turned} · {player_name(lang, standing.name)}"


def _names(lang: Language, names: Sequence[str], count: int) -> str:
    if rest := count - len(names):
        return lang.say("{names} and {number} more", names=lang.commas(names), number=rest)
    return lang.commas(names)


def _champions(lang: Language, post: OpenDay) -> Iterator[str]:
    titles = {
        Period.WEEK: Phrase("**Last week's champion** (points: {points}): {names}"),
        Period.MONTH: Phrase("**Last month's champion** (points: {points}): {names}"),
    }
    for period, best in post.champions.items():
        if best:
            names = _names(lang, [player_name(lang, each.name) for each in best[:NAMED]], len(best))
            yield "👑 " + lang.write(titles[period](points=best[0].points, names=names))


def _server_streak(lang: Language, post: OpenDay) -> str:
    streak = post.server_streak
    if not streak.length:
        return lang.say("If anybody wins today, this server starts a streak.")
    length = lang.plural(
        "**This server's streak: {count} day.**",
        "**This server's streak: {count} days.**",
        streak.length,
    )
    if streak.last_daily == post.top.daily.number:
        return f"🔥 {length} " + lang.say("Somebody has won today.")
    return f"🔥 {length} " + lang.say("If anybody wins today, it grows.")


def _yesterday(lang: Language, groups: list[ScoreGroup], room: int) -> str:
    """Gives each score a line, and then each line more names, for as long as there is room."""
    shown_name = cache(partial(player_name, lang))

    def listed(scores: int, names_each: int) -> str:
        lines = [lang.say("**Yesterday's results**")]
        for group in groups[:scores]:
            trophy = "🏆" if group.score == DEAL_SIZE else ""
            mark = lang.say("retry") if group.is_retry else trophy
            names = _names(lang, [*map(shown_name, group.names[:names_each])], group.size)
            lines.append(f"{mark} {group.score}/104 · {names}".lstrip())
        if rest := sum(group.size for group in groups[scores:]):
            lines.append("-# " + lang.say("and {number} more", number=rest))
        return "\n".join(lines)

    sizes = [(scores, 1) for scores in range(1, min(len(groups), TOP_LINES) + 1)]
    longest = max((len(group.names) for group in groups), default=0)
    sizes += [(TOP_LINES, names_each) for names_each in range(2, longest + 1)]
    fitting = takewhile(lambda each: _length(each) <= room, starmap(listed, sizes))
    return ["", *fitting][-1]


def _length(words: str) -> int:
    """Counts an emoji as two, since Discord doesn't say how it counts one."""
    return len(words.encode("utf-16-le")) // 2


def _streaks(lang: Language, post: OpenDay) -> list[str]:
    lines = [
        "🔥 " + lang.plural("{count} day", "{count} days", length) + " · " + player_name(lang, name)
        for name, length in post.streaks
    ]
    return [lang.say("**Streaks**"), *lines] if lines else []
