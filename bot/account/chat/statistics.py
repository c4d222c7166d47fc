"""A player's statistics."""

import asyncio

import discord
from discord import Interaction
from discord.app_commands import describe, locale_str

from bot.account import Stats, stats
from bot.account.stats import Scores, Statistics
from bot.chat.commands import solitaire
from bot.chat.interactions import Context, handle, serve
from bot.chat.markup import player_name
from bot.chat.replies import Reply, picture, text
from oddeven.cards import DEAL_SIZE
from render.charts import score_chart
from render.form_chart import form_chart
from render.language import Language
from storage.games import Kind

TAUGHT_WINS, COACH_WINS = 0.77, 0.99
"""As docs/strategy.md and docs/coach.md have them."""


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
    names = {
        Kind.RANDOM: lang.say_as("deal", "Random"),
        Kind.EASY: lang.say_as("deal", "Easy"),
        Kind.NORMAL: lang.say_as("deal", "Normal"),
        Kind.HARD: lang.say_as("deal", "Hard"),
        Kind.DAILY: lang.say("Daily"),
    }
    summary = text(
        "## " + lang.say("Statistics") + " · " + player_name(lang, player),
        lang.say("**Unaided:** {figures}", figures=_figures(lang, record.unaided)),
        *(
            lang.say("- {item}: {figures}", item=names[grade], figures=_figures(lang, scores))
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
        *_progress(lang, record),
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


def _progress(lang: Language, record: Statistics) -> list[str]:
    lines = [
        lang.say("**Forgiven days in hand:** {number}", number=record.forgiven_days),
        "-# " + lang.say("Seven days in a row earn one, up to two. Each covers a missed day."),
    ]
    if record.puzzle_rating is not None:
        lines.append(lang.say("**Puzzle rating:** {rating}", rating=str(record.puzzle_rating)))
    races, wins = record.races
    if races:
        lines.append(lang.say("**Races:** {races} · won {wins}", races=races, wins=wins))
    if record.commonest_mistake:
        mistake = record.commonest_mistake.phrase
        lines.append(lang.say("**Commonest mistake in reviews:** {mistake}", mistake=mistake))
    return lines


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
