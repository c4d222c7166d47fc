"""Keeping a race's public message true: on the keeper's turn, or through a press on it."""

from dataclasses import replace

import discord

from bot.chat.editing import UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, Editor
from bot.chat.interactions import Context
from bot.chat.keeper import Updated
from bot.chat.replies import Placement, requests_in
from bot.core.app import App
from bot.race import Go, opening, standings
from bot.race.chat import messages
from bot.race.standings import KEPT_SECONDS
from storage import public_messages, races
from storage.public_messages import REST_SECONDS, Problem, PublicMessage


async def update(app: App, editor: Editor, kept: PublicMessage) -> Updated:
    """Also ends the race when its time comes, and later deletes it."""
    if not await races.get(app.db, kept.server_id, kept.subject_id):
        await public_messages.forget(app.db, kept)
        return Updated(None)
    view = await standings.look(app, kept.server_id, kept.subject_id)
    race, deleted_at = view.race, view.race.opened_at + KEPT_SECONDS
    if app.now() >= deleted_at:
        await races.delete(app.db, race.id)
        return Updated(app.now())
    if not (race.encoded_puzzles or race.has_ended):  # the bot stopped while it was making them
        with app.workers.quick.job(None) as run:
            await opening.make_puzzles(app, race.id, run)
    if race.daily_id:  # the daily post shows it, and it has no message of its own
        await public_messages.mark_changed(app.db, race.server_id)
    problem = await editor.show(kept, await messages.public(view)) if kept.message_id else None
    return Updated(view.changes_at or deleted_at, problem)


async def catch_up(context: Context, race_id: int) -> None:
    """Answers a press on the public message with an edit of it, if the bot may not make one.

    The keeper then borrows that press's token.
    """
    app, interaction, message = context.app, context.interaction, context.interaction.message
    kept = await public_messages.get(app.db, race_id)
    if not (kept and message) or message.flags.ephemeral:
        return
    if kept.message_id is None and Go(race_id) in requests_in(message):
        await public_messages.locate(app.db, race_id, message.channel.id, message.id)
        await public_messages.mark_changed(app.db, race_id)
        app.wake_keeper()
    elif kept.message_id != message.id:
        return
    if (
        kept.problem not in (None, Problem.NO_ANSWER)
        or not interaction.app_permissions.view_channel
    ):
        view = await standings.look(app, kept.server_id, race_id)
        await context.responder.send(replace(await messages.public(view), placement=Placement.EDIT))
        if answer := context.responder.answer:
            context.tokens.keep(answer)
            await public_messages.reschedule(app.db, race_id, app.now() + REST_SECONDS)
            app.wake_keeper()


async def has_lost_its_message(context: Context, race_id: int) -> bool:
    """Asks Discord, since the bot hears of no deletion, and records the answer."""
    kept = await public_messages.get(context.app.db, race_id)
    if kept and kept.channel_id and kept.message_id:
        channel = context.interaction.client.get_partial_messageable(kept.channel_id)
        try:
            await channel.fetch_message(kept.message_id)
        except discord.HTTPException as error:
            if error.code in (UNKNOWN_MESSAGE, UNKNOWN_CHANNEL):
                await public_messages.mark_deleted(context.app.db, race_id)
                return True
    return False
