"""The buttons of a final post."""

from bot.chat.custom_ids import Chosen, PlayClosedDaily, Review, ReviewDaily, WatchWinner
from bot.chat.interactions import Context, handle, reply_to
from bot.chat.messages import coaching
from bot.chat.messages.markup import player_name
from bot.chat.responses import ProgressBar, Reply
from bot.daily import closed
from bot.play import coach


@handle.register
async def _review(request: ReviewDaily, context: Context) -> Reply:
    game_id = await closed.own_game_id(context.app, context.visit, request.daily_id)
    return await handle(Review(game_id), context)


@handle.register
async def _play(request: PlayClosedDaily, context: Context) -> Reply:
    code = await closed.code(context.app, context.visit, request.daily_id)
    return await reply_to(Chosen(code), context)


@handle.register
async def _watch(request: WatchWinner, context: Context) -> Reply:
    lang, win = context.lang, await closed.best_win(context.app, context.visit, request.daily_id)
    progress = ProgressBar(context.responder, lang.say("Filming…"))
    film = await coach.film(context.app, context.visit, win.game, context.lang, progress)
    if win.name is None:
        return coaching.replay(lang, film, lang.say("A line that wins this deal"))
    return coaching.replay(
        lang, film, lang.say("The winner: {name}", name=player_name(lang, win.name))
    )
