"""The one message that the bot sends on joining a server, and its button that starts the post."""

import discord
from discord import ButtonStyle

from bot.admin import StartPost, actions
from bot.admin.chat.setup import Setup
from bot.chat.interactions import Context, handle
from bot.chat.replies import Reply, button, row, text
from bot.core.app import App
from bot.core.facts import Channel
from bot.core.refusals import NoGame, Refusal
from bot.core.requests import UNKNOWN_BUTTON, Play
from oddeven.wording import Phrase
from render.language import Language, language_for
from storage import servers

LATEST_SECONDS = 2 * 24 * 3600
"""A bot that was down when it was invited still says hello this long afterwards."""


async def greet(app: App, guild: discord.Guild) -> None:
    """Says hello if the bot is new in this server. Any process may call this, any number of times.

    The hello is recorded before it is sent, so a failure can lose it but never repeat it.
    """
    channel = guild.system_channel
    if not (channel and guild.me.joined_at and channel.permissions_for(guild.me).send_messages):
        return
    joined_at = int(guild.me.joined_at.timestamp())
    if joined_at < app.now() - LATEST_SECONDS:
        return
    spoken = language_for(guild.preferred_locale.value)
    if code := await servers.mark_greeted(app.db, guild.id, joined_at, spoken.code):
        # With a nonce, Discord drops the duplicate if discord.py retries a send that had arrived.
        await channel.send(**hello(language_for(code)).as_new(), nonce=guild.id)


def hello(lang: Language) -> Reply:
    welcome = lang.say(
        "Hello! I deal **Odd and Even**, a solitaire that you play with two buttons. "
        "**Play** opens a game that only you can see."
    )
    offer = lang.say(
        "This server also has its own daily deal. An admin can have me post it here once a day, "
        "with everyone's results."
    )
    play = button(lang.say("Play"), Play(), ButtonStyle.primary)
    start = button(lang.say("Post the daily here"), StartPost())
    return Reply([text(welcome, offer), row(play, start)])


@handle.register
async def _start_post(request: StartPost, context: Context) -> Reply:
    if posted_in := (await actions.settings(context.app, context.visit)).post_channel_id:
        is_on = Phrase(
            "The daily post is already on, in {channel}. `/solitaire-admin setup` moves it."
        )
        raise Refusal(is_on(channel=Channel(posted_in)))
    channel = context.interaction.channel
    if not isinstance(channel, discord.TextChannel):
        raise NoGame(UNKNOWN_BUTTON)
    return await handle(Setup(channel), context)
