"""What the admins' commands bring to the bot."""

import discord

from bot.admin import ShowChannels, ShowStatus
from bot.admin.chat import extras, hello, resets, setup
from bot.chat.features import Feature
from bot.chat.rehearsal import Rehearsal
from bot.core.app import App
from bot.core.own_data import OwnData
from oddeven.wording import Phrase
from storage import activity, admin_log


async def _rehearse(player: Rehearsal) -> None:
    await player.do("Admin status", ShowStatus())
    await player.do("Admin channels", ShowChannels())
    player.samples["Hello"] = hello.hello(player.lang)


async def _hourly(client: discord.AutoShardedClient, app: App) -> None:
    await activity.forget_old(app.db, app.now())


_DATA = OwnData(
    told=[
        Phrase(
            "For two weeks: the days on which you played in a server. Its admins see only counts."
        ),
        Phrase("Admin actions that you took or that concerned you."),
    ],
    section_names={"exclusions": "hidden_from_leaderboards"},
    spared={
        "exclusions": Phrase(
            "Your ID is kept for as long as an admin hides you from a leaderboard."
        )
    },
    before_erasing=admin_log.unname,
)

ADMIN = Feature("admin", (extras, hello, resets, setup), _DATA, _rehearse, hourly=_hourly)
