"""Keeping each race's public message up to date, whenever the database says that it is due."""

import asyncio
import logging
import time

import discord

from bot.chat import schedules
from bot.chat.replies import NO_PINGS, Reply
from bot.chat.responses import FROM_DISCORD, refuses_uploads
from bot.core.admission import Bucket
from bot.core.app import App
from bot.core.logs import attempt
from bot.race import opening, standings
from bot.race.chat import messages
from bot.race.standings import KEPT_SECONDS
from storage import races

log = logging.getLogger(__name__)

EDITS_A_SECOND = 10
"""Of the 50 requests that Discord allows a bot over all its processes. Daily posts take 35."""


async def keep_races(client: discord.AutoShardedClient, app: App) -> None:
    """Runs until it is cancelled."""
    count, shards = schedules.shards_of(client)
    edits = Bucket(EDITS_A_SECOND * len(shards) / count, burst=5)

    async def start_next() -> float | None:
        if not (due := await races.next_due(app.db, *schedules.shards_of(client))):
            return None
        server_id, race_id, due_at = due
        if wait := max(due_at - app.now(), edits.wait(time.monotonic())):
            return wait
        if await standings.claim_edit(app, race_id):
            edits.take(time.monotonic())
            turns.create_task(attempt("update a race", _attend(client, app, server_id, race_id)))
        return 0

    async with asyncio.TaskGroup() as turns:
        await schedules.follow(client, start_next)


async def _attend(client: discord.Client, app: App, server_id: int, race_id: int) -> None:
    """A turn that fails is never ended, and so comes round again."""
    view = await standings.look(app, server_id, race_id)
    race = view.race
    if app.now() >= race.opened_at + KEPT_SECONDS:
        await races.delete(app.db, race_id)
        return
    if not (race.encoded_puzzles or race.has_ended):  # the bot stopped while it was making them
        with app.workers.quick.job(None) as run:
            await opening.make_puzzles(app, race_id, run)
    if race.channel_id and race.message_id:
        message = client.get_partial_messageable(race.channel_id).get_partial_message(
            race.message_id
        )
        try:
            is_refused = not await _edit(message, await messages.public(view))
        except FROM_DISCORD as error:
            log.info("Discord did not take the edit of race %d: %r", race_id, error)
            return
        if is_refused != race.is_out_of_reach:
            await races.set_out_of_reach(app.db, race_id, is_refused)
    await standings.end_turn(app, view)


async def _edit(message: discord.PartialMessage, reply: Reply) -> bool:
    """Returns False if the message is gone, forbidden or in an archived thread."""
    try:
        await message.edit(
            view=reply.view(), attachments=reply.attachments(), allowed_mentions=NO_PINGS
        )
    except discord.HTTPException as error:
        if reply.files and refuses_uploads(error):
            return await _edit(message, reply.without_pictures())
        if error.status not in (400, 403, 404):
            raise
        return False
    return True
