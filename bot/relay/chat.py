"""The relay in Discord. Every copy of its board is drawn from the stored relay alone."""

from collections import Counter
from dataclasses import replace
from functools import partial

from discord import ButtonStyle
from discord.app_commands import locale_str

from bot.chat import notices, tables
from bot.chat.commands import solitaire, solitaire_admin
from bot.chat.interactions import Context, handle
from bot.chat.markup import player_name
from bot.chat.replies import ANSWERED, Item, Placement, Reply, button, row
from bot.chat.responses import ProgressBar
from bot.coach.chat import findings_of
from bot.core.app import Visit
from bot.core.tables import STALE, News, TableView, view_of
from bot.play.chat.boards import course_button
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
from oddeven.changes import change_from
from oddeven.choices import Choice
from oddeven.table import Status
from oddeven.wording import Phrase
from oddeven.wording.moments import name_of_table
from render.language import Language, language_for
from storage import players, servers
from storage.games import FINISHED, State
from storage.players import Preferences
from storage.relays import StoredRelay

_MOST_NAMED = 15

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
    return await _posted(context, relay)


@handle.register
async def _next(request: NextRelay, context: Context) -> Reply:
    """A credit that is still due takes seconds, so it follows the new board."""
    following = await playing.deal_next(context.app, context.visit, request.after_id)
    ended = await playing.load(context.app, context.visit, request.after_id)
    if endings.awaits_credit(ended):
        await _redraw(context, ended)  # later edits go to the message that was answered first
    await context.responder.send(await _posted(context, following))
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
    return await _in_words(context, relay)


@handle.register
async def _review(request: RelayReview, context: Context) -> Reply:
    app, visit, lang = context.app, context.visit, context.lang
    progress = ProgressBar(context.responder, lang.say("Reviewing the relay…"))
    relay, found = await endings.review(app, visit, request.relay_id, progress)
    chosen = await players.preferences(app.db, visit.user_id)
    title = _title(lang, relay) + " · " + lang.say("“You” is the whole team.")
    return await findings_of(lang, title, found, chosen)


@handle.register
async def _reset(request: ResetRelay, context: Context) -> Reply:
    await endings.reset(context.app, context.visit, context.consent)
    done = Phrase("The relay has ended. `/solitaire relay` deals another.")
    return notices.done(context.lang, done)


async def _posted(context: Context, relay: StoredRelay) -> Reply:
    """A new copy of the board, and after it the words for a player who has chosen text."""
    board = await _board(context, relay, Placement.PUBLIC)
    if not (await players.preferences(context.app.db, context.visit.user_id)).text_board:
        return board
    await context.responder.send(board)
    return await _in_words(context, relay)


async def _show_credit(context: Context, relay: StoredRelay, thinker: int | None) -> None:
    """Adds the best choice to the pressed board, if the relay has ended and still lacks it."""
    if endings.awaits_credit(relay):
        await endings.credit(context.app, relay, thinker)
        await _redraw(context, await playing.load(context.app, context.visit, relay.id))


async def _redraw(context: Context, relay: StoredRelay) -> StoredRelay:
    """Edits can land in any order, so each is followed by a look at whether it is still true."""
    while await context.responder.send(await _board(context, relay, Placement.EDIT)):
        shown, relay = relay, await playing.load(context.app, context.visit, relay.id)
        if relay.revision == shown.revision:
            break
    return relay


async def _board(context: Context, relay: StoredRelay, placement: Placement) -> Reply:
    """The board is for everybody: it is in the server's language, with nobody's settings."""
    lang = language_for((await servers.get(context.app.db, context.visit.server_id)).language)
    view = _view(relay, replace(context.visit, language=lang), Preferences())
    in_words = button(lang.say("Show in words"), RelayInWords(relay.id))
    if relay.state is State.PLAYING:
        rows = [
            tables.choice_row(view, partial(_request_for, relay)),
            row(in_words, course_button(lang)),
        ]
    else:
        rows = [row(*_ended_buttons(lang, relay), in_words)]
    return replace(await tables.with_table(_lines(relay, view), view, rows), placement=placement)


async def _in_words(context: Context, relay: StoredRelay) -> Reply:
    """The text table has no Take or Leave, since a choice must be made where everybody sees it."""
    lang, view = context.lang, _view(relay, context.visit, Preferences(text_board=True))
    lines = _lines(relay, view)
    if relay.state is State.PLAYING:
        lines.append("-# " + lang.say("The buttons to play with are on the channel's board."))
    refresh = row(button(lang.say("Refresh"), RelayInWords(relay.id)))
    reply = await tables.with_table(lines, view, [refresh])
    return replace(reply, placement=Placement.EDIT_IF_PRIVATE)


def _request_for(relay: StoredRelay, action: object) -> RelayPress:
    return RelayPress(relay.id, relay.revision, Choice(str(action)))


def _view(relay: StoredRelay, visit: Visit, preferences: Preferences) -> TableView:
    game, at = relay.game, relay.last_choice or 0
    news = News(change=change_from(game.up_to(at).position, game.moves[at:]))
    is_over = relay.state is not State.PLAYING
    return view_of(game.position, visit, preferences, news, ended_early=is_over)


def _lines(relay: StoredRelay, view: TableView) -> list[str]:
    lang, table = view.frame.language, view.frame.table
    figures = (
        _title(lang, relay),
        f"**{table.score}/104**",
        lang.say("Stock {number}", number=table.stock_size),
        lang.say("Pass {number}", number=table.pass_number),
        lang.say("Wins in a row: {number}", number=relay.wins),
    )
    rest = _whose_turn(relay, view) if relay.state is State.PLAYING else _ending(lang, relay)
    return [" · ".join(figures), *rest]


def _title(lang: Language, relay: StoredRelay) -> str:
    return lang.say("**Relay {number}**", number=relay.number)


def _whose_turn(relay: StoredRelay, view: TableView) -> list[str]:
    lang = view.frame.language
    if relay.last_choice is None:
        last = lang.say("Anyone can make the first choice.")
    else:
        last = _deed(lang, relay, relay.last_choice)
    rules = lang.say(
        "Get all 104 cards up together. Anyone may press, but nobody twice running within an hour."
    )
    return [last, tables.news(view), f"-# {rules}"]


def _ending(lang: Language, relay: StoredRelay) -> list[str]:
    """An ended board doesn't say who chose last, who would seem to have lost the game."""
    if relay.state is State.WON:
        lines = [lang.say("**Won together!** All 104 cards are up.")]
    elif relay.state is State.RESET:
        lines = [lang.say("**An admin ended this relay.**")]
    elif relay.game.table.status is Status.LOST:
        lines = [lang.say("**Lost:** no play, flip or redeal is left.")]
    else:
        lines = [lang.say("**Lost:** no way of playing on could win.")]
    if team := Counter(turn for turn in relay.turns.values() if turn.name).most_common():
        names = [f"{player_name(lang, turn.name)} ×{count}" for turn, count in team[:_MOST_NAMED]]
        if len(team) > _MOST_NAMED:
            names.append(lang.say("and {number} more", number=len(team) - _MOST_NAMED))
        lines.append(lang.say("Choices made: {players}", players=lang.commas(names)))
    if (best := relay.best_choice) is not None:
        lines.append(lang.say("⭐ The best choice: {deed}", deed=_deed(lang, relay, best)))
    return lines


def _deed(lang: Language, relay: StoredRelay, move_count: int) -> str:
    turn, table = relay.turns.get(move_count), relay.game.up_to(move_count).table
    name = player_name(lang, turn.name if turn else "")
    facts = {"player": name, "card": table.waste_top, "table": name_of_table(table)}
    if relay.game.moves[move_count].is_play:
        return lang.say("**{player}** took {card} ({table}).", **facts)
    return lang.say("**{player}** left {card} ({table}).", **facts)


def _ended_buttons(lang: Language, relay: StoredRelay) -> list[Item]:
    again = button(lang.say("Next deal"), NextRelay(relay.id), ButtonStyle.primary)
    review = button(lang.say("Review"), RelayReview(relay.id))
    return [again, review] if relay.state in FINISHED else [again]
