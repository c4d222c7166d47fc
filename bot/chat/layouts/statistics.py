"""A player's statistics."""

import asyncio

from bot.chat.layouts.parts import counted, picture, player_name, text
from bot.chat.replies import Reply
from bot.stats import Scores, Statistics
from render.charts import score_chart


async def statistics(record: Statistics, player: str) -> Reply:
    grades = [
        f"- {grade.capitalize()}: {_figures(scores)}"
        for grade, scores in record.by_grade.items()
        if scores.played
    ]
    summary = text(
        f"## Statistics · {player_name(player)}",
        f"**Unaided:** {_figures(record.unaided)}",
        *grades,
    )
    # A text of its own, or markdown would run it into the list above.
    others = text(
        f"**With undo, hints or a chosen deal:** {_figures(record.apart)}",
        f"**Daily streak here:** {record.streak} · longest {record.longest_streak}",
        f"**Resets:** {record.resets:,}",
    )
    charted, which = record.unaided, "unaided"
    if not charted.played:
        charted, which = record.apart, "aided"
    if not charted.played:
        return Reply([summary, others])
    chart = await asyncio.to_thread(score_chart, charted.games)
    caption = f"Scores of {counted(charted.played, f'{which} game')}"
    described = f"{caption}, from {min(charted.games)} to {charted.best}."
    items = [summary, others, picture("scores.png", described), text(f"-# {caption}.")]
    return Reply(items, {"scores.png": chart})


def _figures(scores: Scores) -> str:
    if not scores.played:
        return "played 0"
    return (
        f"played {scores.played:,} · won {scores.won:,} ({scores.won / scores.played:.0%}) · "
        f"mean {scores.mean:.1f} · best {scores.best}"
    )
