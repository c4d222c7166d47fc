"""What the coach brings to the bot."""

from statistics import mode

from bot.chat.features import Feature
from bot.chat.rehearsal import Rehearsal
from bot.coach import Replay, ShowHindsight, ShowReview, chat
from bot.core.own_data import OwnData
from oddeven.wording import Phrase
from oddeven.wording.mistakes import MistakeKind
from storage import history
from storage.database import Connection


async def _rehearse(player: Rehearsal) -> None:
    review = await player.do("Review", ShowReview())
    await player.press("Replay", review, Replay)
    await player.press("Hindsight", review, ShowHindsight)


async def _statistics(db: Connection, server_id: int, user_id: int, now: int) -> list[Phrase]:
    named = (
        game.commonest_mistake for game in await history.older(db, user_id, None, history.RECENT)
    )
    if not (kinds := [MistakeKind(str(each)) for each in named if each in tuple(MistakeKind)]):
        return []
    return [Phrase("**Commonest mistake in reviews:** {mistake}")(mistake=mode(kinds).phrase)]


COACH = Feature("coach", (chat,), OwnData(statistics=_statistics), _rehearse)
