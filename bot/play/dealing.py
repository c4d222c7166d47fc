"""Every way to begin a game. Each replaces the player's one game, and asks if that loses it."""

import re
from contextlib import suppress
from dataclasses import replace

from bot.core.app import App, Visit
from bot.core.facts import Moment
from bot.core.refusals import Consent, Refusal
from bot.daily import days
from bot.play import sharing
from bot.play.board import RETRY_GRANTED, Board, board_of, can_undo, in_place_of, show
from bot.play.games import (
    Damaged,
    current_game,
    own_game,
    policy_of,
    revealed_game,
    save_within,
    set_aside,
    standings_of,
)
from bot.play.leaving import ask_to_leave, has_been_used, is_at_stake
from oddeven.cards import shuffled_deal
from oddeven.game import Game
from oddeven.grading import Difficulty, graded_deal
from oddeven.notation import plain, read_deal
from oddeven.table import Status
from oddeven.wording import Phrase, Quoted
from storage import attempts, dailies, deal_codes, games, members, players
from storage.attempts import Outcome
from storage.games import ConflictError, Kind, Start, State, StoredGame
from storage.servers import NO_SERVER

DEALT = Phrase("Dealt. Your move.")


_LOOKALIKES = str.maketrans("OIL", "011")


async def play(app: App, visit: Visit) -> Board:
    """The game in progress, or a lost one that can still be undone, or else a fresh one."""
    current, news = await _current(app, visit)
    if current and current.state is State.PLAYING:
        return await board_of(app, visit, current)
    if current and can_undo(current, policy_of(current, app.now())):
        return await board_of(
            app, visit, current, Phrase("You can still undo this game, until you begin a new one.")
        )
    try:
        await _begin(app, visit, current, await _deal(app, visit, Difficulty.RANDOM))
    except ConflictError:
        return await show(app, visit)  # a game was dealt a moment ago, which will do
    return await show(app, visit, news)


async def again(app: App, visit: Visit, game_id: int, consent: Consent | None) -> Board:
    """New game, as a button: as hard as the last, and only one however often pressed."""
    past = await own_game(app, visit, game_id)
    current, news = await _current(app, visit)
    if current and current.state is State.PLAYING and current.id != past.id:
        return await in_place_of(app, visit, past)
    graded = past.kind in (Kind.EASY, Kind.NORMAL, Kind.HARD)
    wanted = Difficulty(past.kind if graded else Kind.RANDOM)
    board = await _new(app, visit, current, news, wanted, consent)
    return replace(board, is_aside=not past.is_current)


async def new(app: App, visit: Visit, wanted: Start | Difficulty, consent: Consent | None) -> Board:
    """A fresh deal of some difficulty, or one that has been chosen."""
    return await _new(app, visit, *await _current(app, visit), wanted, consent)


async def _new(
    app: App,
    visit: Visit,
    current: StoredGame | None,
    news: Phrase,
    wanted: Start | Difficulty,
    consent: Consent | None,
) -> Board:
    if current and _is_already(current, wanted, consent):
        return await board_of(app, visit, current, Phrase("Already dealt: this is your game."))
    if current and is_at_stake(current, app.now()):
        await ask_to_leave(app, Phrase("Abandon your game for a new one?"), current, consent)
    start = wanted if isinstance(wanted, Start) else await _deal(app, visit, wanted)
    if start.kind is Kind.RETRY and news == DEALT:
        news = Phrase("Here is that table again. Your move.")
    try:
        await _begin(app, visit, current, start)
    except ConflictError:
        # If a move got in first, ask about the game as it now is. If a new game did, that will do.
        latest = await current_game(app, visit)
        if latest and current and latest.id == current.id:
            return await new(app, visit, wanted, consent)
    return await show(app, visit, news)


async def code_for(app: App, typed: str) -> str:
    """The code that `typed` is or ends in, or one for its 104 cards: a button can hold that."""
    words = re.sub(r"""[\-`'"“”*]""", "", plain(typed)).upper().translate(_LOOKALIKES).split()
    # It may be pasted with the words before it, in any language, or typed in groups.
    for first in reversed(range(max(len(words) - 3, 0), len(words))):
        code = "".join(words[first:]).rpartition(":")[2].rstrip(".")
        if len(code) == deal_codes.LENGTH and set(code) <= set(deal_codes.ALPHABET):
            return code
    if len(words) > deal_codes.LENGTH or len("".join(words)) > 4 * deal_codes.LENGTH:
        return await deal_codes.of_pasted(app.db, read_deal(typed))
    raise Refusal(
        Phrase("{typed} is neither a deal code, which has 10 letters and digits, nor 104 cards.")(
            typed=Quoted(typed)
        )
    )


async def chosen(
    app: App, visit: Visit, code: str, consent: Consent | None, *, lists_earlier: bool = False
) -> Board:
    """With `lists_earlier`, the player has been told that a past game may be listed for it."""
    deal = await deal_codes.deal_for(app.db, code)
    if deal is None:
        raise Refusal(
            Phrase(
                "No deal has the code {typed}. A code works only with the bot that gave it; "
                "for a deal from elsewhere, paste its 104 cards."
            )(typed=Quoted(code))
        )
    board = await new(app, visit, Start(Kind.CHOSEN, Game(deal), code, aided=True), consent)
    first = await sharing.first_attempt(app, visit, code)
    if first is None:
        return board
    if first == board.game_id or lists_earlier:
        await sharing.enter(app, visit, code, first)
    note = (
        Phrase("Once you move, your result is listed under Results where this deal was shared.")
        if first == board.game_id
        else Phrase("You have played this deal before. Results lists only a first attempt.")
    )
    return replace(board, notes=(*board.notes, note))


async def retry(
    app: App, visit: Visit, game_id: int, revision: int, moves: int, consent: Consent | None
) -> Board:
    """An unranked game from where a finished one stood after `moves` moves."""
    past = await revealed_game(app, visit, game_id)
    game = past.game.up_to(moves)
    if past.revision != revision or game.table.status is not Status.PLAYING:
        raise Refusal(Phrase("That game has changed since its review. Review it again."))
    return await new(app, visit, Start(Kind.RETRY, game, past.code, aided=True), consent)


async def daily(app: App, visit: Visit, consent: Consent | None) -> Board:
    """The player's attempt at today's deal: begun, resumed, or shown as it ended."""
    for _ in range(3):
        with suppress(ConflictError):  # another press got in first, or the day has just closed
            return await _daily(app, visit, consent)
    raise Refusal(Phrase("The day is just turning. Try again in a moment."))


async def _daily(app: App, visit: Visit, consent: Consent | None) -> Board:
    today = await days.open_today(app, visit.server_id)
    attempt = await attempts.latest(app.db, today.id, visit.user_id)
    if attempt and attempt.outcome is not Outcome.GRANTED:
        spent = Phrase("The daily is one attempt, and you have had yours. The next is {when}.")(
            when=Moment(today.closes_at)
        )
        if attempt.game_id is None:
            raise Refusal(spent)
        stored = await own_game(app, visit, attempt.game_id)
        return await board_of(
            app, visit, stored, *([] if stored.state is State.PLAYING else [spent])
        )
    current, news = await _current(app, visit)
    if current and is_at_stake(current, app.now()):
        if current.daily and current.daily.daily_id == today.id:
            return await board_of(app, visit, current)  # another press has begun it since `attempt`
        await ask_to_leave(app, Phrase("Leave your game for the daily?"), current, consent)
    start = Start(Kind.DAILY, Game(await dailies.deal(app.db, today.id)), aided=bool(attempt))
    await _begin(app, visit, current, start, today.id)
    return await show(app, visit, RETRY_GRANTED if attempt else news)


def _is_already(current: StoredGame, wanted: Start | Difficulty, consent: Consent | None) -> bool:
    if current.state is not State.PLAYING:
        return False
    if isinstance(wanted, Start):
        return (current.kind, current.game) == (wanted.kind, wanted.game)
    return current.kind is Kind(wanted) and has_been_used(consent, current)


async def _deal(app: App, visit: Visit, difficulty: Difficulty) -> Start:
    if difficulty is Difficulty.RANDOM:
        return Start(Kind.RANDOM, Game(shuffled_deal()))
    with app.workers.quick.job(visit.user_id) as run:
        return Start(Kind(difficulty), Game((await run(graded_deal, difficulty)).deal))


async def _current(app: App, visit: Visit) -> tuple[StoredGame | None, Phrase]:
    """The game to be replaced, and what the new board should say."""
    try:
        current = await current_game(app, visit)
    except Damaged as damage:
        await set_aside(app, damage.game_id, damage.server_id)
        return None, damage.phrase
    was_reset = current is not None and current.state is State.RESET
    return current, Phrase(
        "An admin reset your last game. It counts as no loss."
    ) if was_reset else DEALT


async def _begin(
    app: App, visit: Visit, current: StoredGame | None, start: Start, daily_id: int | None = None
) -> None:
    """Raises `ConflictError` unless `current` is still the player's game, as it was."""
    now = app.now()
    async with app.changing(*(standings_of(current, State.RESIGNED) if current else ())) as tx:
        number = await players.number_next_game(tx, visit.user_id)
        if current:
            if current.state is State.PLAYING:
                state = State.RESIGNED if is_at_stake(current, now) else State.UNPLAYED
                current = await save_within(tx, current, current.game, state, now)
            await games.retire(tx, current.id, current.revision)
        game_id = await games.begin(tx, visit.user_id, number, visit.server_id, start, now)
        if daily_id:
            name = "" if visit.server_id == NO_SERVER else visit.name
            await members.add(tx, visit.server_id, visit.user_id, name)
            await attempts.begin(tx, daily_id, visit.user_id, game_id, now)
