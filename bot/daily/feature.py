"""What the daily brings to the bot."""

from dataclasses import replace

import discord

from bot.chat.features import Feature
from bot.chat.rehearsal import Rehearsal
from bot.core.app import App
from bot.core.own_data import OwnData
from bot.core.requests import PlayDaily
from bot.daily import Standings, bulletin, days
from bot.daily.chat import daily_posts, handlers, leaderboards, ping_button, upkeep
from bot.games import closing, streaks
from bot.play.feature import rehearse_resigning
from oddeven.wording import Phrase
from storage import attempts
from storage.database import Connection


async def _rehearse(player: Rehearsal) -> None:
    await player.do("Daily board", PlayDaily())
    await rehearse_resigning(player, "Daily result")
    await player.do("Leaderboard", Standings())
    today, lang = await days.open_today(player.app, player.visit.server_id), player.lang
    post = await bulletin.of_open_day(player.app, today)
    player.samples["Daily post"] = daily_posts.open_day(lang, post, None)
    later = replace(player.app, now=lambda: today.closes_at)
    await closing.close(later, today)
    final = await bulletin.of_closed_day(later, today.id)
    player.samples["Final daily post"] = await daily_posts.closed_day(lang, final)


async def _hourly(client: discord.AutoShardedClient, app: App) -> None:
    await closing.close_overdue(app)
    if 0 in client.shards:  # one process does it for all
        await days.deal_ahead(app)


async def _statistics(db: Connection, server_id: int, user_id: int, now: int) -> list[Phrase]:
    streak = await streaks.today(db, server_id, user_id, now)
    return [
        Phrase("**Daily streak here:** {length} · longest {longest}")(
            length=streak.length, longest=streak.longest
        ),
        Phrase(
            "**Forgiven days in hand:** {number}. Seven days in a row earn one, up to two. Each "
            "covers a missed day."
        )(number=streak.forgiven_days),
    ]


_DATA = OwnData(
    told=[
        Phrase(
            "Where you have played a daily or a shared deal in a server: your display name there, "
            "your results, streak and forgiven days. Its members can see your name, results and "
            "streak, and replay a daily that you won. The final post counts your choices, without "
            "your name. Anyone can see your `/solitaire stats`."
        ),
        Phrase("The roles that I have given you. Deleting takes them back, where I can."),
    ],
    section_names={
        "attempts": "daily_attempts",
        "spent_attempts": "dailies_tried_before_deleting",
        "members": "servers",
        "totals": "leaderboard_totals",
    },
    spared={
        "spent_attempts": Phrase("Your ID is kept until a daily that you have tried has closed.")
    },
    before_erasing=attempts.keep_spent,
    statistics=_statistics,
)

DAILY = Feature(
    "daily", (handlers, leaderboards, ping_button), _DATA, _rehearse, upkeep.update, _hourly
)
