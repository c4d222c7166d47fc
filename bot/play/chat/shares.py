"""A finished game, for others: its result in the channel, and its record as a file."""

import math
from collections.abc import Sequence

from discord import ButtonStyle
from discord.app_commands import locale_str

from bot.chat.commands import solitaire
from bot.chat.game_words import deal_code, which_game
from bot.chat.interactions import Context, handle
from bot.chat.markup import player_name
from bot.chat.replies import Placement, Reply, button, download, row, text
from bot.core.requests import PlayDaily
from bot.games.finding import revealed_game
from bot.play import Export, Results, Share, TakeOn, sharing
from bot.play.board import Board
from bot.play.sharing import Shared
from oddeven.cards import DEAL_SIZE
from oddeven.notation import write_record
from render.language import Language
from storage.challenges import Entry
from storage.games import Kind, State, StoredGame

_LISTED = 20
_SQUARES = ((8, "🟩"), (4, "🟨"), (0, "⬜"))
"""The fewest cards that must go up in a stretch to earn each square."""
_LEFT_A_SQUARE = 10


solitaire.offer(
    "export", locale_str("Get your latest finished game that isn't secret, as a file"), Export()
)


@handle.register
async def _share(request: Share, context: Context) -> Reply:
    shared = await sharing.share(context.app, context.visit, request.game_id)
    return result(context.lang, shared, context.visit.name)


@handle.register
async def _results(request: Results, context: Context) -> Reply:
    return results(context.lang, await sharing.results(context.app, context.visit, request.code))


@handle.register
async def _export(request: Export, context: Context) -> Reply:
    stored = await revealed_game(context.app, context.visit, request.game_id or None)
    return record(context.lang, stored)


def result(lang: Language, shared: Shared, player: str) -> Reply:
    """Shows no card, so that it spoils neither the daily nor the deal that it offers."""
    shown = shared.board
    figures = [f"**{shown.table.score}/104**"]
    if shown.state is State.WON:
        turned = lang.plural("{count} card turned", "{count} cards turned", shown.turned)
        figures = [f"🏆 {figures[0]}", turned]
        if shown.daily and shown.daily.par:
            figures.append(lang.say("Par {number}", number=shown.daily.par))
    if shared.is_repeat and not shown.daily:
        figures.append(lang.say("not a first attempt"))
    if shared.helped:
        figures.append(lang.say("with help"))
    lines = [f"**{_title(lang, shown)}** · {player_name(lang, player)}", " · ".join(figures)]
    lines += [*_squares(lang, shared), deal_code(lang, shown.code)]
    if shown.code:
        offers = [button(lang.say("Play this deal"), TakeOn(shown.code), ButtonStyle.primary)]
    else:
        offers = [button(lang.say("Play today's deal"), PlayDaily(), ButtonStyle.primary)]
    if shown.code and shared.is_challenge:
        offers.append(button(lang.say("Results"), Results(shown.code)))
        lines.append(
            "-# " + lang.say("If you play it, your first attempt is listed under Results.")
        )
    return Reply([text(*lines), row(*offers)], placement=Placement.PUBLIC)


def results(lang: Language, entries: Sequence[Entry]) -> Reply:
    def line(entry: Entry) -> str:
        figures = lang.say("playing") if entry.score is None else f"{entry.score}/104"
        if entry.score == DEAL_SIZE:
            figures += " 🏆 " + lang.say("{number} turned", number=sharing.turned(entry))
        helped = lang.say("with help") if entry.helped else ""
        return " · ".join(filter(None, (figures, helped, player_name(lang, entry.name))))

    lines = [line(entry) for entry in entries[:_LISTED]] or [lang.say("No results yet.")]
    if len(entries) > _LISTED:
        lines.append(lang.say("and {number} more", number=len(entries) - _LISTED))
    note = lang.say("First attempts in this server. Help is an undo or a hint.")
    return Reply([text("## " + lang.say("Results"), *lines, f"-# {note}")])


def record(lang: Language, stored: StoredGame) -> Reply:
    note = lang.say(
        "Your game, {score}/104. Its 104 cards work with `/solitaire new deal:` "
        "on any Oddeven bot.",
        score=stored.game.table.score,
    )
    name, which = f"oddeven-game-{stored.number}.txt", which_game(lang, stored.number, stored.kind)
    items = [text(note, f"-# {which}"), download(name)]
    return Reply(items, {name: write_record(stored.game).encode()})


def _title(lang: Language, shown: Board) -> str:
    if shown.daily and shown.counts_for_rank:
        return lang.say("Daily, {day}", day=shown.daily.day)
    if shown.daily:
        return lang.say("Daily, {day}, unranked", day=shown.daily.day)
    if shown.kind is Kind.RETRY:
        return lang.say("Odd and Even, a retry")
    if shown.kind is Kind.CHOSEN:
        return lang.say("Odd and Even, a chosen deal")
    return lang.say("Odd and Even")


def _squares(lang: Language, shared: Shared) -> list[str]:
    lines, facts = [], []
    for number, stretches in enumerate(shared.passes, start=1):
        lines.append("".join(next(s for least, s in _SQUARES if up >= least) for up in stretches))
        facts.append(lang.say("Pass {number}: {cards} up", number=number, cards=sum(stretches)))
    if left := DEAL_SIZE - shared.board.table.score:
        lines.append("🟥" * math.ceil(left / _LEFT_A_SQUARE))
        facts.append(lang.say("{number} left", number=left))
    return [*lines, "-# " + " · ".join(facts)]
