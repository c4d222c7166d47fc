"""The daily command, and the buttons of its post."""

from functools import partial

from discord.app_commands import locale_str

from bot.chat import notices
from bot.chat.commands import solitaire
from bot.chat.interactions import Context, handle, reply_to
from bot.chat.markup import player_name
from bot.chat.replies import Reply
from bot.chat.responses import ProgressBar
from bot.coach import ShowReview, looking_back
from bot.coach.chat import replay_message
from bot.core.refusals import Refusal
from bot.core.requests import PlayDaily
from bot.daily import (
    ForkInWords,
    PlayClosedDaily,
    RaceOfDay,
    ReviewDaily,
    WatchWinner,
    closed,
    entry,
)
from bot.daily.chat import forks
from bot.daily.days import NO_SUCH_DAILY
from bot.play import Chosen
from bot.play.chat.presses import show
from bot.race import Go, opening
from bot.race.chat import messages as race_messages
from oddeven.wording import Phrase
from storage import dailies, races

solitaire.offer(
    "daily", locale_str("Play today's deal: the same for everyone, one attempt"), PlayDaily()
)


@handle.register
async def _daily(request: PlayDaily, context: Context) -> Reply:
    return await show(context, await entry.enter(context.app, context.visit, context.consent))


@handle.register
async def _review(request: ReviewDaily, context: Context) -> Reply:
    game_id = await closed.game_to_review(context.app, context.visit, request.daily_id)
    return await handle(ShowReview(game_id), context)


@handle.register
async def _play(request: PlayClosedDaily, context: Context) -> Reply:
    code = await closed.code(context.app, context.visit, request.daily_id)
    return await reply_to(Chosen(code), context)


@handle.register
async def _watch(request: WatchWinner, context: Context) -> Reply:
    lang, win = context.lang, await closed.best_win(context.app, context.visit, request.daily_id)
    progress = ProgressBar(context.responder, lang.say("Filming…"))
    film = await looking_back.film(context.app, context.visit, win.game, context.lang, progress)
    if win.name is None:
        return replay_message(lang, film, lang.say("A line that wins this deal"))
    return replay_message(
        lang, film, lang.say("The winner: {name}", name=player_name(lang, win.name))
    )


@handle.register
async def _fork(request: ForkInWords, context: Context) -> Reply:
    return forks.in_words(
        context.lang, await closed.fork(context.app, context.visit, request.daily_id)
    )


@handle.register
async def _race(request: RaceOfDay, context: Context) -> Reply:
    """Shows the rules and a Go button, so that nobody's clock starts by surprise."""
    app, visit, lang = context.app, context.visit, context.lang
    daily = await dailies.find(app.db, request.daily_id)
    if daily is None or daily.server_id != visit.server_id:
        raise Refusal(NO_SUCH_DAILY)
    wait = notices.notice(lang, Phrase("Making today's puzzles…"))
    say_wait = partial(context.responder.send, wait, interim=True)
    race_id = await opening.race_of_day(app, visit, daily, say_wait)
    if app.now() >= daily.closes_at or await races.run_of(app.db, race_id, visit.user_id):
        return await handle(Go(race_id), context)
    return race_messages.ready(lang, race_id, with_rules=True)
