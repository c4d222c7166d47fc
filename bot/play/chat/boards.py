"""The board: a line of figures, the news, the table, and buttons that keep their places."""

from discord import ButtonStyle

from bot.account import Turbo
from bot.chat import notices
from bot.chat.markup import player_name, tell, time_until
from bot.chat.replies import Item, Reply, button, row, text
from bot.chat.tables import card_buttons, style_of, with_table
from bot.coach import ShowReview
from bot.daily import DayStandings
from bot.play import Act, Again, Export, GiveUp, More, Share
from bot.play.board import RETRY_GRANTED, Board, DailyResult
from bot.play.moves import Aid
from bot.practice import Learn
from oddeven.moves import REDEAL, Move
from oddeven.wording import Phrase
from oddeven.wording.rule import RULE
from render import words
from render.language import Language
from storage.games import FINISHED, Kind, State

TURBO_PRESSES = 65
"""Roughly, with Skip and Finish: see bench/presses.py."""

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
    lang = shown.frame.language
    if shown.state is State.PLAYING:
        lines, rows = _guidance(lang, shown), _playing_buttons(lang, shown)
    else:
        lines, rows = _ending(lang, shown), _ended_buttons(lang, shown)
    heading = text(_figures(lang, shown, player), _target(lang, shown), _news(lang, shown), *lines)
    return await with_table(heading, shown.frame, rows, as_text=shown.is_text)


def course_button(lang: Language) -> Item:
    return button(lang.say("Learn in 3 minutes"), Learn(), ButtonStyle.success)


def turbo_button(lang: Language) -> Item:
    return button(lang.say("Switch to turbo"), Turbo())


def how_it_ended(lang: Language, state: State) -> str:
    match state:
        case State.WON:
            return lang.say("**You won!** All 104 cards are up.")
        case State.LOST:
            return lang.say("**Lost:** no play, flip or redeal is left.")
        case State.RESIGNED:
            return lang.say("**Resigned.** It counts as a loss.")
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
    # Translators: par is the number of cards turned that a typical winner needs.
    return [lang.say("Par {number}", number=par), lang.say("Difficulty {level}/7", level=level)]


def deal_code(lang: Language, code: str | None) -> str:
    return "-# " + lang.say("Deal code `{code}`", code=code) if code else ""


def _figures(lang: Language, shown: Board, player: str | None) -> str:
    table = shown.frame.table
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
        if shown.policy.day_is_open:
            parts.append(lang.say("closes {when}", when=time_until(daily.closes_at)))
    elif shown.kind is not Kind.RANDOM:
        parts.append(kind_name(lang, shown.kind))
    if player is not None:
        parts.append(player_name(lang, player))
    return " · ".join(parts)


def _target(lang: Language, shown: Board) -> str:
    """What a daily is ranked by among winners."""
    if shown.daily is None:
        return ""
    turned = lang.say("Turned {number}", number=shown.turned)
    return "-# " + " · ".join([turned, *grade_of_daily(lang, shown.daily.level, shown.daily.par)])


def _news(lang: Language, shown: Board) -> str:
    """Never empty while playing, so that the buttons stay under the thumb."""
    deeds = words.summary(shown.frame.change, lang)
    notes = tell(lang, *shown.notes) if shown.notes else ""
    if notes and shown.frame.hint:
        notes = lang.say("**Hint:** {reasons}", reasons=notes)
    news = "\n".join(filter(None, (deeds, notes)))
    return news or (lang.say("Your move.") if shown.state is State.PLAYING else "")


def _guidance(lang: Language, shown: Board) -> list[str]:
    if shown.is_dead:
        return [
            lang.say(
                "**This game can no longer be won,** going by the cards that you have seen. "
                "Resigning counts as a loss, and going back as an undo."
            )
        ]
    if not shown.is_guided:
        return []
    rule = " ".join(map(lang.tell, RULE))
    return ["-# " + lang.say("Put every card up: piles build by twos."), f"-# {rule}"]


def _ending(lang: Language, shown: Board) -> list[str]:
    lines = [how_it_ended(lang, shown.state)]
    if shown.result:
        lines += _standing(lang, shown, shown.result)
    if shown.slow_presses:
        lines.append(
            lang.say(
                "Presses: {own}. At the turbo pace a game takes about {turbo}.",
                own=shown.slow_presses,
                turbo=TURBO_PRESSES,
            )
        )
    return [*lines, deal_code(lang, shown.code)]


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
        elif shown.policy.day_is_open:
            lines.append(lang.say("Rank **{rank}** of {players} so far.", **facts))
        else:
            lines.append(lang.say("Final rank **{rank}** of {players}.", **facts))
    if result.retry_waits:
        lines.append(tell(lang, RETRY_GRANTED))
    return lines


def _playing_buttons(lang: Language, shown: Board) -> list[Item]:
    frame, table = shown.frame, shown.frame.table

    def act(action: Move | Aid) -> Act:
        return Act(shown.game_id, shown.revision, str(action))

    rows = card_buttons(frame, act)
    rows[-1].append(button(lang.say("Skip"), act(Aid.SKIP), enabled=table.stock_size > 0))
    redeal = style_of(frame, REDEAL, stands_out=table.can_redeal)
    rows.append(
        [
            button(lang.say("Redeal"), act(REDEAL), redeal, table.can_redeal),
            button(lang.say("Undo"), act(Aid.UNDO), enabled=shown.can_undo),
            button(lang.say("Hint"), act(Aid.HINT), enabled=not shown.policy.no_hints),
            button(lang.say("More"), More(shown.game_id)),
        ]
    )
    if shown.can_finish:
        rows.append([button(lang.say("Finish"), act(Aid.FINISH), ButtonStyle.primary)])
    if shown.offers_course:
        rows.append([course_button(lang)])
    if shown.is_dead:
        back = button(lang.say("Back to last chance"), act(Aid.LAST_CHANCE), ButtonStyle.primary)
        review = button(lang.say("Resign and review"), GiveUp(shown.game_id, shown.revision))
        rows.append([back, review, button(lang.say("Play on"), act(Aid.PLAY_ON))])
    return [row(*buttons) for buttons in rows]


def _ended_buttons(lang: Language, shown: Board) -> list[Item]:
    game_id = shown.game_id
    first: list[Item] = [button(lang.say("New game"), Again(game_id), ButtonStyle.primary)]
    second: list[Item] = [button(lang.say("More"), More(game_id))]
    if shown.state in FINISHED:
        if not shown.policy.why_secret:
            first.append(button(lang.say("Review"), ShowReview(game_id)))
            second.insert(0, button(lang.say("Export"), Export(game_id)))
        if shown.daily:
            standings = button(lang.say("Leaderboard"), DayStandings(shown.daily.daily_id))
            (first if shown.policy.why_secret else second).append(standings)
        first.append(button(lang.say("Share"), Share(game_id)))
    if shown.can_undo:
        second.insert(0, button(lang.say("Undo"), Act(game_id, shown.revision, Aid.UNDO)))
    rows = [row(*first), row(*second)]
    if shown.result and shown.result.retry_waits:
        rows.append(row(notices.retry_button(lang)))
    if shown.slow_presses:
        rows.append(row(turbo_button(lang)))
    return rows
