"""What the courses and the puzzles bring to the bot."""

from bot.chat.features import Feature
from bot.chat.rehearsal import Rehearsal
from bot.core.own_data import OwnData
from bot.practice import Learn, NextPuzzle, chat
from oddeven.wording import Phrase
from storage import practice
from storage.database import Connection


async def _rehearse(player: Rehearsal) -> None:
    await player.do("Lesson", Learn())
    await player.do("Puzzle", NextPuzzle())


async def _statistics(db: Connection, server_id: int, user_id: int, now: int) -> list[Phrase]:
    rating = await practice.rating(db, user_id)
    return [Phrase("**Puzzle rating:** {rating}")(rating=str(rating.value))] if rating else []


_PROGRESS = Phrase("Your progress in the lessons, your puzzles and your puzzle rating.")

PRACTICE = Feature("practice", (chat,), OwnData([_PROGRESS], statistics=_statistics), _rehearse)
