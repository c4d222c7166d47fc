"""A thread on each final post. Discord allows a message only one, so asking twice is safe."""

from collections.abc import Awaitable, Callable

import discord

from bot.chat.permissions import lacking
from bot.core.app import App
from bot.daily.chat.daily_posts import thread_name
from oddeven.wording import Phrase
from render.language import language_for
from storage import dailies, posts
from storage.servers import Server


def obstacle_to_threads(guild: discord.Guild, channel_id: int) -> Phrase | None:
    channel = guild.get_channel(channel_id)
    if channel is None:
        return Phrase("A thread can be started only if the post is in a text channel.")
    if channel.permissions_for(guild.me).create_public_threads:
        return None
    return lacking(
        guild, Phrase("Create Public Threads"), discord.Permissions(create_public_threads=True)
    )


async def start_those_due(
    app: App, guild: discord.Guild, server: Server, turn: Callable[[], Awaitable[None]]
) -> None:
    """One that Discord refuses is given up: a thread for last week's deal is of no use."""
    for post in await posts.without_their_threads(app.db, server.id) if server.threads else ():
        channel = guild.get_channel(post.channel_id)
        is_allowed = not obstacle_to_threads(guild, post.channel_id)
        if isinstance(channel, discord.TextChannel) and post.message_id and is_allowed:
            daily = await dailies.by_id(app.db, post.daily_id)
            await turn()
            try:
                name = thread_name(language_for(server.language), daily)
                await channel.get_partial_message(post.message_id).create_thread(name=name)
            except discord.HTTPException as error:
                if error.status not in (400, 403, 404):
                    raise
        await posts.mark_final(app.db, post.daily_id, wants_thread=False)
