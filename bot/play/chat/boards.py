"""The board: a line of figures, the news, and what comes next or how the game ended."""

from bot.chat import tables
from bot.chat.game_words import deal_code, grade_of_daily, kind_name, three_steps
from bot.chat.markup import player_name, tell, time_until
from bot.chat.replies import Reply
from bot.games.policy import RETRY_GRANTED
from bot.play.board import Board, DailyResult
from bot.play.chat.board_buttons import ended_buttons, playing_buttons
from oddeven.grading import what_it_asks
from oddeven.moves import REDEAL
from render.language import Language
from storage.games import Kind, State


async def board(shown: Board, player: str | None) -> Reply:
    """`player` is named on a board that others can see."""
    lang = shown.view.frame.language
    if shown.state is State.PLAYING:
        lines = [tables.steady_news(shown.view), *_guidance(lang, shown)]
        rows = playing_buttons(lang, shown)
    else:
        lines, rows = [tables.news(shown.view), *_ending(lang, shown)], ended_buttons(lang, shown)
    heading = [_figures(lang, shown, player), _target(lang, shown), *lines]
    return await tables.with_table(heading, shown.view, rows)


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
        return [dead, "-# " + lang.say("Resigning is a loss too. Going back counts as help.")]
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
    return [f"-# {how}", "-# " + three_steps(lang)[0]]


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
    elif result.is_hidden:
        lines.append(lang.say("An admin has hidden you from this server's leaderboards."))
    elif not result.listing.own:
        lines.append(lang.say("An admin has cleared the standings, so it has no rank."))
    if result.retry_waits:
        lines.append(tell(lang, RETRY_GRANTED))
    return lines
