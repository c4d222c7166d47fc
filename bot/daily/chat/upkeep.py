"""A server's turn with the keeper: its day, its post, and the post's threads and roles."""

import logging
from functools import partial

import discord

from bot.chat.editing import Editor, problem_of
from bot.chat.keeper import Updated
from bot.chat.permissions import obstacle_to_posting
from bot.chat.responses import FROM_DISCORD
from bot.core import metrics
from bot.core.app import App
from bot.daily import days
from bot.daily.chat.publisher import Publisher
from bot.daily.chat.role_holders import update_holders
from storage import public_messages, servers
from storage.dailies import Daily
from storage.public_messages import Problem, PublicMessage
from storage.servers import Server

log = logging.getLogger(__name__)

EXTRAS_RETRY_SECONDS = 120


async def update(app: App, editor: Editor, kept: PublicMessage) -> Updated:
    server, publisher = await servers.get(app.db, kept.server_id), Publisher(app, editor)
    today = await days.open_today(app, server.id) if server.post_channel_id else None
    due = [today.closes_at] if today else []
    if problem := await _publish(publisher, server, today):
        metrics.POSTS.labels("failed").inc()
        if problem != kept.problem:
            log.warning("No daily post in server %d: %s", server.id, problem)
    if not await _update_extras(publisher, server, today) and not problem:
        due.append(app.now() + EXTRAS_RETRY_SECONDS)
    if not (due or problem):
        await public_messages.forget(app.db, kept)
    return Updated(min(due, default=None), problem)


async def _publish(publisher: Publisher, server: Server, today: Daily | None) -> Problem | None:
    channel = publisher.editor.client.get_channel(server.post_channel_id or 0)
    if isinstance(channel, discord.TextChannel | discord.Thread) and obstacle_to_posting(channel):
        return Problem.LACKS_PERMISSIONS
    try:
        # No timeout but aiohttp's own: if discord.py is cancelled while it waits out a global
        # rate limit, it never lets another request through.
        if today and server.post_channel_id:
            await publisher.update(server, today, server.post_channel_id)
        else:
            await publisher.switch_off(server)
    except FROM_DISCORD as error:
        return problem_of(error)
    return None


async def _update_extras(publisher: Publisher, server: Server, today: Daily | None) -> bool:
    """Brings threads and roles up to date. Returns False if they should be tried again."""
    app, editor, is_done = publisher.app, publisher.editor, True
    guild = editor.client.get_guild(server.id)
    if guild is None or guild.unavailable:
        return False
    for extra in (
        partial(publisher.start_threads, guild, server),
        partial(update_holders, app, guild, server, today, editor.pace),
    ):
        try:
            await extra()
        except FROM_DISCORD as error:
            log.info("Discord refused a thread or a role in server %d: %r", server.id, error)
            is_done &= isinstance(error, discord.Forbidden)  # `status` shows what is missing
    return is_done
