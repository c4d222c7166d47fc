"""The daily post in a server's channel: while its day is open, and afterwards."""

import asyncio

from discord import ButtonStyle

from bot.chat.custom_ids import Daily as PlayDaily
from bot.chat.custom_ids import Standings, button
from bot.chat.messages.leaderboards import cleared, day_figures, day_rule
from bot.chat.messages.markup import player_name, time_until
from bot.chat.responses import Item, Reply, picture, row, text
from bot.daily.bulletin import ClosedDay, OpenDay
from render.charts import score_chart
from render.language import Language
from storage.dailies import Daily
from storage.standings import Listing


def open_day(lang: Language, post: OpenDay) -> Reply:
    daily = post.daily
    heading = text(
        _title(lang, daily),
        lang.say(
            "One deal for everyone, one attempt each, and it can be won. Closes {when}, at {time}.",
            when=time_until(daily.closes_at),
            time=f"<t:{daily.closes_at}:t>",
        ),
    )
    top = _top(lang, post.listing, post.cleared_at, lang.say("Nobody has finished yet."))
    items = [heading, text(lang.say("**Standings so far**"), *top)]
    if history := [*_yesterday(lang, post), *_streaks(lang, post.streaks)]:
        items.append(text(*history))
    play = button(lang.say("Play today's deal"), PlayDaily(daily.id), ButtonStyle.primary)
    return Reply([*items, row(play, _leaderboard(lang, daily))])


async def closed_day(lang: Language, post: ClosedDay) -> Reply:
    top = _top(lang, post.listing, post.cleared_at, lang.say("Nobody played."))
    summary = text(_title(lang, post.daily), lang.say("**Final standings**"), *top)
    buttons = row(_leaderboard(lang, post.daily))
    if not post.scores:
        return Reply([summary, buttons])
    chart = await asyncio.to_thread(score_chart, post.scores, unit="players", lang=lang)
    described = lang.plural(
        "The day's scores: {count} player, from {lowest} to {highest}.",
        "The day's scores: {count} players, from {lowest} to {highest}.",
        post.listing.ranked,
        lowest=min(post.scores),
        highest=max(post.scores),
    )
    return Reply([summary, picture("scores.png", described), buttons], {"scores.png": chart})


def switched_off(lang: Language, daily: Daily) -> Reply:
    why = lang.say("An admin has switched this post off. `/solitaire daily` still works.")
    return Reply([text(_title(lang, daily), why), row(_leaderboard(lang, daily))])


def _title(lang: Language, daily: Daily) -> str:
    return "## " + lang.say("Daily deal · {day}", day=daily.day)


def _leaderboard(lang: Language, daily: Daily) -> Item:
    return button(lang.say("Leaderboard"), Standings(day=daily.day.isoformat()))


def _top(lang: Language, listing: Listing, cleared_at: int | None, if_empty: str) -> list[str]:
    # A name ends its line, where right-to-left script can't reorder the figures.
    lines = [
        f"{day_figures(lang, each)} · {player_name(lang, each.name)}" for each in listing.lines
    ]
    if not lines:
        return [cleared(lang, cleared_at) or if_empty]
    if rest := listing.length - len(lines):
        lines.append("-# " + lang.say("and {number} more", number=rest))
    return [*lines, cleared(lang, cleared_at), f"-# {day_rule(lang)}"]


def _yesterday(lang: Language, post: OpenDay) -> list[str]:
    if not (best := post.yesterdays_best):
        return []
    names = ", ".join(player_name(lang, standing.name) for standing in best)
    if not post.yesterdays_winners:
        return [
            lang.say(
                "**Yesterday:** nobody won. Best, with {score}/104: {names}",
                score=best[0].points,
                names=names,
            )
        ]
    if rest := post.yesterdays_winners - len(best):
        names = lang.say("{names} and {number} more", names=names, number=rest)
    return [lang.say("**Yesterday's winners:** {names}", names=names)]


def _streaks(lang: Language, streaks: list[tuple[str, int]]) -> list[str]:
    lines = [
        f"🔥 {lang.plural('{count} day', '{count} days', length)} · {player_name(lang, name)}"
        for name, length in streaks
    ]
    return [lang.say("**Streaks**"), *lines] if lines else []
