"""Requests for a player's finished games."""

from bot.chat.custom_ids import History, NewerGames, OpenPastGame
from bot.chat.interactions import Context, handle
from bot.chat.messages import history as messages
from bot.chat.responses import Reply
from bot.phrases import trouble
from bot.play import history
from bot.refusals import Refusal


@handle.register
async def _history(request: History, context: Context) -> Reply:
    return messages.page(
        context.lang, await history.page(context.app, context.visit, request.before)
    )


@handle.register
async def _newer(request: NewerGames, context: Context) -> Reply:
    page = await history.newer_page(context.app, context.visit, request.after)
    return messages.page(context.lang, page)


@handle.register
async def _past_game(request: OpenPastGame, context: Context) -> Reply:
    chosen = "".join(context.selected[:1])
    if not chosen.isdecimal() or len(chosen) > 19 or int(chosen) >= 2**63:
        raise Refusal(trouble.UNKNOWN_BUTTON)
    number, shown = await history.game(context.app, context.visit, int(chosen))
    return await messages.game(context.lang, number, shown)
