"""A player's statistics."""

import asyncio

import discord
from discord import Interaction
from discord.app_commands import describe, locale_str

from bot.account import Stats, stats
from bot.account.stats import Scores, Statistics
from bot.chat.commands import solitaire
from bot.chat.game_words import kind_name
from bot.chat.interactions import Context, handle, serve
from bot.chat.markup import player_name
from bot.chat.replies import Reply, picture, text
from oddeven.cards import DEAL_SIZE
from render.charts import score_chart
from render.form_chart import form_chart
from render.language import Language
from storage.games import Kind

TAUGHT_WINS, COACH_WINS = 0.76, 0.99
"""The win rates that docs/strategy.md and docs/coach.md report."""


@solitaire.command(name="stats", description=locale_str("See a player's record"))
@describe(member=locale_str("Yourself, if you leave it out"))
async def _stats_command(interaction: Interaction, member: discord.User | None = None) -> None:
    player = member or interaction.user
    await serve(interaction, Stats(player.id, player.display_name))


@handle.register
async def _stats(request: Stats, context: Context) -> Reply:
    record = await stats.of_player(context.app, context.visit, request.user_id)
    return await statistics(context.lang, record, request.name)


async def statistics(lang: Language, record: Statistics, player: str) -> Reply:
    summary = text(
        "## " + lang.say("Statistics") + " · " + player_name(lang, player),
        lang.say("**All games:** {figures}", figures=_figures(lang, record.overall)),
        *(
            lang.say(
                "- {item}: {figures}",
                item=kind_name(lang, kind),
                figures=_figures(lang, record.by_kind[kind]),
            )
            for kind in Kind
            if kind in record.by_kind
        ),
    )
    # A text of its own, or markdown would run it into the list above.
    others = text(
        "-# " + lang.say("Help is an undo, a hint, or cards that you may have known."),
        *map(lang.tell, record.lines),
        lang.say("**Resets:** {number}", number=record.resets),
    )
    if not (charted := record.overall).played:
        return Reply([summary, others])
    caption = lang.plural("Scores of {count} game.", "Scores of {count} games.", charted.played)
    span = lang.say(
        "They run from {lowest} to {highest}.", lowest=min(charted.games), highest=charted.best
    )
    chart = await asyncio.to_thread(score_chart, charted.games, lang=lang)
    items = [summary, others, picture("scores.png", f"{caption} {span}"), text(f"-# {caption}")]
    files = {"scores.png": chart}
    if len(scores := record.recent_scores) > 1:
        form = lang.say(
            "Recent form, with or without help: won {wins} of the last {played}. The three steps "
            "win {taught} of random deals, and the coach {coach}.",
            wins=scores.count(DEAL_SIZE),
            played=len(scores),
            taught=TAUGHT_WINS,
            coach=COACH_WINS,
        )
        files["form.png"] = await asyncio.to_thread(
            form_chart, scores, TAUGHT_WINS, COACH_WINS, lang
        )
        items += [picture("form.png", form), text(f"-# {form}")]
    return Reply(items, files)


def _figures(lang: Language, scores: Scores) -> str:
    if not scores.played:
        return lang.say("played 0")
    return lang.say(
        "played {played} · won {won} · without help {unaided} ({share}) · mean {mean} · "
        "best {best}",
        played=scores.played,
        won=scores.won,
        unaided=scores.won_unaided,
        share=scores.won_unaided / scores.played,
        mean=lang.number(scores.mean, 1),
        best=scores.best,
    )
