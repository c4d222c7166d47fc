"""Bringing one server's channel up to date: one post for today, and yesterday's made final.

A send is recorded before it is made. If its answer never comes, the channel is searched before
the post is sent again, and the same nonce lets Discord drop a duplicate that was still on its way.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

import discord

from bot.chat.editing import Editor
from bot.chat.permissions import lasting_problem, obstacle_to_threads
from bot.chat.replies import NO_PINGS, Reply, requests_in
from bot.core import metrics
from bot.core.app import App
from bot.core.requests import PlayDaily
from bot.daily import bulletin
from bot.daily.chat import daily_posts
from bot.games import closing
from render.language import language_for
from storage import dailies, posts
from storage.dailies import Daily
from storage.posts import Post
from storage.servers import Server

SEARCHED_PAGES = 10
_PAGE = 100


@dataclass(frozen=True)
class Publisher:
    app: App
    editor: Editor

    async def update(self, server: Server, today: Daily, channel_id: int) -> None:
        """Shows today's post and finalises older ones. Safe to repeat after a Discord error."""
        unfinalised = await posts.unfinalised(self.app.db, server.id)
        open_posts = {post.daily_id: post for post in unfinalised}
        await self._show(server, today, channel_id, open_posts.pop(today.id, None))
        for post in open_posts.values():
            await self._finalise(server, post)

    async def switch_off(self, server: Server) -> None:
        """Updates a switched-off server's open posts, so that none still promises standings."""
        await closing.close_overdue(self.app, server.id)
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
                await self.editor.pace()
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
        if role_id and is_first:
            first = reply.herald(daily_posts.ping(lang, today, role_id))
        else:
            first = replace(reply, pings=NO_PINGS)
        await self.editor.pace()
        channel = self.editor.client.get_partial_messageable(channel_id)
        message = await channel.send(**first.as_new(), nonce=nonce)
        await posts.sent(db, today.id, message.id)
        metrics.POSTS.labels("sent").inc()
        if first.content:
            await self.editor.edit(message, reply)

    async def _finalise(self, server: Server, post: Post) -> None:
        """Shows a closed day's results. A deleted post isn't resent: that makes two in a day."""
        closed = await bulletin.of_closed_day(self.app, post.daily_id)
        reply, is_there = await daily_posts.closed_day(language_for(server.language), closed), False
        with _unless_out_of_reach():
            is_there = await self._edit(post, reply)
        if closed.race and not closed.race.race.has_ended and is_there:
            return  # somebody is still running, and the race's end brings another turn
        await posts.mark_final(self.app.db, post.daily_id, wants_thread=is_there and server.threads)

    async def _withdraw(self, post: Post) -> None:
        """Takes today's post from a channel that the admins have moved it away from."""
        with _unless_out_of_reach():
            if message := await self._find(post):
                await self.editor.pace()
                await message.delete()

    async def _edit(self, post: Post, reply: Reply) -> bool:
        """Returns False if the post never arrived, or has been deleted."""
        message = await self._find(post)
        if is_there := bool(message and await self.editor.edit(message, reply)):
            metrics.POSTS.labels("edited").inc()
        return is_there

    async def _find(self, post: Post) -> discord.PartialMessage | None:
        channel = self.editor.client.get_partial_messageable(post.channel_id)
        if post.message_id:
            return channel.get_partial_message(post.message_id)
        sent_at = datetime.fromtimestamp(post.sent_at, UTC)
        # The page before is for a host whose clock is fast, and overlaps so as to leave no gap.
        for messages in (
            channel.history(limit=SEARCHED_PAGES * _PAGE, after=sent_at),
            channel.history(limit=_PAGE, before=sent_at + timedelta(seconds=1)),
        ):
            await self.editor.pace()
            seen = 0
            async for message in messages:
                is_ours = message.author == self.editor.client.user
                if is_ours and PlayDaily(post.daily_id) in requests_in(message):
                    await posts.sent(self.app.db, post.daily_id, message.id)
                    return channel.get_partial_message(message.id)
                if (seen := seen + 1) % _PAGE == 0:
                    await self.editor.pace()
        return None


@contextmanager
def _unless_out_of_reach() -> Iterator[None]:
    """An old post that is gone, forbidden or in a locked thread must not hold up a new one."""
    try:
        yield
    except discord.HTTPException as error:
        if error.status != 404 and not lasting_problem(error):
            raise
