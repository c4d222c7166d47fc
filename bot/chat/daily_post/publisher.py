"""Bringing one server's channel up to date: one post for today, and yesterday's made final.

A send is recorded before it is made. If its answer never comes, the channel is searched before
the post is sent again, and the same nonce lets Discord drop a twin that was still on its way.
"""

from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from contextlib import aclosing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import discord

from bot import metrics
from bot.app import App
from bot.chat.custom_ids import Daily as PlayDaily
from bot.chat.custom_ids import holds
from bot.chat.daily_post.permissions import lasting_problem
from bot.chat.messages import daily_posts
from bot.chat.responses import NO_PINGS, Reply
from bot.daily import bulletin, days
from render.language import ENGLISH
from storage import dailies, posts
from storage.dailies import Daily
from storage.posts import Post

UNKNOWN_MESSAGE = 10008
SEARCHED_PAGES = 10
_PAGE = 100


@dataclass(frozen=True)
class Publisher:
    client: discord.Client
    app: App
    turn: Callable[[], Awaitable[None]]
    """Awaited before each request, to keep within Discord's rate limit."""

    async def update(self, today: Daily, channel_id: int) -> None:
        """Raises whatever Discord does; calling it again carries on from there."""
        open_posts = {
            post.daily_id: post for post in await posts.unfinalised(self.app.db, today.server_id)
        }
        await self._show(today, channel_id, open_posts.pop(today.id, None))
        for post in open_posts.values():
            await self._finalise(post)

    async def leave_off(self, server_id: int) -> None:
        """For a post that has been switched off: no message goes on promising standings."""
        await days.current_day(self.app, server_id)
        for post in await posts.unfinalised(self.app.db, server_id):
            daily = await dailies.by_id(self.app.db, post.daily_id)
            if daily.closes_at <= self.app.now():
                await self._finalise(post)
                continue
            with _unless_out_of_reach():
                await self._edit(post, daily_posts.switched_off(ENGLISH, daily))

    async def _show(self, today: Daily, channel_id: int, post: Post | None) -> None:
        reply = daily_posts.open_day(ENGLISH, await bulletin.of_open_day(self.app, today))
        if post and post.channel_id != channel_id:
            await self._withdraw(post)
        elif post and await self._edit(post, reply):
            return
        db = self.app.db
        nonce = await posts.about_to_send(db, today.server_id, today.id, channel_id, self.app.now())
        channel = self.client.get_partial_messageable(channel_id)
        await self.turn()
        message = await channel.send(view=reply.view(), nonce=nonce, allowed_mentions=NO_PINGS)
        await posts.sent(db, today.id, message.id)
        metrics.POSTS.labels("sent").inc()

    async def _finalise(self, post: Post) -> None:
        """A closed day's post that is gone stays gone: a new one would make two in a day."""
        reply = await daily_posts.closed_day(
            ENGLISH, await bulletin.of_closed_day(self.app, post.daily_id)
        )
        with _unless_out_of_reach():
            await self._edit(post, reply)
        await posts.mark_final(self.app.db, post.daily_id)

    async def _withdraw(self, post: Post) -> None:
        """Takes today's post from a channel that the admins have moved it away from."""
        with _unless_out_of_reach():
            if message := await self._find(post):
                await self.turn()
                await message.delete()

    async def _edit(self, post: Post, reply: Reply) -> bool:
        """False if the post never arrived, or has been deleted."""
        message = await self._find(post)
        if message is None:
            return False
        await self.turn()
        try:
            # The client's default for mentions is dropped on this route, so it is given again.
            await message.edit(
                view=reply.view(), attachments=reply.attachments(), allowed_mentions=NO_PINGS
            )
        except discord.NotFound as error:
            if error.code == UNKNOWN_MESSAGE:
                return False
            raise
        metrics.POSTS.labels("edited").inc()
        return True

    async def _find(self, post: Post) -> discord.PartialMessage | None:
        channel = self.client.get_partial_messageable(post.channel_id)
        if post.message_id:
            return channel.get_partial_message(post.message_id)
        sent_at = datetime.fromtimestamp(post.sent_at, UTC)
        async with aclosing(self._messages_around(channel, sent_at)) as messages:
            async for message in messages:
                is_mine = message.author == self.client.user
                if is_mine and holds(message, PlayDaily(post.daily_id)):
                    await posts.sent(self.app.db, post.daily_id, message.id)
                    return channel.get_partial_message(message.id)
        return None

    async def _messages_around(
        self, channel: discord.PartialMessageable, moment: datetime
    ) -> AsyncGenerator[discord.Message]:
        """Those after `moment`; then a page of those before, in case the host's clock is fast."""
        after: datetime | discord.Message = moment
        for _ in range(SEARCHED_PAGES):
            await self.turn()
            page = [message async for message in channel.history(limit=_PAGE, after=after)]
            for message in page:
                yield message
            if len(page) < _PAGE:
                break
            after = page[-1]
        await self.turn()
        # A second later, so that the two searches leave no gap between them.
        async for message in channel.history(limit=_PAGE, before=moment + timedelta(seconds=1)):
            yield message


@contextmanager
def _unless_out_of_reach() -> Iterator[None]:
    """An old post that is gone, forbidden or in an archived thread must not hold up a new one."""
    try:
        yield
    except discord.HTTPException as error:
        if error.status != 404 and not lasting_problem(error):
            raise
