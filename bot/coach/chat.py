"""The review, hindsight and the replay. They show only tables that the player saw."""

import asyncio
from collections.abc import Callable
from functools import partial

from discord import ButtonStyle
from discord.app_commands import locale_str

from bot.chat.commands import solitaire
from bot.chat.game_words import which_game
from bot.chat.interactions import Context, handle
from bot.chat.markup import tell
from bot.chat.replies import Item, Reply, button, picture, row, text
from bot.chat.responses import ProgressBar
from bot.coach import Line, Replay, ShowHindsight, ShowReview, looking_back
from bot.coach.looking_back import InHindsight, Reviewed
from bot.core.tables import deck_of
from bot.play import Retry
from oddeven.game import Game
from oddeven.moves import REDEAL, Move
from oddeven.review import Findings, Mistake
from oddeven.solver import Result
from oddeven.table import Status, Table
from oddeven.three_steps import steps_take
from oddeven.wording import Phrase
from oddeven.wording.moments import name_of_press, name_of_table
from render.board import draw_table
from render.charts import prospects_chart
from render.frame import Frame
from render.language import Language
from render.words import alt_text
from storage.games import State, StoredGame
from storage.players import Preferences

_POINTS_IN_WORDS = 7
_MOST_FALLS = 10
"""Far more than a game has, and few enough for one message."""


solitaire.offer(
    "review",
    locale_str("Have the coach go through your latest finished game"),
    ShowReview(),
)


@handle.register
async def _review(request: ShowReview, context: Context) -> Reply:
    progress = ProgressBar(context.responder, context.lang.say("Reviewing your game…"))
    reviewed = await looking_back.review(
        context.app, context.visit, request.game_id or None, progress
    )
    return await review(context.lang, reviewed)


@handle.register
async def _hindsight(request: ShowHindsight, context: Context) -> Reply:
    progress = ProgressBar(context.responder, context.lang.say("Looking with every card face up…"))
    seen = await looking_back.look_back(context.app, context.visit, request.game_id, progress)
    return await hindsight(context.lang, seen)


@handle.register
async def _replay(request: Replay, context: Context) -> Reply:
    lang, winning = context.lang, request.line is Line.WINNING
    progress = ProgressBar(context.responder, lang.say("Filming…"))
    film = await looking_back.replay(
        context.app, context.visit, request.game_id, winning, lang, progress
    )
    title = lang.say("A line that wins this deal") if winning else lang.say("Your game")
    return replay_message(lang, film, title)


async def review(lang: Language, reviewed: Reviewed) -> Reply:
    stored = reviewed.stored
    which, retry = which_game(lang, stored.number, stored.kind), partial(_retry_row, lang, stored)
    if reviewed.is_older:
        which += " · " + lang.say("This is your last finished game, and not your current one.")
    if reviewed.why_secret:
        told = await findings_of(lang, which, reviewed.findings, stored.preferences)
        later = Phrase("Hindsight, replays and retries come then.")
        last = text("-# " + tell(lang, reviewed.why_secret, later))
        return Reply([*told.items, *_parting(lang, reviewed), last], told.files)
    told = await findings_of(lang, which, reviewed.findings, stored.preferences, retry)
    further = row(
        button(lang.say("Hindsight"), ShowHindsight(stored.id)),
        button(lang.say("Replay"), Replay(stored.id, Line.OWN)),
    )
    return Reply([*told.items, *_parting(lang, reviewed), further], told.files)


def _parting(lang: Language, reviewed: Reviewed) -> list[Item]:
    if not (parting := reviewed.parting):
        return []
    where = lang.say(
        "**You first parted from the day's winner** here ({table}). "
        "You: {own}. The winner: {other}.",
        table=name_of_table(parting.table),
        own=name_of_press(parting.table, parting.own),
        other=name_of_press(parting.table, parting.other),
    )
    return [text(where)]


async def findings_of(
    lang: Language,
    which: str,
    found: Findings,
    preferences: Preferences,
    row_under: Callable[[int], Item] | None = None,
) -> Reply:
    """The review of any game. `row_under` gives the buttons for a table, by its move count."""
    game = found.game
    items = [
        text(
            "## " + lang.say("Review · {score}/104", score=game.table.score),
            f"-# {which}",
            lang.tell(found.verdict),
            lang.say(
                "**Accuracy {accuracy}** out of 100, for your decisions and not your luck.",
                accuracy=found.accuracy,
            ),
        )
    ]
    files = {}
    described = _chances_in_words(lang, game, found)
    if preferences.text_board:
        items.append(text(described))
    else:
        points = [(prospect.move_count, prospect.chance) for prospect in found.prospects]
        marks = [mistake.move_count for mistake in found.mistakes]
        files["prospects.png"] = await asyncio.to_thread(prospects_chart, points, marks, lang)
        items.append(picture("prospects.png", described))
    if falls := _other_falls(lang, found):
        items.append(text(*falls))
    for number, mistake in enumerate(found.mistakes, start=1):
        table = game.up_to(mistake.move_count).table
        shown = await _position(lang, table, preferences, mistake.better, number)
        items += text(f"**{number}.** {_told(lang, game, mistake)}"), *shown.items
        if row_under:
            items.append(row_under(mistake.move_count))
        files |= shown.files
    if not found.mistakes:
        items.append(text(lang.say("No one decision of yours was clearly costly.")))
    return Reply(items, files)


async def hindsight(lang: Language, seen: InHindsight) -> Reply:
    stored, found = seen.stored, seen.found
    heading = "## " + lang.say("Hindsight"), "-# " + lang.say("With every card face up.")
    items: list[Item] = [text(*heading, _could_be_won(lang, found.result))]
    files: dict[str, bytes] = {}
    if stored.state is State.WON:
        items.append(text(lang.say("And you won it.")))
    elif (count := found.last_winnable) is not None:
        game, move = stored.game, found.line[count]
        if found.later_undecided:
            claim = lang.say("A win was found from this table. A later one is undecided.")
        else:
            claim = lang.say("This is the last table from which you could have won.")
        pressed, advice = game.last_shown(count), _winning_move(lang, game, count, move)
        items.append(text(f"**{_moment(lang, game, pressed)}**", claim, advice))
        table, marked = game.up_to(pressed).table, move if pressed == count else None
        shown = await _position(lang, table, stored.preferences, marked, 1)
        items += *shown.items, _retry_row(lang, stored, pressed)
        files |= shown.files
    if found.line:
        items.append(row(button(lang.say("Replay a win"), Replay(stored.id, Line.WINNING))))
    return Reply(items, files)


def replay_message(lang: Language, animation: bytes, title: str) -> Reply:
    shown = picture("replay.gif", lang.say("{title}, animated move by move.", title=title))
    return Reply([text(f"**{title}**"), shown], {"replay.gif": animation})


async def _position(
    lang: Language, table: Table, preferences: Preferences, marked: Move | None, number: int
) -> Reply:
    """Shows a table with a move marked."""
    frame = Frame(table, deck_of(preferences), hint=marked, language=lang)
    # Always a picture, with its alt text: three text boards would overflow the message.
    name, drawn = f"table-{number}.png", await asyncio.to_thread(draw_table, frame)
    return Reply([picture(name, alt_text(frame))], {name: drawn})


def _retry_row(lang: Language, stored: StoredGame, move_count: int) -> Item:
    retry = Retry(stored.id, stored.revision, move_count)
    return row(button(lang.say("Retry from here"), retry, ButtonStyle.primary))


def _moment(lang: Language, game: Game, move_count: int) -> str:
    return lang.tell(name_of_table(game.up_to(move_count).table))


def _chances_in_words(lang: Language, game: Game, found: Findings) -> str:
    """Samples the chart at tables that the player saw."""
    seen = [
        (_moment(lang, game, each.move_count), each.chance)
        for each in found.prospects
        if game.last_shown(each.move_count) == each.move_count < len(game.moves)
    ]
    chances = dict(seen[:: len(seen) // _POINTS_IN_WORDS + 1])
    endings = {Status.WON: lang.say_as("ending", "Won"), Status.LOST: lang.say_as("ending", "Lost")}
    if found.final_chance is not None:
        chances[endings.get(found.status) or lang.say("At the end")] = found.final_chance
    title = lang.say("Your chance to win with good play, by what you had seen:")
    lines = [
        lang.say("- {item}: {figures}", item=when, figures=odds) for when, odds in chances.items()
    ]
    return "\n".join((title, *lines))


def _other_falls(lang: Language, found: Findings) -> list[str]:
    """Tells the falls that neither the opening sentence nor a numbered mistake accounts for."""
    numbered = {(mistake.move_count, mistake.move_count + 1) for mistake in found.mistakes}
    return [
        "- " + lang.tell(found.explain(fall))
        for fall in found.falls
        if fall != found.deciding_fall
        and (fall.start.move_count, fall.end.move_count) not in numbered
    ][:_MOST_FALLS]


def _told(lang: Language, game: Game, mistake: Mistake) -> str:
    fell = lang.say(
        "Your chance fell from {before} to {after}.",
        before=mistake.chance_before,
        after=mistake.chance_after,
    )
    advice = lang.say("**Coach:** {advice}", advice=" ".join(map(lang.tell, mistake.reasons)))
    moment, deed = _moment(lang, game, mistake.move_count), _deed(lang, game, mistake.move_count)
    table, move = game.up_to(mistake.move_count).table, game.moves[mistake.move_count]
    if table.waste and steps_take(table) == move.is_play != mistake.better.is_play:
        advice += " " + lang.say("You followed the three steps, but this table is an exception.")
    return f"**{moment}** · {deed} {fell}\n{advice}"


def _deed(lang: Language, game: Game, move_count: int) -> str:
    table, move = game.up_to(move_count).table, game.moves[move_count]
    if move == REDEAL:
        return lang.say("You redealt.")
    if not (top := table.waste_top):
        return lang.say("You played {card}.", card=table.card_for(move))
    if move.is_play:
        return lang.say("You took {card}.", card=top)
    return lang.say("You left {card}.", card=top)


def _winning_move(lang: Language, game: Game, move_count: int, move: Move) -> str:
    table = game.up_to(move_count).table
    top, card = table.waste_top, table.card_for(move)
    made = game.moves[move_count : move_count + 1]
    if move == REDEAL:
        advice = lang.say("The winning move was to redeal.")
    elif card and (not top or any(each.is_play for each in made)):
        advice = lang.say("The winning move was to play {card}.", card=card)
    elif card:
        advice = lang.say("The winning move was to take {card}.", card=top)
    elif top:
        advice = lang.say("The winning move was to leave {card}.", card=top)
    else:
        advice = lang.say("The winning move was to flip.")
    if game.last_shown(move_count) == move_count:
        return advice
    unasked = lang.say(
        "That win needed a move by hand where the bot played on ({table}).",
        table=name_of_table(table),
    )
    return f"{unasked} {advice}"


def _could_be_won(lang: Language, result: Result) -> str:
    if result is Result.WINNABLE:
        return lang.say("**This deal could be won.**")
    if result is Result.LOST:
        return lang.say("**This deal could not be won:** every line of play has been ruled out.")
    return lang.say("**The solver found no win,** but it couldn't prove that there is none.")
