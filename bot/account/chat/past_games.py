"""A page of a player's finished games, and one of them with what can be done with it."""

from discord import ButtonStyle, SelectOption, ui
from discord.app_commands import locale_str

from bot.account import History, NewerGames, OpenPastGame, history
from bot.account.history import HistoryPage
from bot.chat.commands import solitaire
from bot.chat.game_words import deal_code, kind_name, which_game
from bot.chat.interactions import Context, handle
from bot.chat.markup import tell
from bot.chat.replies import Placement, Reply, button, row, text
from bot.chat.tables import with_table
from bot.coach import Line, Replay, ShowReview
from bot.core.refusals import NoGame
from bot.core.requests import UNKNOWN_BUTTON
from bot.play import Chosen, Export
from bot.play.board import Board
from bot.play.chat.boards import how_it_ended
from render.language import Language
from storage.games import Kind

solitaire.offer(
    "history", locale_str("See your finished games, to review, replay or play again"), History()
)


@handle.register
async def _history(request: History, context: Context) -> Reply:
    return _listing(context.lang, await history.page(context.app, context.visit, request.before))


@handle.register
async def _newer(request: NewerGames, context: Context) -> Reply:
    page = await history.newer_page(context.app, context.visit, request.after)
    return _listing(context.lang, page)


@handle.register
async def _past_game(request: OpenPastGame, context: Context) -> Reply:
    chosen = "".join(context.selected[:1])
    if not chosen.isdecimal() or len(chosen) > 19 or int(chosen) >= 2**63:
        raise NoGame(UNKNOWN_BUTTON)
    return await _game(context.lang, await history.game(context.app, context.visit, int(chosen)))


def _listing(lang: Language, shown: HistoryPage) -> Reply:
    lines, options = [], []
    for _game in shown.games:
        kind = kind_name(lang, Kind(_game.kind if _game.kind in tuple(Kind) else Kind.RANDOM))
        facts = [f"{_game.score}/104", kind]
        options.append(
            SelectOption(label=f"{_game.number}. " + " · ".join(facts), value=str(_game.id))
        )
        if _game.accuracy is not None:
            facts.append(lang.say("accuracy {number}", number=_game.accuracy))
        lines.append(f"**{_game.number}.** <t:{_game.ended_at}:d> · " + " · ".join(facts))
    choose = lang.say("Choose a game to look at")
    items = [
        text("## " + lang.say("Your games"), *lines),
        row(ui.Select(custom_id=OpenPastGame().custom_id, placeholder=choose, options=options)),
    ]
    if shown.has_newer or shown.has_older:
        newer = button(
            lang.say("Newer"), NewerGames(shown.games[0].number), enabled=shown.has_newer
        )
        older = button(lang.say("Older"), History(shown.games[-1].number), enabled=shown.has_older)
        items.append(row(newer, older))
    return Reply(items, placement=Placement.EDIT_IF_PRIVATE)


async def _game(lang: Language, shown: Board) -> Reply:
    lines = [
        f"{which_game(lang, shown.number, shown.kind)} · {shown.table.score}/104",
        how_it_ended(lang, shown),
        deal_code(lang, shown.code),
    ]
    review = button(lang.say("Review"), ShowReview(shown.game_id), ButtonStyle.primary)
    rows = [row(review)]
    if shown.code:
        replay = button(lang.say("Replay"), Replay(shown.game_id, Line.OWN))
        export = button(lang.say("Export"), Export(shown.game_id))
        rows = [
            row(review, replay, export),
            row(button(lang.say("Play again"), Chosen(shown.code))),
        ]
    elif why_secret := shown.policy.why_secret:
        lines.append(tell(lang, why_secret))
    return await with_table(lines, shown.view, rows)
