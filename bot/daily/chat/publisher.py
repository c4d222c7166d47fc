"""Bringing one server's channel up to date: one post for today, and yesterday's made final.

A send is recorded before it is made. If its answer never comes, the channel is searched before
the post is sent again, and the same nonce lets Discord drop a twin that was still on its way.
"""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import discord

from bot.chat.permissions import lasting_problem, obstacle_to_threads
from bot.chat.replies import NO_PINGS, Reply, requests_in
from bot.chat.responses import refuses_uploads
from bot.core import metrics
from bot.core.app import App
from bot.daily import bulletin, days
from bot.daily.chat import daily_posts
from bot.play import PlayDaily
from render.language import language_for
from storage import dailies, posts
from storage.dailies import Daily
from storage.posts import Post
from storage.servers import Server

UNKNOWN_MESSAGE, THREAD_IS_ARCHIVED = 10008, 50083
SEARCHED_PAGES = 10
_PAGE = 100


@dataclass(frozen=True)
class Publisher:
    client: discord.Client
    app: App
    turn: Callable[[], Awaitable[None]]
    """This is awaited before each request, to keep within Discord's rate limit."""

    async def update(self, server: Server, today: Daily, channel_id: int) -> None:
        """Raises whatever Discord does; calling it again carries on from there."""
        unfinalised = await posts.unfinalised(self.app.db, server.id)
        open_posts = {post.daily_id: post for post in unfinalised}
        await self._show(server, today, channel_id, open_posts.pop(today.id, None))
        for post in open_posts.values():
            await self._finalise(server, post)

    async def leave_off(self, server: Server) -> None:
        """Ends the posts where they are switched off, so that none goes on promising standings."""
        await days.close_overdue(self.app, server.id)
        for post in await posts.unfinalised(self.app.db, server.id):
            daily = await dailies.by_id(self.app.db, post.daily_id)
            if daily.closes_at <= self.app.now():
                await self._finalise(server, post)
                continue
            reply = daily_posts.switched_off(language_for(server.language), daily)
            with _unless_out_of_reach():
                await self._edit(post, reply)

    async def start_threads(self, guild: discord.Guild, server: Server) -> None:
        """Starts a thread on each final post that is due one. One that is refused is given up.

        Discord allows a message only one thread, so asking twice is safe.
        """
        db = self.app.db
        for post in await posts.without_their_threads(db, server.id) if server.threads else ():
            channel = guild.get_channel(post.channel_id)
            is_allowed = not obstacle_to_threads(guild, post.channel_id)
            if isinstance(channel, discord.TextChannel) and post.message_id and is_allowed:
                daily = await dailies.by_id(db, post.daily_id)
                name = daily_posts.thread_name(language_for(server.language), daily)
                await self.turn()
                try:
                    await channel.get_partial_message(post.message_id).create_thread(name=name)
                except discord.HTTPException as error:
                    if error.status not in (400, 403, 404):
                        raise
            await posts.mark_final(db, post.daily_id, wants_thread=False)

    async def _show(self, server: Server, today: Daily, channel_id: int, post: Post | None) -> None:
        lang, role_id = language_for(server.language), server.ping_role_id
        reply = daily_posts.open_day(lang, await bulletin.of_open_day(self.app, today), role_id)
        if post and post.channel_id != channel_id:
            await self._withdraw(post)
        elif post and await self._edit(post, reply):
            return
        db, now = self.app.db, self.app.now()
        nonce, is_first = await posts.about_to_send(db, server.id, today.id, channel_id, now)
        pings = NO_PINGS
        if role_id and is_first:
            pings = NO_PINGS.merge(discord.AllowedMentions(roles=[discord.Object(role_id)]))
        channel = self.client.get_partial_messageable(channel_id)
        await self.turn()
        message = await channel.send(view=reply.view(), nonce=nonce, allowed_mentions=pings)
        await posts.sent(db, today.id, message.id)
        metrics.POSTS.labels("sent").inc()

    async def _finalise(self, server: Server, post: Post) -> None:
        """A closed day's post that is gone stays gone: a new one would make two in a day."""
        closed = await bulletin.of_closed_day(self.app, post.daily_id)
        reply, is_there = await daily_posts.closed_day(language_for(server.language), closed), False
        with _unless_out_of_reach():
            try:
                is_there = await self._edit(post, reply)
            except discord.HTTPException as error:
                if not (reply.files and refuses_uploads(error)):
                    raise
                is_there = await self._edit(post, reply.without_pictures())
        await posts.mark_final(self.app.db, post.daily_id, wants_thread=is_there and server.threads)

    async def _withdraw(self, post: Post) -> None:
        """Takes today's post from a channel that the admins have moved it away from."""
        with _unless_out_of_reach():
            if message := await self._find(post):
                await self.turn()
                await message.delete()

    async def _edit(self, post: Post, reply: Reply) -> bool:
        """Returns False if the post never arrived, or has been deleted."""
        message = await self._find(post)
        if message is None:
            return False
        for may_reopen in (True, False):
            await self.turn()
            try:
                # The client's default for mentions is dropped on this route, so it is given again.
                await message.edit(
                    view=reply.view(), attachments=reply.attachments(), allowed_mentions=NO_PINGS
                )
                break
            except discord.HTTPException as error:
                if error.code == UNKNOWN_MESSAGE:
                    return False
                if error.code != THREAD_IS_ARCHIVED or not may_reopen:
                    raise
                await self._reopen(post.channel_id)
        metrics.POSTS.labels("edited").inc()
        return True

    async def _reopen(self, thread_id: int) -> None:
        """Discord archives a thread that is quiet, and edits don't count as talk."""
        await self.turn()
        thread = await self.client.fetch_channel(thread_id)
        if isinstance(thread, discord.Thread):
            await self.turn()
            await thread.edit(archived=False)

    async def _find(self, post: Post) -> discord.PartialMessage | None:
        channel = self.client.get_partial_messageable(post.channel_id)
        if post.message_id:
            return channel.get_partial_message(post.message_id)
        sent_at = datetime.fromtimestamp(post.sent_at, UTC)
        # The page before is for a host whose clock is fast, and overlaps so as to leave no gap.
        for messages in (
            channel.history(limit=SEARCHED_PAGES * _PAGE, after=sent_at),
            channel.history(limit=_PAGE, before=sent_at + timedelta(seconds=1)),
        ):
            await self.turn()
            seen = 0
            async for message in messages:
                is_ours = message.author == self.client.user
                if is_ours and PlayDaily(post.daily_id) in requests_in(message):
                    await posts.sent(self.app.db, post.daily_id, message.id)
                    return channel.get_partial_message(message.id)
                if (seen := seen + 1) % _PAGE == 0:
                    await self.turn()
        return None


@contextmanager
def _unless_out_of_reach() -> Iterator[None]:
    """An old post that is gone, forbidden or in a locked thread must not hold up a new one."""
    try:
        yield
    except discord.HTTPException as error:
        if error.status != 404 and not lasting_problem(error):
            raise
