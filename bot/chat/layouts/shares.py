"""A finished game, for others: its result in the channel, and its record as a file."""

from discord import ButtonStyle

from bot.chat import requests as asks
from bot.chat.layouts.parts import button, counted, download, long_date, player_name, row, text
from bot.chat.replies import Placement, Reply
from bot.play.board import Board
from bot.play.sharing import Record
from oddeven.cards import DEAL_SIZE
from storage.games import State

_SQUARES = 13


def result(shown: Board, player: str) -> Reply:
    """Shows no card, so that it spoils neither the daily nor the deal that it offers."""
    score = shown.frame.table.score
    filled = score * _SQUARES // DEAL_SIZE
    bar = "🟩" * filled + "⬜" * (_SQUARES - filled)
    figures = f"**{score}/104**"
    if shown.state is State.WON:
        figures = f"🏆 {figures} · {counted(shown.turned, 'card')} turned"
    if shown.daily and shown.is_open_daily:
        title = f"Daily, {long_date(shown.daily.day)}" + (
            " (retry)" if shown.daily.is_retry else ""
        )
        code, offer = "", button("Play today's deal", asks.Daily(), ButtonStyle.primary)
    else:
        title = "Odd and Even" + (", with help" if shown.is_aided else "")
        code = f"-# Deal code `{shown.code}`"
        offer = button("Play this deal", asks.Chosen(shown.code or ""), ButtonStyle.primary)
    summary = text(f"**{title}** · {player_name(player)}", bar, figures, code)
    return Reply([summary, row(offer)], placement=Placement.PUBLIC)


def record(exported: Record) -> Reply:
    shown = exported.board
    note = text(
        f"Your game, {shown.frame.table.score}/104. Its 104 cards work with `/solitaire new deal:` "
        "on any Oddeven bot."
    )
    file = download(exported.file_name)
    return Reply([note, file], {exported.file_name: exported.text.encode()})
