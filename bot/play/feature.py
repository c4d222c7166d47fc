"""What a player's own game brings to the bot."""

from bot.chat.features import Feature
from bot.chat.rehearsal import Rehearsal
from bot.chat.replies import Reply
from bot.core.own_data import OwnData
from bot.core.requests import Play
from bot.play import Export, Help, More, Resign, Results, Seen, Share
from bot.play.chat import commands, help, menus, presses, shares
from oddeven.moves import FLIP
from oddeven.wording import Phrase


async def rehearse_resigning(player: Rehearsal, name: str) -> Reply:
    for _ in range(5):
        await player.do("", commands.ActNow(FLIP))
    return await player.press(name, await player.do("Question", commands.ResignNow()), Resign)


async def _rehearse(player: Rehearsal) -> None:
    board = await player.do("Board", Play())
    player.samples["Board in words"] = board.without_pictures()
    await player.press("Seen cards", await player.press("Menu", board, More), Seen)
    shared = await player.press(
        "Shared result", await rehearse_resigning(player, "Ended game"), Share
    )
    await player.press("Results of a shared deal", shared, Results)
    await player.do("Export", Export())
    await player.do("Help", Help())


_PLAYER = Phrase("Your Discord user ID and your settings.")
_GAMES = Phrase(
    "Your games: cards, moves, results, times, reviews, and the server where each began."
)

PLAY = Feature(
    "play", (commands, help, menus, presses, shares), OwnData([_PLAYER, _GAMES]), _rehearse
)
