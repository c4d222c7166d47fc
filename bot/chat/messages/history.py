"""A page of a player's finished games, and one of them with what can be done with it."""

from discord import ButtonStyle, SelectOption, ui

from bot.chat.custom_ids import (
    Chosen,
    Export,
    History,
    Line,
    NewerGames,
    OpenPastGame,
    Replay,
    Review,
    button,
)
from bot.chat.messages.boards import deal_code, how_it_ended, kind_name, which_game, with_table
from bot.chat.messages.markup import tell
from bot.chat.responses import Item, Placement, Reply, row, text
from bot.play.board import Board
from bot.play.history import Page
from render.language import Language
from storage.games import Kind


def page(lang: Language, shown: Page) -> Reply:
    lines, options = [], []
    for game in shown.games:
        kind = kind_name(lang, Kind(game.kind if game.kind in tuple(Kind) else Kind.RANDOM))
        facts = [f"{game.score}/104", kind]
        options.append(
            SelectOption(label=f"{game.number}. " + " · ".join(facts), value=str(game.id))
        )
        if game.accuracy is not None:
            facts.append(lang.say("accuracy {number}", number=game.accuracy))
        lines.append(f"**{game.number}.** <t:{game.ended_at}:d> · " + " · ".join(facts))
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


async def game(lang: Language, number: int, shown: Board) -> Reply:
    lines = [
        f"{which_game(lang, number, shown.kind)} · {shown.frame.table.score}/104",
        how_it_ended(lang, shown.state),
        deal_code(lang, shown.code),
    ]
    rows: list[Item] = []
    if shown.code:
        review = button(lang.say("Review"), Review(shown.game_id), ButtonStyle.primary)
        replay = button(lang.say("Replay"), Replay(shown.game_id, Line.OWN))
        export = button(lang.say("Export"), Export(shown.game_id))
        rows = [
            row(review, replay, export),
            row(button(lang.say("Play again"), Chosen(shown.code))),
        ]
    elif why_secret := shown.policy.why_secret:
        lines.append(tell(lang, why_secret))
    return await with_table(text(*lines), shown.frame, rows, as_text=shown.is_text)
