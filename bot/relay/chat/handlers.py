"""The relay's commands and buttons."""

from functools import partial

from discord.app_commands import locale_str

from bot.chat import notices
from bot.chat.commands import solitaire, solitaire_admin
from bot.chat.interactions import Context, handle
from bot.chat.replies import ANSWERED, Placement, Reply
from bot.chat.responses import ProgressBar
from bot.coach.chat import findings_of
from bot.core.tables import STALE
from bot.relay import (
    NextRelay,
    RelayInWords,
    RelayPress,
    RelayReview,
    ResetRelay,
    ShowRelay,
    endings,
    playing,
)
from bot.relay.chat import boards, upkeep
from oddeven.wording import Phrase
from storage import players
from storage.relays import StoredRelay

solitaire.offer(
    "relay", locale_str("Play one hard deal together with this server, taking turns"), ShowRelay()
)
solitaire_admin.offer(
    "reset-relay",
    locale_str("End this server's relay and its run of wins; asks first"),
    ResetRelay(),
)


@handle.register
async def _show(request: ShowRelay, context: Context) -> Reply:
    """A command's slow answer is private, so after a wait the board must be a second message."""
    app, visit, send = context.app, context.visit, context.responder.send
    say_wait = partial(send, notices.notice(context.lang, Phrase("Fetching the relay's board…")))
    relay = await playing.bring(app, visit, say_wait)
    if endings.awaits_credit(relay):
        await say_wait()
        await endings.credit(app, relay, visit.user_id)
        relay = await playing.load(app, visit, relay.id)
    await _post(context, relay)
    return ANSWERED


@handle.register
async def _next(request: NextRelay, context: Context) -> Reply:
    """Posts the new board before finding the last relay's best choice, which takes seconds."""
    following = await playing.deal_next(context.app, context.visit, request.after_id)
    ended = await playing.load(context.app, context.visit, request.after_id)
    if endings.awaits_credit(ended):
        await _redraw(context, ended)  # later edits go to the message that was answered first
    await _post(context, following)
    await _show_credit(context, ended, None)
    return ANSWERED


@handle.register
async def _press(request: RelayPress, context: Context) -> Reply:
    app, visit = context.app, context.visit
    pressed = request.relay_id, request.revision, request.choice
    relay, news = await playing.press(app, visit, *pressed)
    last = relay.turns.get(relay.last_choice or 0)
    came_second = news is STALE and not (last and last.user_id == visit.user_id)
    relay = await _redraw(context, relay)
    if came_second:
        await context.responder.send(notices.notice(context.lang, *news.notes))
    # For the press that ended the relay this is the bot's own work, which is never refused.
    await _show_credit(context, relay, visit.user_id if news is STALE else None)
    return ANSWERED


@handle.register
async def _words(request: RelayInWords, context: Context) -> Reply:
    relay = await playing.load(context.app, context.visit, request.relay_id)
    return await boards.in_words(context.visit, relay)


@handle.register
async def _review(request: RelayReview, context: Context) -> Reply:
    app, visit, lang = context.app, context.visit, context.lang
    progress = ProgressBar(context.responder, lang.say("Reviewing the relay…"))
    relay, found = await endings.review(app, visit, request.relay_id, progress)
    chosen = await players.preferences(app.db, visit.user_id)
    title = boards.title(lang, relay) + " · " + lang.say("“You” is the whole team.")
    return await findings_of(lang, title, found, chosen)


@handle.register
async def _reset(request: ResetRelay, context: Context) -> Reply:
    await endings.reset(context.app, context.visit, context.consent)
    done = Phrase("The relay has ended. `/solitaire relay` deals another.")
    return notices.done(context.lang, done)


async def _post(context: Context, relay: StoredRelay) -> None:
    """Posts a new copy of the board, and after it the words for a player who has chosen text."""
    app, visit = context.app, context.visit
    board = await boards.board(app, visit.server_id, relay, Placement.PUBLIC)
    if copy := await context.responder.post(board):
        await upkeep.note_copy(context, relay, copy)
    if (await players.preferences(app.db, visit.user_id)).text_board:
        await context.responder.send(await boards.in_words(visit, relay))


async def _show_credit(context: Context, relay: StoredRelay, thinker: int | None) -> None:
    """Adds the best choice to the pressed board, if the relay has ended and still lacks it."""
    if endings.awaits_credit(relay):
        await endings.credit(context.app, relay, thinker)
        await _redraw(context, await playing.load(context.app, context.visit, relay.id))


async def _redraw(context: Context, relay: StoredRelay) -> StoredRelay:
    """Edits can land in any order, so each is followed by a look at whether it is still true."""
    app, visit, responder = context.app, context.visit, context.responder
    while await responder.send(await boards.board(app, visit.server_id, relay, Placement.EDIT)):
        if responder.answer:
            await upkeep.note_copy(context, relay, responder.answer)
        shown, relay = relay, await playing.load(app, visit, relay.id)
        if relay.revision == shown.revision:
            break
    return relay
