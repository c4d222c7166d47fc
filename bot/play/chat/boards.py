"""The board: a line of figures, the news, the table, and buttons that keep their places."""

from functools import partial

from discord import ButtonStyle

from bot.chat import notices, tables
from bot.chat.markup import player_name, tell, time_until
from bot.chat.replies import Item, Reply, button, row
from bot.coach import ShowReview
from bot.core.admission import RETRY_GRANTED
from bot.core.tables import Aid
from bot.daily import DayStandings
from bot.play import Act, Again, Export, GiveUp, More, Play, Share
from bot.play.board import Board, DailyResult
from bot.practice import Learn
from oddeven.grading import what_it_asks
from oddeven.moves import FLIP, REDEAL
from oddeven.three_steps import RULE, THREE_STEPS
from oddeven.wording import Phrase
from render.language import Language
from storage.games import FINISHED, Kind, State

_KIND_NAMES = {
    Kind.RANDOM: Phrase("Random deal"),
    Kind.EASY: Phrase("Easy deal"),
    Kind.NORMAL: Phrase("Normal deal"),
    Kind.HARD: Phrase("Hard deal"),
    Kind.DAILY: Phrase("Daily"),
    Kind.CHOSEN: Phrase("Chosen deal"),
    Kind.RETRY: Phrase("Retry, unranked"),
}


async def board(shown: Board, player: str | None) -> Reply:
    """`player` is named on a board that others can see."""
    lang = shown.view.frame.language
    if shown.state is State.PLAYING:
        lines = [tables.steady_news(shown.view), *_guidance(lang, shown)]
        rows = _playing_buttons(lang, shown)
    else:
        lines, rows = [tables.news(shown.view), *_ending(lang, shown)], _ended_buttons(lang, shown)
    heading = [_figures(lang, shown, player), _target(lang, shown), *lines]
    return await tables.with_table(heading, shown.view, rows)


def course_button(lang: Language) -> Item:
    return button(lang.say("Learn in 2 minutes"), Learn())


def second_course_button(lang: Language) -> Item:
    return button(lang.say("Learn steps 2 and 3"), Learn(course=1))


def three_steps(lang: Language) -> list[str]:
    return [
        lang.say("**Step {number}.** {step}", number=number, step=step)
        for number, step in enumerate(THREE_STEPS, start=1)
    ]


def how_it_ended(lang: Language, shown: Board) -> str:
    match shown.state:
        case State.WON:
            return lang.say("**You won!** All 104 cards are up.")
        case State.LOST:
            return lang.say("**Lost:** no play, flip or redeal is left.")
        case State.RESIGNED:
            return lang.say("**Resigned.** It counts as a loss.")
        case State.RESET if shown.result and not shown.result.ended_late:
            return lang.say(
                "**An admin ended this attempt,** at its score so far. It is spent, and doesn't "
                "keep your streak going."
            )
        case State.WAITING:
            return lang.say("This game has been put by for a daily.")
        case State.RESET:
            return lang.say("**An admin reset this game.** It counts as no loss.")
        case State.UNPLAYED:
            return lang.say("This game was replaced before its first move.")
    return ""


def which_game(lang: Language, number: int, kind: Kind) -> str:
    return lang.say("**Game {number}**", number=number) + f" · {kind_name(lang, kind)}"


def kind_name(lang: Language, kind: Kind) -> str:
    return lang.tell(_KIND_NAMES[kind])


def grade_of_daily(lang: Language, level: int | None, par: int | None) -> list[str]:
    """Nothing for a daily that an earlier release dealt."""
    if level is None:
        return []
    # Translators: par is the number of cards that the three steps turn to win this deal.
    return [lang.say("Par {number}", number=par), lang.say("Difficulty {level}/7", level=level)]


def deal_code(lang: Language, code: str | None) -> str:
    return "-# " + lang.say("Deal code `{code}`", code=code) if code else ""


def _figures(lang: Language, shown: Board, player: str | None) -> str:
    table = shown.table
    parts = [
        f"**{table.score}/104**",
        lang.say("Stock {number}", number=table.stock_size),
        lang.say("Pass {number}", number=table.pass_number),
    ]
    if daily := shown.daily:
        day = lang.date(daily.day, "MMMd")
        if shown.counts_for_rank:
            parts.append(lang.say("Daily, {day}", day=day))
        else:
            parts.append(lang.say("Daily, {day}, unranked", day=day))
        if shown.policy.is_competing:
            parts.append(lang.say("closes {when}", when=time_until(daily.closes_at)))
    elif shown.kind is not Kind.RANDOM:
        parts.append(kind_name(lang, shown.kind))
    if player is not None:
        parts.append(player_name(lang, player))
    return " · ".join(parts)


def _target(lang: Language, shown: Board) -> str:
    """The line that says what a daily's winners are ranked by."""
    if shown.daily is None:
        return ""
    turned = lang.say("Turned {number}", number=shown.turned)
    level = shown.daily.level
    figures = "-# " + " · ".join([turned, *grade_of_daily(lang, level, shown.daily.par)])
    return f"{figures}\n-# {lang.tell(what_it_asks(level))}" if level else figures


def _guidance(lang: Language, shown: Board) -> list[str]:
    if shown.is_dead:
        dead = lang.say(
            "**This game can no longer be won,** going by the cards that you have seen. **Play it "
            "out** ends it as a loss, at the best score that the bot can find."
        )
        if shown.policy.is_competing:
            return [dead, "-# " + lang.say("That counts for your streak.")]
        return [dead, "-# " + lang.say("Resigning counts as a loss, and going back as an undo.")]
    if finish := shown.view.finish:
        if REDEAL in finish:
            return [lang.say("**Finish** redeals, plays the rest and wins.")]
        return [lang.say("**Finish** plays the rest and wins.")]
    if shown.policy.cards_are_public:
        return ["-# " + lang.say("This daily has closed, so further moves change no rank.")]
    if not shown.is_guided:
        return []
    how = lang.say(
        "After each press the bot plays on to your next choice. A dashed slot is free: its card "
        "can go up to make room."
    )
    return [f"-# {how}", "-# " + tell(lang, RULE)]


def _ending(lang: Language, shown: Board) -> list[str]:
    standing = _standing(lang, shown, shown.result) if shown.result else []
    return [how_it_ended(lang, shown), *standing, deal_code(lang, shown.code)]


def _standing(lang: Language, shown: Board, result: DailyResult) -> list[str]:
    own = next((line for line in result.listing.own if line.rank), None)
    lines = [lang.say("The daily closed before this game ended.")] if result.ended_late else []
    if own and shown.daily and not shown.daily.is_retry:
        facts = {"rank": own.rank, "players": result.listing.ranked}
        if result.ended_late:
            lines.append(
                lang.say(
                    "It ranked **{rank}** of {players}, at the {score}/104 that you had then.",
                    score=own.points,
                    **facts,
                )
            )
        elif shown.policy.is_competing:
            lines.append(lang.say("Rank **{rank}** of {players} so far.", **facts))
        else:
            lines.append(lang.say("Final rank **{rank}** of {players}.", **facts))
    if result.retry_waits:
        lines.append(tell(lang, RETRY_GRANTED))
    return lines


def _playing_buttons(lang: Language, shown: Board) -> list[Item]:
    view, policy = shown.view, shown.policy
    act, finish = partial(Act, shown.game_id, shown.revision), ""
    if view.finish and policy.is_competing:
        turned = shown.turned + view.finish.count(FLIP)
        finish = lang.say("Finish at {number} turned", number=turned)
    rows = [
        tables.choice_row(view, act, finish),
        row(
            button(lang.say("Undo"), act(Aid.UNDO), enabled=policy.can_undo),
            button(lang.say("Hint"), act(Aid.HINT), enabled=not policy.is_competing),
            button(lang.say("More"), More(shown.game_id)),
        ),
        *tables.hand_rows(view, act),
    ]
    play_out = button(lang.say("Play it out"), act(Aid.PLAY_IT_OUT), ButtonStyle.success)
    if shown.is_dead:
        ways_on = [row(play_out, button(lang.say("Play on"), act(Aid.PLAY_ON)))]
        if policy.can_undo:
            review = button(lang.say("Resign and review"), GiveUp(shown.game_id, shown.revision))
            ways_on.append(row(_last_chance_button(lang, shown), review))
        rows[2:2] = ways_on
    elif shown.can_play_out:
        rows.insert(2, row(play_out))
    elif shown.course is not None:
        rows.append(row(course_button(lang)))
    return rows


def _last_chance_button(lang: Language, shown: Board) -> Item:
    back = Act(shown.game_id, shown.revision, Aid.LAST_CHANCE)
    return button(lang.say("Back to last chance"), back)


def _ended_buttons(lang: Language, shown: Board) -> list[Item]:
    game_id = shown.game_id
    first: list[Item] = [button(lang.say("New game"), Again(game_id), ButtonStyle.primary)]
    if shown.result and shown.result.has_other_game:
        first = [button(lang.say("Back to your other game"), Play(), ButtonStyle.primary)]
    second: list[Item] = [button(lang.say("More"), More(game_id))]
    if shown.state in FINISHED:
        first.append(button(lang.say("Review"), ShowReview(game_id)))
        if not shown.policy.why_secret:
            second.insert(0, button(lang.say("Export"), Export(game_id)))
        if shown.daily:
            standings = button(lang.say("Leaderboard"), DayStandings(shown.daily.daily_id))
            second.insert(0, standings)
        first.append(button(lang.say("Share"), Share(game_id)))
    rows = [row(*first), row(*second)]
    if shown.policy.can_undo:
        undo = button(lang.say("Undo"), Act(game_id, shown.revision, Aid.UNDO))
        rows.insert(1, row(_last_chance_button(lang, shown), undo))
    if shown.course is not None:
        rows.append(row(second_course_button(lang)))
    if shown.result and shown.result.retry_waits:
        rows.append(row(notices.retry_button(lang)))
    return rows
