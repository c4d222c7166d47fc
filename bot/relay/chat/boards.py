"""The relay's board. Every copy is drawn from the stored relay alone."""

from collections import Counter
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.chat import tables
from bot.chat.markup import player_name
from bot.chat.replies import Item, Placement, Reply, button, row
from bot.core.app import App, Visit
from bot.core.tables import News, TableView, view_of
from bot.practice import Learn
from bot.relay import (
    NextRelay,
    RelayInWords,
    RelayPress,
    RelayReview,
)
from oddeven.changes import change_from
from oddeven.choices import Choice
from oddeven.table import Status
from oddeven.wording.moments import name_of_table
from render.language import Language, language_for
from storage import servers
from storage.games import FINISHED, State
from storage.players import Preferences
from storage.relays import StoredRelay

_MOST_NAMED = 15


async def board(app: App, server_id: int, relay: StoredRelay, placement: Placement) -> Reply:
    """The board is for everybody: it is in the server's language, with nobody's settings."""
    lang = language_for((await servers.get(app.db, server_id)).language)
    view = _view(relay, Visit(0, "", server_id, language=lang), Preferences())
    words = button(lang.say("Show in words"), RelayInWords(relay.id))
    if relay.state is State.PLAYING:
        rows = [
            tables.choice_row(view, partial(_request_for, relay)),
            row(words, button(lang.say("Learn in 2 minutes"), Learn())),
        ]
    else:
        rows = [row(*_ended_buttons(lang, relay), words)]
    return replace(await tables.with_table(_lines(relay, view), view, rows), placement=placement)


async def in_words(visit: Visit, relay: StoredRelay) -> Reply:
    """The text table has no Take or Leave, since a choice must be made where everybody sees it."""
    lang, view = visit.language, _view(relay, visit, Preferences(text_board=True))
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
        title(lang, relay),
        f"**{table.score}/104**",
        lang.say("Stock {number}", number=table.stock_size),
        lang.say("Pass {number}", number=table.pass_number),
        lang.say("Wins in a row: {number}", number=relay.wins),
    )
    rest = _whose_turn(relay, view) if relay.state is State.PLAYING else _ending(lang, relay)
    return [" · ".join(figures), *rest]


def title(lang: Language, relay: StoredRelay) -> str:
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
