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
from oddeven.moves import FLIP, REDEAL
from oddeven.strategies import RULE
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
        lines = [tables.two_lines_of_news(shown.view), *_guidance(lang, shown)]
        rows = _playing_buttons(lang, shown)
    else:
        lines, rows = [tables.news(shown.view), *_ending(lang, shown)], _ended_buttons(lang, shown)
    heading = [_figures(lang, shown, player), _target(lang, shown), *lines]
    return await tables.with_table(heading, shown.view, rows)


def course_button(lang: Language) -> Item:
    return button(lang.say("Learn in 2 minutes"), Learn())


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
    # Translators: par is the number of cards turned that a typical winner needs.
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
    return "-# " + " · ".join([turned, *grade_of_daily(lang, shown.daily.level, shown.daily.par)])


def _guidance(lang: Language, shown: Board) -> list[str]:
    if shown.is_dead:
        return [
            lang.say(
                "**This game can no longer be won,** going by the cards that you have seen. "
                "Resigning counts as a loss, and going back as an undo."
            )
        ]
    if finish := shown.view.finish:
        if REDEAL in finish:
            return [lang.say("**Finish** redeals, plays the rest and wins.")]
        return [lang.say("**Finish** plays the rest and wins.")]
    if shown.policy.cards_are_public:
        return ["-# " + lang.say("This daily has closed, so further moves change no rank.")]
    if not shown.is_guided:
        return []
    return ["-# " + lang.say("Get all 104 cards up.") + " " + tell(lang, RULE)]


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
    if shown.is_dead:
        back = button(lang.say("Back to last chance"), act(Aid.LAST_CHANCE), ButtonStyle.success)
        review = button(lang.say("Resign and review"), GiveUp(shown.game_id, shown.revision))
        rows.append(row(back, review, button(lang.say("Play on"), act(Aid.PLAY_ON))))
    elif shown.offers_course:
        rows.append(row(course_button(lang)))
    return rows


def _ended_buttons(lang: Language, shown: Board) -> list[Item]:
    game_id = shown.game_id
    first: list[Item] = [button(lang.say("New game"), Again(game_id), ButtonStyle.primary)]
    if shown.result and shown.result.has_other_game:
        first = [button(lang.say("Back to your other game"), Play(), ButtonStyle.primary)]
    second: list[Item] = [button(lang.say("More"), More(game_id))]
    if shown.state in FINISHED:
        if not shown.policy.why_secret:
            first.append(button(lang.say("Review"), ShowReview(game_id)))
            second.insert(0, button(lang.say("Export"), Export(game_id)))
        if shown.daily:
            standings = button(lang.say("Leaderboard"), DayStandings(shown.daily.daily_id))
            (first if shown.policy.why_secret else second).append(standings)
        first.append(button(lang.say("Share"), Share(game_id)))
    if shown.policy.can_undo:
        second.insert(0, button(lang.say("Undo"), Act(game_id, shown.revision, Aid.UNDO)))
    rows = [row(*first), row(*second)]
    if shown.result and shown.result.retry_waits:
        rows.append(row(notices.retry_button(lang)))
    return rows
