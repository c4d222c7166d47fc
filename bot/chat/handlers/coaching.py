"""Requests to look back at a finished game."""

from bot.chat.custom_ids import Hindsight, Line, Replay, Review
from bot.chat.interactions import Context, handle
from bot.chat.messages import coaching
from bot.chat.responses import ProgressBar, Reply
from bot.play import coach


@handle.register
async def _review(request: Review, context: Context) -> Reply:
    progress = ProgressBar(context.responder, context.lang.say("Reviewing your game…"))
    reviewed = await coach.review(context.app, context.visit, request.game_id or None, progress)
    return await coaching.review(context.lang, reviewed)


@handle.register
async def _hindsight(request: Hindsight, context: Context) -> Reply:
    progress = ProgressBar(context.responder, context.lang.say("Looking with every card face up…"))
    seen = await coach.look_back(context.app, context.visit, request.game_id, progress)
    return await coaching.hindsight(context.lang, seen)


@handle.register
async def _replay(request: Replay, context: Context) -> Reply:
    lang, winning = context.lang, request.line is Line.WINNING
    progress = ProgressBar(context.responder, lang.say("Filming…"))
    film = await coach.replay(context.app, context.visit, request.game_id, winning, lang, progress)
    title = lang.say("A line that wins this deal") if winning else lang.say("Your game")
    return coaching.replay(lang, film, title)
