"""Every way to begin a game. Each replaces the player's one game, and asks if that loses it."""

import re
from contextlib import suppress
from dataclasses import replace

from bot.app import App, Visit
from bot.daily import days
from bot.phrases import Moment
from bot.phrases import play as phrases
from bot.play import sharing
from bot.play.board import Board, board_of, can_undo, in_place_of, show
from bot.play.games import (
    Damaged,
    current_game,
    own_game,
    policy_of,
    revealed_game,
    save_within,
    set_aside,
)
from bot.play.leaving import ask_to_leave, has_been_used, is_at_stake
from bot.refusals import Consent, Refusal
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

_LOOKALIKES = str.maketrans("OIL", "011")


async def play(app: App, visit: Visit) -> Board:
    """The game in progress, or a lost one that can still be undone, or else a fresh one."""
    current, news = await _current(app, visit)
    if current and current.state is State.PLAYING:
        return await board_of(app, visit, current)
    if current and can_undo(current, policy_of(current, app.now())):
        return await board_of(app, visit, current, phrases.CAN_STILL_UNDO)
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
        return await board_of(app, visit, current, phrases.ALREADY_DEALT)
    if current and is_at_stake(current, app.now()):
        await ask_to_leave(app, phrases.ABANDON, current, consent)
    start = wanted if isinstance(wanted, Start) else await _deal(app, visit, wanted)
    if start.kind is Kind.RETRY and news == phrases.DEALT:
        news = phrases.RETRYING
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
    raise Refusal(phrases.NOT_A_DEAL(typed=Quoted(typed)))


async def chosen(
    app: App, visit: Visit, code: str, consent: Consent | None, *, lists_earlier: bool = False
) -> Board:
    """With `lists_earlier`, the player has been told that a past game may be listed for it."""
    deal = await deal_codes.deal_for(app.db, code)
    if deal is None:
        raise Refusal(phrases.NO_SUCH_CODE(typed=Quoted(code)))
    board = await new(app, visit, Start(Kind.CHOSEN, Game(deal), code, aided=True), consent)
    first = await sharing.first_attempt(app, visit, code)
    if first is None:
        return board
    if first == board.game_id or lists_earlier:
        await sharing.enter(app, visit, code, first)
    note = phrases.WILL_BE_LISTED if first == board.game_id else phrases.FIRST_IS_LISTED
    return replace(board, notes=(*board.notes, note))


async def retry(
    app: App, visit: Visit, game_id: int, revision: int, moves: int, consent: Consent | None
) -> Board:
    """An unranked game from where a finished one stood after `moves` moves."""
    past = await revealed_game(app, visit, game_id)
    game = past.game.up_to(moves)
    if past.revision != revision or game.table.status is not Status.PLAYING:
        raise Refusal(phrases.CHANGED_SINCE_REVIEW)
    return await new(app, visit, Start(Kind.RETRY, game, past.code, aided=True), consent)


async def daily(app: App, visit: Visit, consent: Consent | None) -> Board:
    """The player's attempt at today's deal: begun, resumed, or shown as it ended."""
    for _ in range(3):
        with suppress(ConflictError):  # another press got in first, or the day has just closed
            return await _daily(app, visit, consent)
    raise Refusal(phrases.DAY_IS_TURNING)


async def _daily(app: App, visit: Visit, consent: Consent | None) -> Board:
    today = await days.today(app, visit.server_id)
    attempt = await attempts.latest(app.db, today.id, visit.user_id)
    if attempt and attempt.outcome is not Outcome.GRANTED:
        spent = phrases.ATTEMPT_SPENT(when=Moment(today.closes_at))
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
        await ask_to_leave(app, phrases.LEAVE_FOR_DAILY, current, consent)
    start = Start(Kind.DAILY, Game(await dailies.deal(app.db, today.id)), aided=bool(attempt))
    await _begin(app, visit, current, start, today.id)
    return await show(app, visit, phrases.RETRY_GRANTED if attempt else news)


def _is_already(current: StoredGame, wanted: Start | Difficulty, consent: Consent | None) -> bool:
    if current.state is not State.PLAYING:
        return False
    if isinstance(wanted, Start):
        return (current.kind, current.game) == (wanted.kind, wanted.game)
    return current.kind is Kind(wanted) and has_been_used(consent, current)


async def _deal(app: App, visit: Visit, difficulty: Difficulty) -> Start:
    if difficulty is Difficulty.RANDOM:
        return Start(Kind.RANDOM, Game(shuffled_deal()))
    with app.workers.job(app.workers.quick, visit.user_id) as pool:
        return Start(Kind(difficulty), Game((await pool.run(graded_deal, difficulty)).deal))


async def _current(app: App, visit: Visit) -> tuple[StoredGame | None, Phrase]:
    """The game to be replaced, and what the new board should say."""
    try:
        current = await current_game(app, visit)
    except Damaged as damage:
        await set_aside(app, damage.game_id)
        return None, damage.phrase
    was_reset = current is not None and current.state is State.RESET
    return current, phrases.LAST_GAME_RESET if was_reset else phrases.DEALT


async def _begin(
    app: App, visit: Visit, current: StoredGame | None, start: Start, daily_id: int | None = None
) -> None:
    """Raises `ConflictError` unless `current` is still the player's game, as it was."""
    now = app.now()
    async with app.db.transaction() as tx:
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
    if current and current.daily:
        app.standings_changed()
