"""What the relay brings to the bot."""

from bot.chat.features import Feature
from bot.chat.rehearsal import Rehearsal
from bot.core.own_data import OwnData
from bot.relay import RelayInWords, RelayPress, ResetRelay, ShowRelay
from bot.relay.chat import handlers, upkeep
from oddeven.wording import Phrase
from storage import relays


async def _rehearse(player: Rehearsal) -> None:
    await player.do("", ShowRelay())  # its first answer is only a word that it is dealing
    board = await player.do("Relay board", ShowRelay())
    await player.press("Relay in words", board, RelayInWords)
    await player.press("", await player.do("", ResetRelay()), ResetRelay)
    await player.press("Ended relay", board, RelayPress)


_TURNS = Phrase(
    "Where you have played a relay: your display name there, and your choices. Its members can "
    "see both."
)

RELAY = Feature(
    "relay", (handlers,), OwnData([_TURNS], named_in=relays.on_show_with), _rehearse, upkeep.update
)
