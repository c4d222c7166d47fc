"""Games. Every change names the revision that it was made on, and fails if that has passed."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from oddeven.game import Game
from oddeven.notation import write_deal
from oddeven.position import IllegalMoveError
from storage import servers
from storage.database import Connection, Row, Value
from storage.encoding import UndecodableError, decode_deal, decode_steps, encode_steps, new_id
from storage.players import PREFERENCE_COLUMNS, Preferences

RESTORE_STEP = 2**20
"""A restore raises every revision by a multiple of this."""


class Kind(StrEnum):
    """Where a game's deal came from."""

    RANDOM = "random"
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    DAILY = "daily"
    CHOSEN = "chosen"
    RETRY = "retry"


class State(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    RESIGNED = "resigned"
    """Also a game that was abandoned for another."""
    RESET = "reset"
    UNPLAYED = "unplayed"
    """Replaced before its first move. Not counted."""
    DAMAGED = "damaged"

    @property
    def ended_early(self) -> bool:
        """The game is over, though its table still has a move."""
        return self not in (State.PLAYING, State.WON, State.LOST)


FINISHED = (State.WON, State.LOST, State.RESIGNED)
"""The states that count as a game played."""


class LastPress(StrEnum):
    MOVE = "move"
    UNDO = "undo"


class Outlook(StrEnum):
    LOST = "lost"
    """Proved from seen cards, though moves are left."""
    PLAYS_ON = "plays-on"
    """The player has been told so, and plays on for score."""


class ConflictError(Exception):
    """Something else changed the game first."""


class DamagedGameError(Exception):
    """A game's row can't be decoded. No other error is taken for this."""

    def __init__(self, game_id: int, user_id: int, server_id: int, was_finished: bool) -> None:
        super().__init__(f"game {game_id} can't be read")
        self.game_id, self.user_id, self.server_id = game_id, user_id, server_id
        self.was_finished = was_finished


@dataclass(frozen=True, slots=True)
class Start:
    """What a new game begins from."""

    kind: Kind
    game: Game
    code: str | None = None
    aided: bool = False
    """The player may already know its cards."""


@dataclass(frozen=True, slots=True)
class DailyPart:
    """What a game has besides, if it is an attempt at a daily."""

    daily_id: int
    day: date
    closes_at: int
    is_retry: bool
    level: int | None
    par: int | None


@dataclass(frozen=True, slots=True)
class StoredGame:
    id: int
    user_id: int
    number: int
    """1 for the player's first game."""
    server_id: int
    kind: Kind
    game: Game
    revision: int
    state: State
    is_current: bool
    """The player's latest game, finished or not. No other can change."""
    aided: bool
    """Played with undo, hints or cards that may have been known, and so counted apart."""
    helped: bool
    """Played with undo or hints, or stored by a release that didn't tell those from `aided`."""
    last_press: LastPress | None
    """What made this revision, if a press on the board did."""
    outlook: Outlook | None
    code: str | None
    ended_at: int | None
    daily: DailyPart | None
    preferences: Preferences
    """Its player's, which every board needs."""

    @property
    def is_untouched(self) -> bool:
        """By its revision and not its moves: a retry begins with moves, and undo removes them."""
        return self.revision % RESTORE_STEP == 0

    @property
    def ended_late(self) -> bool:
        """It is a daily that was still being played when its day closed."""
        return bool(self.daily and self.ended_at and self.ended_at >= self.daily.closes_at)


class Tally(NamedTuple):
    kind: str
    aided: int
    state: str
    score: int | None
    games: int


_SELECT = f"""
    SELECT g.id, g.user_id, g.number, g.server_id, g.kind, g.deal, g.steps, g.revision, g.state,
        g.is_current, g.aided, COALESCE(g.helped, g.aided), g.last_press, g.code, g.ended_at,
        g.outlook, d.id, d.day, d.closes_at, a.number, d.level, d.par, {PREFERENCE_COLUMNS}
    FROM games g
    JOIN players p ON p.user_id = g.user_id
    LEFT JOIN attempts a ON a.game_id = g.id
    LEFT JOIN dailies d ON d.id = a.daily_id
"""


async def by_id(db: Connection, game_id: int) -> StoredGame | None:
    return await _one(db, "g.id = $1", game_id)


async def current(db: Connection, user_id: int) -> StoredGame | None:
    return await _one(db, "g.user_id = $1 AND g.is_current = 1", user_id)


async def last_finished(
    db: Connection, user_id: int, closed_by: int | None = None
) -> StoredGame | None:
    """With `closed_by`, a daily whose day is still open at that time is passed over."""
    return await _one(
        db,
        """g.user_id = $1 AND g.state IN ($3, $4, $5) AND COALESCE(d.closes_at <= $2, TRUE)
        ORDER BY g.number DESC LIMIT 1""",
        user_id,
        closed_by,
        *FINISHED,
    )


async def in_progress(db: Connection, server_id: int) -> dict[int, int]:
    """The games that began in a server and are being played, by their player."""
    rows = await db.run(
        "SELECT user_id, id FROM games WHERE server_id = $1 AND state = 'playing'", server_id
    )
    return {row[0]: row[1] for row in rows}


async def tallies(db: Connection, user_id: int) -> list[Tally]:
    """A player's games, counted. One index answers it, without a look at the games themselves."""
    rows = await db.run(
        """SELECT kind, aided, state, score, COUNT(*) FROM games WHERE user_id = $1
        GROUP BY kind, aided, state, score""",
        user_id,
    )
    return [Tally(*row) for row in rows]


async def retire(tx: Connection, game_id: int, revision: int) -> None:
    """Makes way for a new game. The schema refuses while this one is still in progress."""
    await _change(tx, game_id, revision, "is_current = 0")


async def begin(
    tx: Connection, user_id: int, number: int, server_id: int, start: Start, now: int
) -> int:
    """Returns the new game's id. Raises `ConflictError` if the player has a current game."""
    await servers.add(tx, server_id)
    game_id = new_id()
    if not await tx.run(
        """INSERT INTO games
            (id, user_id, number, server_id, kind, deal, steps, code, aided, helped, started_at)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, 0, $10) ON CONFLICT DO NOTHING RETURNING id""",
        game_id,
        user_id,
        number,
        server_id,
        start.kind,
        write_deal(start.game.deal),
        encode_steps(start.game.steps),
        start.code,
        int(start.aided),
        now,
    ):
        raise ConflictError
    return game_id


async def save_steps(db: Connection, stored: StoredGame, game: Game) -> None:
    """A move that leaves the game in progress: one statement, which touches no index."""
    steps = encode_steps(game.steps)
    sets = "revision = $2 + 1, steps = $3, last_press = 'move'"
    await _change(db, stored.id, stored.revision, sets, steps)


async def save(
    db: Connection, stored: StoredGame, game: Game, state: State, now: int, code: str | None = None
) -> None:
    """Any change of state. A result lives in its game's row, so it can't be counted twice."""
    ended = state is not State.PLAYING
    press = LastPress.MOVE if len(game.steps) > len(stored.game.steps) else LastPress.UNDO
    await _change(
        db,
        stored.id,
        stored.revision,
        """revision = $2 + 1, steps = $3, state = $4, score = $5, ended_at = $6,
        code = COALESCE(code, $7), last_press = $8,
        outlook = CASE $8 WHEN 'undo' THEN NULL ELSE outlook END""",
        encode_steps(game.steps),
        state,
        game.table.score if ended else None,
        now if ended else None,
        code,
        None if game == stored.game else press,
    )


async def mark_aided(db: Connection, stored: StoredGame, *, helped: bool) -> None:
    """`helped` is for a hint or an undo, as against cards that could have been known."""
    sets = "aided = 1, helped = 1" if helped else "aided = 1, helped = COALESCE(helped, aided)"
    await _change(db, stored.id, stored.revision, sets)


async def set_outlook(db: Connection, stored: StoredGame, outlook: Outlook) -> None:
    """Does nothing if the game has moved on."""
    await db.run(
        "UPDATE games SET outlook = $3 WHERE id = $1 AND revision = $2",
        stored.id,
        stored.revision,
        outlook,
    )


async def mark_shared(db: Connection, game_id: int, now: int, not_since: int) -> bool:
    """False if the game has already been shared after `not_since`."""
    return bool(
        await db.run(
            """UPDATE games SET shared_at = $2
            WHERE id = $1 AND COALESCE(shared_at, 0) <= $3 RETURNING id""",
            game_id,
            now,
            not_since,
        )
    )


async def reset(db: Connection, game_id: int, now: int) -> bool:
    """Ends a game at whatever revision it has reached. False if it had already ended."""
    return bool(
        await db.run(
            """UPDATE games SET state = 'reset', revision = revision + 1, ended_at = $2,
                last_press = NULL
            WHERE id = $1 AND state = 'playing' RETURNING id""",
            game_id,
            now,
        )
    )


async def set_aside(db: Connection, game_id: int) -> None:
    """Takes a damaged game out of play. Its cards, its moves and any result stay as they are."""
    await db.run(
        """UPDATE games SET is_current = 0,
            state = CASE state WHEN 'playing' THEN 'damaged' ELSE state END WHERE id = $1""",
        game_id,
    )


async def _change(db: Connection, game_id: int, revision: int, sets: str, *values: Value) -> None:
    if not await db.run(
        f"UPDATE games SET {sets} WHERE id = $1 AND revision = $2 AND is_current = 1 RETURNING id",
        game_id,
        revision,
        *values,
    ):
        raise ConflictError


async def _one(db: Connection, where: str, *values: Value) -> StoredGame | None:
    rows = await db.run(f"{_SELECT} WHERE {where}", *values)
    if not rows:
        return None
    try:
        return _read(rows[0])
    except UndecodableError as error:
        raise DamagedGameError(
            rows[0][0], rows[0][1], rows[0][3], rows[0][8] in FINISHED
        ) from error


def _read(row: Row) -> StoredGame:
    game_id, user_id, number, server_id, kind, deal, steps, revision, state = row[:9]
    is_current, aided, helped, press, code, ended_at, outlook = row[9:16]
    daily_id, day, closes_at, attempt, *grade = row[16:22]
    if kind not in tuple(Kind) or state not in tuple(State) or state == State.DAMAGED:
        raise UndecodableError(f"its kind is {kind!r} and its state {state!r}")
    if not isinstance(revision, int) or revision < 0:
        raise UndecodableError("its revision is not a count")
    return StoredGame(
        game_id,
        user_id,
        number,
        server_id,
        Kind(kind),
        _replayed(deal, steps, State(state)),
        revision,
        State(state),
        bool(is_current),
        bool(aided),
        bool(helped),
        LastPress(press) if press in tuple(LastPress) else None,
        Outlook(outlook) if outlook in tuple(Outlook) else None,
        code,
        ended_at,
        DailyPart(daily_id, date.fromisoformat(day), closes_at, attempt > 1, *grade)
        if daily_id
        else None,
        Preferences.from_row(row[22:]),
    )


def _replayed(deal: str, steps: str, state: State) -> Game:
    game = Game(decode_deal(deal), decode_steps(steps))
    try:
        reached = State(game.table.status)
    except IllegalMoveError as error:
        raise UndecodableError(f"its moves can't be made: {error}") from error
    if reached is not (State.PLAYING if state.ended_early else state):
        raise UndecodableError(f"its moves don't lead to a game that is {state}")
    return game
