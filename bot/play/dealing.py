"""Every way to begin a game. Each replaces the player's one game, and asks if that loses it."""

import re
from contextlib import suppress
from dataclasses import replace

from bot.app import App, Refusal, Visit
from bot.daily import days
from bot.play import finding
from bot.play.board import Board, board_of, in_place_of, show
from bot.play.leaving import ask_to_leave, has_been_used, is_at_stake
from bot.play.saving import save_within
from bot.questions import Consent
from oddeven.cards import shuffled_deal
from oddeven.game import Game
from oddeven.grading import Difficulty, graded_deal
from oddeven.notation import plain, quoted, read_deal
from oddeven.table import Status
from storage import attempts, dailies, deal_codes, games, members, players
from storage.attempts import Outcome
from storage.games import ConflictError, Kind, Start, State, StoredGame
from storage.servers import NO_SERVER

_LOOKALIKES = str.maketrans("OIL", "011")


async def play(app: App, visit: Visit) -> Board:
    """The game in progress, or a fresh one."""
    current, note = await _current(app, visit)
    if current and current.state is State.PLAYING:
        return await board_of(app, current)
    try:
        await _begin(app, visit, current, await _deal(app, visit, Difficulty.RANDOM))
    except ConflictError:
        note = ""  # a game was dealt a moment ago, or undone back to life: either will do
    return await show(app, visit, note)


async def again(app: App, visit: Visit, game_id: int, consent: Consent | None) -> Board:
    """New game, as a button: as hard as the last, and only one however often pressed."""
    past = await finding.own_game(app, visit, game_id)
    current, note = await _current(app, visit)
    if current and current.state is State.PLAYING and current.id != past.id:
        return await in_place_of(app, visit, past)
    graded = past.kind in (Kind.EASY, Kind.NORMAL, Kind.HARD)
    wanted = Difficulty(past.kind if graded else Kind.RANDOM)
    board = await _new(app, visit, current, note, wanted, consent)
    return replace(board, is_aside=not past.is_current)


async def new(app: App, visit: Visit, wanted: Start | Difficulty, consent: Consent | None) -> Board:
    """A fresh deal of some difficulty, or one that has been chosen."""
    return await _new(app, visit, *await _current(app, visit), wanted, consent)


async def _new(
    app: App,
    visit: Visit,
    current: StoredGame | None,
    note: str,
    wanted: Start | Difficulty,
    consent: Consent | None,
) -> Board:
    if current and (has_been_used(consent, current) or _is_already(current, wanted)):
        return await board_of(app, current, "Already dealt: this is your game.")
    if current and is_at_stake(current):
        ask_to_leave("Abandon your game for a new one?", current, consent, app.now())
    start = wanted if isinstance(wanted, Start) else await _deal(app, visit, wanted)
    try:
        await _begin(app, visit, current, start)
    except ConflictError:
        # If a move got in first, ask about the game as it now is. If a new game did, that will do.
        latest = await finding.current_game(app, visit)
        if latest and current and latest.id == current.id:
            return await new(app, visit, wanted, consent)
    return await show(app, visit, note)


async def code_for(app: App, typed: str) -> str:
    """The code that `typed` is, or a new one for its 104 cards: a question's button can hold it."""
    bare = re.sub(r"""[\s\-`'"]""", "", plain(typed)).upper().removeprefix("DEAL:")
    if len(bare) > 2 * deal_codes.LENGTH:
        return await deal_codes.add(app.db, read_deal(typed))
    code = bare.translate(_LOOKALIKES)
    if len(code) != deal_codes.LENGTH or not set(code) <= set(deal_codes.ALPHABET):
        raise Refusal(
            f"{quoted(typed)} is neither a deal code, which has {deal_codes.LENGTH} letters and "
            "digits, nor 104 cards."
        )
    return code


async def chosen(app: App, visit: Visit, code: str, consent: Consent | None) -> Board:
    deal = await deal_codes.deal_for(app.db, code)
    if deal is None:
        raise Refusal(
            f"No deal has the code {quoted(code)}. A code works only with the bot that gave it; "
            "for a deal from elsewhere, paste its 104 cards."
        )
    return await new(app, visit, Start(Kind.CHOSEN, Game(deal), code, aided=True), consent)


async def retry(
    app: App, visit: Visit, game_id: int, revision: int, moves: int, consent: Consent | None
) -> Board:
    """An unranked game from where a finished one stood after `moves` moves."""
    past = await finding.revealed_game(app, visit, game_id)
    game = past.game.up_to(moves)
    if past.revision != revision or game.table.status is not Status.PLAYING:
        raise Refusal("That game has changed since its review. Review it again.")
    return await new(app, visit, Start(Kind.RETRY, game, past.code, aided=True), consent)


async def daily(app: App, visit: Visit, consent: Consent | None) -> Board:
    """The player's attempt at today's deal: begun, resumed, or shown as it ended."""
    for _ in range(3):
        with suppress(ConflictError):  # another press got in first, or the day has just closed
            return await _daily(app, visit, consent)
    raise Refusal("The day is just turning. Try again in a moment.")


async def _daily(app: App, visit: Visit, consent: Consent | None) -> Board:
    today = await days.today(app, visit.server_id)
    attempt = await attempts.latest(app.db, today.id, visit.user_id)
    spent = (
        f"The daily is one attempt, and you have had yours. The next is <t:{today.closes_at}:R>."
    )
    if attempt and attempt.outcome is not Outcome.GRANTED:
        if attempt.game_id is None:
            raise Refusal(spent)
        stored = await finding.own_game(app, visit, attempt.game_id)
        return await board_of(app, stored, "" if stored.state is State.PLAYING else spent)
    current, note = await _current(app, visit)
    if current and is_at_stake(current):
        if current.daily and current.daily.daily_id == today.id:
            return await board_of(app, current)  # another press has begun it since `attempt`
        ask_to_leave("Leave your game for the daily?", current, consent, app.now())
    start = Start(Kind.DAILY, Game(await dailies.deal(app.db, today.id)), aided=bool(attempt))
    await _begin(app, visit, current, start, today.id)
    return await show(app, visit, note)


def _is_already(current: StoredGame, wanted: Start | Difficulty) -> bool:
    if not isinstance(wanted, Start) or current.state is not State.PLAYING:
        return False
    return (current.kind, current.game) == (wanted.kind, wanted.game)


async def _deal(app: App, visit: Visit, difficulty: Difficulty) -> Start:
    if difficulty is Difficulty.RANDOM:
        return Start(Kind.RANDOM, Game(shuffled_deal()))
    with app.workers.job(app.workers.quick, visit.user_id) as pool:
        return Start(Kind(difficulty), Game((await pool.run(graded_deal, difficulty)).deal))


async def _current(app: App, visit: Visit) -> tuple[StoredGame | None, str]:
    """The game to be replaced, and what the new board should say about it."""
    try:
        current = await finding.current_game(app, visit)
    except finding.Damaged as damage:
        return None, str(damage)
    was_reset = current is not None and current.state is State.RESET
    return current, "An admin reset your last game. It counts as no loss." if was_reset else ""


async def _begin(
    app: App, visit: Visit, current: StoredGame | None, start: Start, daily_id: int | None = None
) -> None:
    """Raises `ConflictError` unless `current` is still the player's game, as it was."""
    now = app.now()
    async with app.db.transaction() as tx:
        number = await players.number_next_game(tx, visit.user_id)
        if current:
            if current.state is State.PLAYING:
                state = State.RESIGNED if is_at_stake(current) else State.UNPLAYED
                current = await save_within(tx, current, current.game, state, now)
            await games.retire(tx, current.id, current.revision)
        game_id = await games.begin(tx, visit.user_id, number, visit.server_id, start, now)
        if daily_id:
            name = "" if visit.server_id == NO_SERVER else visit.name
            await members.add(tx, visit.server_id, visit.user_id, name)
            await attempts.begin(tx, daily_id, visit.user_id, game_id, now)
    if current and current.daily:
        app.standings_changed()
