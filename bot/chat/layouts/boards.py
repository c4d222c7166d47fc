"""The board: a line of figures, the picture, and buttons that keep their places."""

from discord import ButtonStyle

from bot.chat import requests as asks
from bot.chat.layouts.parts import button, counted, picture, plain_suits, player_name, row, text
from bot.chat.replies import Item, Reply
from bot.easel import Easel
from bot.play.board import Board
from bot.play.moves import Aid
from oddeven.moves import FLIP, PLAY_SLOT, PLAY_WASTE, REDEAL, Move
from render import words
from storage.games import FINISHED, Kind, State

_FILE_NAME = "table.png"
_GUIDANCE = (
    "-# Suits build by twos. Play a card that fits,\n-# or Skip to one. The rules: More, then Help."
)
ENDINGS = {
    State.WON: "**You won!** All 104 cards are up.",
    State.LOST: "**Lost:** no play, flip or redeal is left.",
    State.RESIGNED: "**Resigned.** It counts as a loss.",
    State.RESET: "**An admin reset this game.** It counts as no loss.",
    State.UNPLAYED: "This game was replaced before its first move.",
}
_KINDS = {
    Kind.EASY: "Easy deal",
    Kind.NORMAL: "Normal deal",
    Kind.HARD: "Hard deal",
    Kind.CHOSEN: "Chosen deal",
    Kind.RETRY: "Retry, unranked",
}


async def board(shown: Board, player: str | None, easel: Easel) -> Reply:
    """`player` is named on a board that others can see."""
    if shown.is_text:
        table, files = text(words.text_board(shown.frame)), {}
    else:
        drawn = await easel.draw(shown.frame)
        table, files = picture(_FILE_NAME, drawn.description), {_FILE_NAME: drawn.png}
    if shown.state is State.PLAYING:
        lines, rows = [_GUIDANCE if shown.is_guided else ""], _playing_buttons(shown)
    else:
        lines, rows = _ending(shown), _ended_buttons(shown)
    return Reply([text(_figures(shown, player), _news(shown), *lines), table, *rows], files)


def _figures(shown: Board, player: str | None) -> str:
    table = shown.frame.table
    parts = [f"**{table.score}/104**", f"Stock {table.stock_size}", f"Pass {table.pass_number}"]
    if daily := shown.daily:
        unranked = daily.is_retry or (shown.state is State.PLAYING and not shown.is_open_daily)
        parts.append(f"Daily, {daily.day.day} {daily.day:%b}" + (", unranked" if unranked else ""))
        if shown.is_open_daily:
            parts.append(f"closes <t:{daily.closes_at}:R>")
    elif shown.kind in _KINDS:
        parts.append(_KINDS[shown.kind])
    if player is not None:
        parts.append(player_name(player))
    return " · ".join(parts)


def _news(shown: Board) -> str:
    """Always one line while playing, so that the buttons stay under the thumb."""
    fresh = "Dealt. Your move." if shown.state is State.PLAYING else ""
    return plain_suits(shown.note or words.summary(shown.frame.change) or fresh)


def _ending(shown: Board) -> list[str]:
    lines = [ENDINGS[shown.state]]
    if shown.standing and shown.standing.own and shown.daily and not shown.daily.is_retry:
        turned = (
            f", with {counted(shown.turned, 'card')} turned" if shown.state is State.WON else ""
        )
        rank = shown.standing.own[0].rank
        if rank is not None:
            lines.append(f"Rank **{rank}** of {shown.standing.ranked:,} so far{turned}.")
    if shown.code:
        lines.append(f"-# Deal code `{shown.code}`")
    return lines


def _playing_buttons(shown: Board) -> list[Item]:
    frame, table = shown.frame, shown.frame.table

    def act(label: str, action: Move | Aid, enabled: bool, stands_out: bool = False) -> Item:
        style = ButtonStyle.primary if stands_out else ButtonStyle.secondary
        request = asks.Act(shown.game_id, shown.revision, str(action))
        return button(
            label, request, ButtonStyle.success if action == frame.hint else style, enabled
        )

    def play(move: Move, prefix: str = "") -> Item:
        card = table.card_for(move)
        lit = frame.highlights and table.fits(card)
        live = lit or (card is not None and not frame.highlights)
        return act(f"{prefix}{card}\ufe0e" if card else f"{prefix}–", move, live, lit)

    has_stock = table.stock_size > 0
    rows = [row(*map(play, PLAY_SLOT[first : first + 3])) for first in (0, 3, 6)]
    rows += [
        row(
            play(PLAY_WASTE, "Waste "),
            act("Flip", FLIP, has_stock),
            act("Skip", Aid.SKIP, has_stock),
        ),
        row(
            act("Redeal", REDEAL, table.can_redeal, table.can_redeal),
            act("Undo", Aid.UNDO, shown.can_undo),
            act("Hint", Aid.HINT, not shown.is_open_daily),
            button("More", asks.More(shown.game_id)),
        ),
    ]
    if shown.can_finish:
        rows.append(row(act("Finish", Aid.FINISH, True, True)))
    return rows


def _ended_buttons(shown: Board) -> list[Item]:
    game_id = shown.game_id
    first = [button("New game", asks.Again(game_id), ButtonStyle.primary)]
    second = [button("More", asks.More(game_id))]
    if shown.state in FINISHED:
        if shown.is_open_daily:
            first.append(button("Leaderboard", asks.Standings()))
        else:
            first.append(button("Review", asks.Review(game_id)))
            second.insert(0, button("Export", asks.Export(game_id)))
        first.append(button("Share", asks.Share(game_id)))
    if shown.can_undo:
        second.insert(0, button("Undo", asks.Act(game_id, shown.revision, Aid.UNDO)))
    return [row(*first), row(*second)]
