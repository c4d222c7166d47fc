"""From a request to its use case and its layout. A command and its button meet here."""

from dataclasses import replace
from functools import partial

import discord

from bot import admin, privacy
from bot.app import Refusal
from bot.chat import requests as asks
from bot.chat.desk import Desk, Exchange
from bot.chat.layouts import (
    administration,
    coaching,
    guide,
    leaderboards,
    menus,
    notices,
    shares,
)
from bot.chat.placing import show_board
from bot.chat.progress import ProgressBar
from bot.chat.replies import Placement, Reply
from bot.chat.requests import AdminRequest, Request
from bot.daily import leaderboard
from bot.play import board, coach, dealing, moves, preferences, sharing
from bot.questions import Consent, Question
from oddeven.notation import MOVES

_ACTIONS: dict[str, moves.Action] = {**MOVES, **{aid.value: aid for aid in moves.Aid}}
_UNKNOWN = "I don't know that button. `/solitaire play` brings up your game."


async def serve_press(desk: Desk, interaction: discord.Interaction) -> None:
    async def refuse(exchange: Exchange) -> Reply:
        raise Refusal(_UNKNOWN)

    if read := asks.read_custom_id(interaction.custom_id or ""):
        await serve(desk, interaction, *read)
    else:
        await desk.serve(interaction, refuse)


async def serve(
    desk: Desk, interaction: discord.Interaction, request: Request, consent: Consent | None = None
) -> None:
    await desk.serve(interaction, partial(handle, request, consent), is_play=request.is_play)


async def serve_move(desk: Desk, interaction: discord.Interaction, action: moves.Action) -> None:
    """A command that does what a board's button does, to the game as it stands."""

    async def handler(exchange: Exchange) -> Reply:
        return await show_board(exchange, await moves.command(exchange.app, exchange.visit, action))

    await desk.serve(interaction, handler, is_play=True)


async def handle(request: Request, consent: Consent | None, exchange: Exchange) -> Reply:
    try:
        return await _dispatch(request, consent, exchange)
    except Question as question:
        return notices.question(str(question), request, question.consent)


async def _dispatch(request: Request, consent: Consent | None, exchange: Exchange) -> Reply:
    app, visit, answer = exchange.app, exchange.visit, exchange.answer
    show = partial(show_board, exchange)
    match request:
        case asks.Act(game_id, revision, action) if action in _ACTIONS:
            pressed = await moves.press(app, visit, game_id, revision, _ACTIONS[action])
            return await show(pressed, on_board_of=game_id)
        case asks.Again(game_id):
            return await show(await dealing.again(app, visit, game_id, consent), game_id)
        case asks.Back():
            return await show(await board.show(app, visit), stay_private=True)
        case asks.BackUnchanged():
            kept = await board.show(app, visit, "Cancelled. Nothing has changed.")
            return await show(kept, stay_private=True)
        case asks.Play():
            return await show(await dealing.play(app, visit))
        case asks.New(difficulty):
            return await show(await dealing.new(app, visit, difficulty, consent))
        case asks.Chosen(code):
            return await show(await dealing.chosen(app, visit, code, consent))
        case asks.Retry(game_id, revision, count):
            retried = await dealing.retry(app, visit, game_id, revision, count, consent)
            # The review stays, for its other retries.
            return await show(retried if consent else replace(retried, is_aside=True))
        case asks.Daily():
            return await show(await dealing.daily(app, visit, consent))
        case asks.Resign():
            return await show(await moves.resign(app, visit, consent))
        case asks.More(game_id):
            return menus.more(await board.by_id(app, visit, game_id))
        case asks.Seen(game_id):
            return menus.seen(await board.by_id(app, visit, game_id))
        case asks.ShowSettings():
            return menus.settings(await preferences.current(app, visit))
        case asks.Prefer(name, choice):
            choice = choice or "".join(_selected(exchange))
            return menus.settings(await preferences.choose(app, visit, name, choice))
        case asks.Help():
            return await guide.lessons(preferences.deck_of(await preferences.current(app, visit)))
        case asks.Review(game_id):
            progress = ProgressBar(answer, "Reviewing your game")
            return await coaching.review(await coach.review(app, visit, game_id or None, progress))
        case asks.Hindsight(game_id):
            progress = ProgressBar(answer, "Looking with every card face up")
            return await coaching.hindsight(await coach.look_back(app, visit, game_id, progress))
        case asks.Replay(game_id, line):
            winning, progress = line is asks.Line.WINNING, ProgressBar(answer, "Filming")
            return coaching.replay(await coach.replay(app, visit, game_id, winning, progress), line)
        case asks.Share(game_id):
            return shares.result(await sharing.share(app, visit, game_id), visit.name)
        case asks.Export(game_id):
            return shares.record(await sharing.export(app, visit, game_id or None))
        case asks.Standings(period, day, page, button):
            reply = leaderboards.page(await leaderboard.page(app, visit, period, day, page))
            return replace(reply, placement=Placement.EDIT_IF_PRIVATE) if button else reply
        case asks.Download():
            return guide.own_data(await privacy.download(app, visit))
        case asks.Erase():
            await privacy.erase(app, visit, consent)
            return notices.done("Your data has been deleted.")
        case asks.Admin(what):
            return await _administer(what, consent, exchange)
        case asks.Cancel():
            return notices.done("Cancelled. Nothing has changed.")
    raise Refusal(_UNKNOWN)


async def _administer(what: AdminRequest, consent: Consent | None, exchange: Exchange) -> Reply:
    app, visit = exchange.app, exchange.visit
    match what:
        case AdminRequest.RESET_ALL:
            return notices.done(f"Games cleared: {await admin.reset_all(app, visit, consent):,}.")
        case AdminRequest.RESET_LEADERBOARD:
            cleared = await admin.reset_leaderboard(app, visit, consent)
            return notices.done(f"Results cleared: {cleared:,}. The standings start afresh.")
        case AdminRequest.SWITCH_OFF:
            await admin.switch_off(app, visit)
            return notices.done("The daily post is off. `/solitaire daily` still works.")
        case AdminRequest.CHOOSE_CHANNELS | AdminRequest.ALL_CHANNELS:
            chosen = [int(channel) for channel in _selected(exchange) if channel.isdecimal()]
            await admin.limit_channels(app, visit, chosen)
            return administration.channels(chosen)


def _selected(exchange: Exchange) -> list[str]:
    values = dict(exchange.interaction.data or {}).get("values")
    return [str(value) for value in values[:25]] if isinstance(values, list) else []
