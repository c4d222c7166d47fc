"""What a player's own pages bring to the bot."""

from bot.account import Download, History, Privacy, ShowSettings, Stats
from bot.account.chat import own_data, past_games, settings, statistics
from bot.chat.features import Feature
from bot.chat.rehearsal import Rehearsal
from bot.core.own_data import OwnData


async def _rehearse(player: Rehearsal) -> None:
    await player.do("History", History())
    await player.do("Settings", ShowSettings())
    await player.do("Statistics", Stats(player.visit.user_id, player.visit.name))
    await player.do("Privacy", Privacy())
    await player.do("Data download", Download())


_DATA = OwnData(section_names={"players": "settings"})

ACCOUNT = Feature("account", (own_data, past_games, settings, statistics), _DATA, _rehearse)
