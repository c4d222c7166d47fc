"""A player's statistics."""

import asyncio

from bot.chat.messages.markup import player_name
from bot.chat.responses import Reply, picture, text
from bot.stats import Scores, Statistics
from render.charts import score_chart
from render.language import Language
from storage.games import Kind


async def statistics(lang: Language, record: Statistics, player: str) -> Reply:
    names = {
        Kind.RANDOM: lang.say_as("deal", "Random"),
        Kind.EASY: lang.say_as("deal", "Easy"),
        Kind.NORMAL: lang.say_as("deal", "Normal"),
        Kind.HARD: lang.say_as("deal", "Hard"),
        Kind.DAILY: lang.say("Daily"),
    }
    summary = text(
        f"## {lang.say('Statistics')} · {player_name(lang, player)}",
        lang.say("**Unaided:** {figures}", figures=_figures(lang, record.unaided)),
        *(
            f"- {names[grade]}: {_figures(lang, scores)}"
            for grade, scores in record.by_grade.items()
            if scores.played
        ),
    )
    # A text of its own, or markdown would run it into the list above.
    others = text(
        lang.say(
            "**With undo, hints or a chosen deal:** {figures}", figures=_figures(lang, record.apart)
        ),
        lang.say(
            "**Daily streak here:** {length} · longest {longest}",
            length=record.streak,
            longest=record.longest_streak,
        ),
        lang.say("**Resets:** {number}", number=record.resets),
    )
    charted = record.unaided if record.unaided.played else record.apart
    if not charted.played:
        return Reply([summary, others])
    if charted is record.unaided:
        caption = lang.plural(
            "Scores of {count} unaided game.", "Scores of {count} unaided games.", charted.played
        )
    else:
        caption = lang.plural(
            "Scores of {count} aided game.", "Scores of {count} aided games.", charted.played
        )
    span = lang.say(
        "They run from {lowest} to {highest}.", lowest=min(charted.games), highest=charted.best
    )
    chart = await asyncio.to_thread(score_chart, charted.games, lang=lang)
    items = [summary, others, picture("scores.png", f"{caption} {span}"), text(f"-# {caption}")]
    return Reply(items, {"scores.png": chart})


def _figures(lang: Language, scores: Scores) -> str:
    if not scores.played:
        return lang.say("played 0")
    return lang.say(
        "played {played} · won {won} ({share}) · mean {mean} · best {best}",
        played=scores.played,
        won=scores.won,
        share=scores.won / scores.played,
        mean=lang.number(scores.mean, 1),
        best=scores.best,
    )
