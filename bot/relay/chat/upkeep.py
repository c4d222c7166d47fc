"""Copies of the relay's board. A press redraws one, and the keeper shows the ending on all."""

from bot.chat.editing import Editor
from bot.chat.interactions import Context
from bot.chat.keeper import Updated
from bot.chat.replies import Placement
from bot.chat.responses import Answer
from bot.core.app import App
from bot.relay import endings, playing
from bot.relay.chat import boards
from storage import public_messages, relays
from storage.games import State
from storage.public_messages import Problem, PublicMessage
from storage.relays import StoredRelay

KEPT_COPIES = 10
"""Older copies catch up only when they are pressed."""


async def note_copy(context: Context, shown: StoredRelay, copy: Answer) -> None:
    app, visit = context.app, context.visit
    if shown.state is not State.PLAYING:
        return
    context.tokens.keep(copy)
    if await public_messages.get(app.db, copy.id):
        return
    async with app.db.transaction() as tx:
        await public_messages.add(tx, "relay", copy.id, shown.id, visit.server_id, None)
        await public_messages.locate(tx, copy.id, copy.channel.id, copy.id)
        await public_messages.keep_latest(tx, shown.id, KEPT_COPIES)
    if (await playing.load(app, visit, shown.id)).state is not State.PLAYING:  # since it was drawn
        await public_messages.mark_changed(app.db, shown.id)
        app.wake_keeper()


async def update(app: App, editor: Editor, kept: PublicMessage) -> Updated:
    """A copy is forgotten once it shows the end, or can't be made to."""
    relay, problem = await relays.get(app.db, kept.server_id, kept.subject_id), None
    if relay:
        problem = await editor.show(
            kept, await boards.board(app, kept.server_id, relay, Placement.EDIT)
        )
        latest = await relays.get(app.db, kept.server_id, kept.subject_id)
        if latest and latest.revision != relay.revision:  # this edit may have covered a press's
            return Updated(app.now(), problem)
    will_change = relay and (relay.state is State.PLAYING or endings.awaits_credit(relay))
    if not will_change and problem is not Problem.NO_ANSWER:
        await public_messages.forget(app.db, kept)
    return Updated(None, problem)
