"""A race's one public message, and what each racer sees in private."""

import asyncio
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.chat import tables
from bot.chat.markup import MEDALS, player_name, tell, time_until
from bot.chat.replies import Button, Placement, Reply, button, mentioning, picture, row, text
from bot.core.facts import Member
from bot.race import EndRace, Go, Missed, RacePress, RaceStandings, Rematch
from bot.race.running import MissedPage, RaceBoard, RaceResult
from bot.race.standings import Racer, RaceView
from oddeven.choices import Choice
from oddeven.practice.racing import GRADES, Run
from oddeven.wording import Phrase
from render.language import Language, language_for
from render.race_track import Lane, draw_track, drawable

_LISTED = 10
_RULES = Phrase(
    "Five puzzles, the same for everyone, and five minutes from your own **Go**. A losing choice "
    "forfeits the puzzle. Most solved wins, then fastest. One run each, and all here see how it "
    "goes."
)


async def public(view: RaceView) -> Reply:
    """The public message shows no card. Its text has the names, in whatever script."""
    race, lang = view.race, language_for(view.race.language)
    title = "## ⚔️ " + lang.say("Duel") if race.is_duel else "## 🏁 " + lang.say("Race")
    if race.has_ended:
        lines = [_outcome(lang, view)]
        buttons = [button(lang.say("Rematch"), Rematch(race.id), ButtonStyle.primary)]
        if view.racers:
            buttons.append(answers_button(lang, race.id))
    else:
        lines = [tell(lang, _RULES), _still_to_come(lang, view)]
        buttons = [
            button(lang.say("Go"), Go(race.id), ButtonStyle.success),
            button(lang.say("Standings"), RaceStandings(race.id)),
        ]
        if view.can_be_ended and view.racers:
            buttons.append(_end_button(lang, view))
    items, files = [text(title, *lines), row(*buttons)], {}  # Go stays put as the picture grows
    if view.racers:
        lanes = [_lane(lang, racer) for racer in view.racers]
        has_podium = race.has_ended and bool(view.winners)
        files["race.png"] = await asyncio.to_thread(draw_track, lanes, len(GRADES), has_podium)
        description = lang.say("A lane for each racer, with the puzzles that they have solved.")
        items += [picture("race.png", description, lambda: ""), text(*listing(lang, view))]
    rivals = [user_id for user_id in view.awaited if user_id != view.opener]
    return Reply(items, files, Placement.PUBLIC, mentioning(users=rivals))


def challenge(lang: Language, opener: str, rival: int) -> str:
    words = Phrase("{member}, **{name}** challenges you to a duel of five puzzles.")
    return tell(lang, words(member=Member(rival), name=player_name(lang, opener)))


def ready(lang: Language, race_id: int, *, with_rules: bool = False) -> Reply:
    note = lang.say("The puzzles are ready. Your five minutes start when you press **Go**.")
    go = row(button(lang.say("Go"), Go(race_id), ButtonStyle.success))
    return Reply([text(tell(lang, _RULES) if with_rules else note), go])


def already_open(lang: Language, view: RaceView, user_id: int) -> Reply:
    """Points to the duel or the rematch that somebody has asked for again."""
    buttons = [button(lang.say("Standings"), RaceStandings(view.race.id))]
    if user_id in view.awaited or not view.race.is_duel:
        buttons.insert(0, button(lang.say("Go"), Go(view.race.id), ButtonStyle.success))
    if view.can_be_ended and user_id == view.opener:
        buttons.append(_end_button(lang, view))
    is_open = lang.say("That race is already open. Your five minutes start when you press **Go**.")
    if view.race.is_duel and user_id not in view.awaited:
        is_open = lang.say("They have yet to run your last duel.")
    return Reply([text(is_open, _still_to_come(lang, view)), row(*buttons)])


async def private(lang: Language, shown: RaceBoard | RaceResult) -> Reply:
    reply = await _board(lang, shown) if isinstance(shown, RaceBoard) else _result(lang, shown)
    return replace(reply, placement=Placement.EDIT_IF_PRIVATE)


async def missed(lang: Language, race_id: int, page: MissedPage) -> Reply:
    if page.choice is Choice.TAKE:
        answer = lang.say("The answer here is **Take**.")
    else:
        answer = lang.say("The answer here is **Leave**.")
    title = lang.say("**Puzzle {number}**", number=page.puzzle_number)
    earlier, later = page.number - 1, page.number + 1
    buttons = row(
        button("◀", Missed(race_id, max(earlier, 0)), enabled=earlier >= 0),
        button("▶", Missed(race_id, later), ButtonStyle.primary, later < page.pages),
    )
    place = lang.say("Page {number} of {pages}.", number=later, pages=page.pages)
    miss = (
        lang.say("❌ **This is where you went wrong.** {why}", why=page.miss) if page.miss else ""
    )
    lines = [f"{title} · {place}", miss, answer]
    reply = await tables.with_table(lines, page.view, [buttons])
    return replace(reply, placement=Placement.EDIT_IF_PRIVATE)


async def _board(lang: Language, shown: RaceBoard) -> Reply:
    run = shown.run
    title = lang.say("**Puzzle {number}**", number=len(run.tries) + 1)
    clock = lang.say("time is up {when}", when=time_until(run.ends_ms // 1000))
    task = "-# " + lang.say("Win from here. Every card left is shown.")
    buttons = tables.choice_row(shown.view, partial(RacePress, shown.race_id, run.revision))
    lines = [f"{title} · {_squares(run)} · {clock}", task, tables.steady_news(shown.view)]
    return await tables.with_table(lines, shown.view, [buttons])


def _result(lang: Language, shown: RaceResult) -> Reply:
    view, run, race_id = shown.view, shown.run, shown.view.race.id
    lines = listing(lang, view)
    if run:
        own = [_line(lang, racer) for racer in view.racers if racer.run.user_id == run.user_id]
        lines = [
            tell(lang, *shown.notes),
            lang.say("Your five minutes are up.")
            if shown.is_out_of_time and not shown.notes
            else "",
            lang.say("**Your run:** {result}", result=own[0] if own else _squares(run)),
            ""
            if own
            else lang.say("It has no place, as an admin had hidden you from the results."),
            *lines,
        ]
    if not view.race.has_ended:
        secret = lang.say("The answers stay secret until the race is over.")
        buttons = [button(lang.say("Standings"), RaceStandings(race_id))]
        if view.can_be_ended and run and run.user_id == view.opener:
            buttons.append(_end_button(lang, view))
        return Reply([text(*lines, _still_to_come(lang, view), f"-# {secret}"), row(*buttons)])
    buttons = (
        []
        if view.race.daily_id
        else [button(lang.say("Rematch"), Rematch(race_id), ButtonStyle.primary)]
    )
    if view.race.encoded_puzzles and not (run and run.solved == len(GRADES)):
        buttons.append(answers_button(lang, race_id))
    return Reply([text(_outcome(lang, view), *lines), *([row(*buttons)] if buttons else [])])


def answers_button(lang: Language, race_id: int) -> Button:
    return button(lang.say("Puzzles I missed"), Missed(race_id, 0))


def _end_button(lang: Language, view: RaceView) -> Button:
    return button(lang.say("End the race"), EndRace(view.race.id))


def _still_to_come(lang: Language, view: RaceView) -> str:
    when = time_until(view.race.closes_at)
    if view.awaited:
        waiting = Phrase("Waiting for {members}. Entry closes {when}.")
        return tell(lang, waiting(members=tuple(map(Member, view.awaited)), when=when))
    return "" if view.race.is_duel else lang.say("Entry closes {when}.", when=when)


def _outcome(lang: Language, view: RaceView) -> str:
    names = tuple(player_name(lang, racer.name) for racer in view.winners)
    if len(names) == 1:
        return "🏆 " + lang.say("**{name}** wins!", name=names[0])
    return lang.say("It's a tie!") if names else lang.say("This race is over, with no winner.")


def listing(lang: Language, view: RaceView, most: int = _LISTED) -> list[str]:
    lines = [_line(lang, racer) for racer in view.racers[:most]]
    if (rest := len(view.racers) - most) > 0:
        lines.append(lang.say("and {number} more", number=rest))
    return lines


def _line(lang: Language, racer: Racer) -> str:
    place = f"`{racer.place}`"
    if not racer.is_running and racer.run.solved:
        place = MEDALS.get(racer.place, place)
    time = "🏃" if racer.is_running else _time(lang, racer.run)
    bib = "" if drawable(racer.name) else f"{_bib(racer)} "
    return f"{place} {_squares(racer.run)} {time} · {bib}{player_name(lang, racer.name)}"


def _lane(lang: Language, racer: Racer) -> Lane:
    solved = tuple(each.is_solved for each in racer.run.tries)
    time = "" if racer.is_running else _time(lang, racer.run)
    return Lane(racer.place, drawable(racer.name) or _bib(racer), solved, time)


def _bib(racer: Racer) -> str:
    """Stands in the picture for a name that can't be drawn, and beside that name in the list."""
    return f"#{racer.number}"


def _squares(run: Run) -> str:
    return "".join("❌✅"[each.is_solved] for each in run.tries).ljust(len(GRADES), "⬜")


def _time(lang: Language, run: Run) -> str:
    minutes, tenths = divmod(run.time_ms // 100, 600)
    return f"{minutes}:{lang.number(tenths / 10, 1):0>4}"
