"""The review, hindsight and the replay."""

import asyncio

from discord import ButtonStyle

from bot.chat.custom_ids import Hindsight, Line, Replay, Retry, button
from bot.chat.responses import Item, Reply, picture, row, text
from bot.play.board import deck_of
from bot.play.coach import InHindsight, Reviewed
from oddeven.moves import FLIP, REDEAL, Move
from oddeven.review import Mistake
from oddeven.solver import Result
from oddeven.table import Table
from render.board import draw_table
from render.charts import prospects_chart
from render.frame import Frame
from render.language import Language
from render.words import alt_text
from storage.games import State, StoredGame

_VERDICTS = {
    Result.WINNABLE: "**This deal could be won.**",
    Result.LOST: "**This deal could not be won:** every line of play has been ruled out.",
    Result.UNKNOWN: "**The solver found no win,** but it couldn't prove that there is none.",
}


async def review(lang: Language, reviewed: Reviewed) -> Reply:
    stored, found = reviewed.stored, reviewed.review
    items = [
        text(
            f"## Review · {stored.game.table.score}/104",
            "Your chance to win with good play from there on, by what you had seen at the time.",
        )
    ]
    files = {}
    points = [(prospect.move_count, prospect.chance) for prospect in found.prospects]
    sampled = points[:: len(points) // 8 + 1]
    described = "Chance to win: " + ", ".join(f"{odds:.0%} at move {at}" for at, odds in sampled)
    if stored.preferences.text_board:
        items.append(text(described))
    else:
        marks = [mistake.move_count for mistake in found.mistakes]
        files["prospects.png"] = await asyncio.to_thread(prospects_chart, points, marks)
        items.append(picture("prospects.png", described))
    for number, mistake in enumerate(found.mistakes, start=1):
        table = stored.game.up_to(mistake.move_count).table
        items.append(text(f"**{number}.** {_told(mistake, table)}"))
        await _add_position(items, files, stored, mistake.move_count, mistake.better)
    if not found.mistakes:
        items.append(text("No decision of yours was clearly costly."))
    items.append(
        row(
            button("Hindsight", Hindsight(stored.id)),
            button("Replay", Replay(stored.id, Line.OWN)),
        )
    )
    return Reply(items, files)


async def hindsight(lang: Language, seen: InHindsight) -> Reply:
    stored, found = seen.stored, seen.found
    items = [text("## Hindsight", "-# With every card face up.", _VERDICTS[found.result])]
    files: dict[str, bytes] = {}
    if stored.state is State.WON:
        items.append(text("And you won it."))
    elif found.last_winnable is not None:
        where = f"after move {found.last_winnable}" if found.last_winnable else "at the deal"
        items.append(text(f"The last position from which a win was found is this one, {where}."))
        await _add_position(items, files, stored, found.last_winnable, None)
    if found.line:
        items.append(row(button("Replay a win", Replay(stored.id, Line.WINNING))))
    return Reply(items, files)


def replay(lang: Language, animation: bytes, title: str) -> Reply:
    shown = picture("replay.gif", f"{title}, animated move by move.")
    return Reply([text(f"**{title}**"), shown], {"replay.gif": animation})


async def _add_position(
    items: list[Item], files: dict[str, bytes], stored: StoredGame, moves: int, best: Move | None
) -> None:
    frame = Frame(stored.game.up_to(moves).table, deck_of(stored.preferences), hint=best)
    # Always a picture, with its alt text: three text boards would overflow the message.
    name = f"move-{moves}.png"
    files[name], description = await asyncio.to_thread(draw_table, frame), alt_text(frame)
    retry = Retry(stored.id, stored.revision, moves)
    items += [
        picture(name, description),
        row(button("Retry from here", retry, ButtonStyle.primary)),
    ]


def _told(mistake: Mistake, table: Table) -> str:
    turns = {FLIP: "flipped", REDEAL: "redealt"}
    did = turns.get(mistake.played) or f"played {table.card_for(mistake.played)}"
    return (
        f"At move {mistake.move_count + 1} you {did}, and your chance fell from "
        f"{mistake.chance_before:.0%} to {mistake.chance_after:.0%}.\n**Coach:** {mistake.why}"
    )
