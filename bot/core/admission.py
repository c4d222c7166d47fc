"""Who is let in: in which channels, and how fast."""

import math
from collections import OrderedDict
from dataclasses import replace

from bot.core.app import App, Visit
from bot.core.facts import Channel
from bot.core.refusals import Refusal
from oddeven.wording import Phrase
from render.language import language_for
from storage import members, visits
from storage.visits import Visitor

RETRY_GRANTED = Phrase("An admin has given you another attempt at today's daily, without a rank.")


async def look_up(app: App, visit: Visit) -> tuple[Visit, Visitor]:
    """The visit in the language that its player has chosen. Also keeps their stored name fresh."""
    visitor = await visits.look_up(app.db, visit.server_id, visit.user_id, app.now())
    if visitor.name not in (None, "", visit.name):  # the daily in DMs keeps no names
        await members.rename(app.db, visit.server_id, visit.user_id, visit.name)
    if visitor.language:
        visit = replace(visit, language=language_for(visitor.language))
    return replace(visit, is_at_other_table=visitor.is_at_other_table), visitor


async def note_table(app: App, visit: Visit, *, is_other: bool) -> None:
    """Notes which table the visitor is shown, so that no typed move lands on the wrong one."""
    if visit.is_at_other_table != is_other:
        await visits.set_table(app.db, visit.user_id, is_other=is_other)


def require_play_channel(visit: Visit, visitor: Visitor) -> None:
    # The daily post has a button to play, so its channel is always among them.
    allowed = {*visitor.play_channels, visitor.post_channel_id}
    if visitor.play_channels and allowed.isdisjoint(visit.channel_ids):
        raise Refusal(
            Phrase("This server keeps solitaire to {channels}. Your game is safe meanwhile.")(
                channels=tuple(map(Channel, visitor.play_channels))
            )
        )


async def tell_of_retry(app: App, visit: Visit) -> bool:
    """Notes that the visitor is being told of a retry. False if they know, or have begun it."""
    return await visits.mark_retry_told(app.db, visit.server_id, visit.user_id, app.now())


class Bucket:
    """Allows `rate` events a second, and `burst` of them at once."""

    __slots__ = ("_allowance", "_gap", "full_at")

    def __init__(self, rate: float, burst: float) -> None:
        self._gap = 1 / rate
        self._allowance = (max(burst, 1) - 1) * self._gap
        self.full_at = -math.inf

    def wait(self, now: float) -> float:
        """How long until another event is allowed."""
        return max(0, self.full_at - self._allowance - now)

    def take(self, now: float) -> None:
        self.full_at = max(self.full_at, now) + self._gap


class UserLimiter:
    """A bucket for each user, forgotten once it has filled again. A rate of 0 is no limit."""

    BURST_SECONDS = 2

    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._buckets: OrderedDict[int, Bucket] = OrderedDict()

    def __len__(self) -> int:
        return len(self._buckets)

    def allows(self, user_id: int, now: float) -> bool:
        if not self._rate:
            return True
        while self._buckets and next(iter(self._buckets.values())).full_at <= now:
            self._buckets.popitem(last=False)
        bucket = self._buckets.setdefault(
            user_id, Bucket(self._rate, self._rate * self.BURST_SECONDS)
        )
        if bucket.wait(now):
            return False
        bucket.take(now)
        self._buckets.move_to_end(user_id)
        return True
