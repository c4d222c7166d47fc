"""A finished game, for others: its result in the channel, and its record as a file."""

from discord import ButtonStyle

from bot.chat.custom_ids import Chosen, Daily, button
from bot.chat.messages.boards import deal_code
from bot.chat.messages.markup import player_name
from bot.chat.responses import Placement, Reply, download, row, text
from bot.play.board import Board
from bot.play.sharing import Record
from oddeven.cards import DEAL_SIZE
from render.language import Language
from storage.games import Kind, State

_SQUARES = 13


def result(lang: Language, shown: Board, player: str) -> Reply:
    """Shows no card, so that it spoils neither the daily nor the deal that it offers."""
    score = shown.frame.table.score
    filled = score * _SQUARES // DEAL_SIZE
    bar = "🟩" * filled + "⬜" * (_SQUARES - filled)
    figures = [f"**{score}/104**"]
    if shown.state is State.WON:
        turned = lang.plural("{count} card turned", "{count} cards turned", shown.turned)
        figures = [f"🏆 {figures[0]}", turned]
    if shown.helped:
        figures.append(lang.say("with help"))
    if shown.code:
        offer = button(lang.say("Play this deal"), Chosen(shown.code), ButtonStyle.primary)
    else:
        offer = button(lang.say("Play today's deal"), Daily(), ButtonStyle.primary)
    heading = f"**{_title(lang, shown)}** · {player_name(lang, player)}"
    summary = text(heading, bar, " · ".join(figures), deal_code(lang, shown.code))
    return Reply([summary, row(offer)], placement=Placement.PUBLIC)


def record(lang: Language, exported: Record) -> Reply:
    note = lang.say(
        "Your game, {score}/104. Its 104 cards work with `/solitaire new deal:` "
        "on any Oddeven bot.",
        score=exported.board.frame.table.score,
    )
    file = download(exported.file_name)
    return Reply([text(note), file], {exported.file_name: exported.text.encode()})


def _title(lang: Language, shown: Board) -> str:
    if shown.daily is None:
        return (
            lang.say("Odd and Even, a retry")
            if shown.kind is Kind.RETRY
            else lang.say("Odd and Even")
        )
    if shown.counts_for_rank:
        return lang.say("Daily, {day}", day=shown.daily.day)
    return lang.say("Daily, {day}, unranked", day=shown.daily.day)
