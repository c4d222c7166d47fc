"""Games. Every change names the revision that it was made on, and fails if that has passed."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from oddeven.cards import Deal
from oddeven.game import Game
from oddeven.notation import write_deal
from storage.database import Connection, Row, Value
from storage.encoding import (
    UndecodableError,
    decode_game,
    encode_steps,
    new_id,
)
from storage.players import PREFERENCE_COLUMNS, Preferences
from storage.revisions import RESTORE_STEP, change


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
    WAITING = "waiting"
    """Put by for a daily. It resumes when its player asks for it afterwards."""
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
        return self not in (*UNDER_WAY, State.WON, State.LOST)


UNDER_WAY = (State.PLAYING, State.WAITING)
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
    helped: bool = False


@dataclass(frozen=True, slots=True)
class DailyPart:
    """The extra facts of a game that is an attempt at a daily."""

    daily_id: int
    day: date
    closes_at: int
    is_closed: bool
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
    """It is the game that the player's commands are about, finished or not."""
    aided: bool
    """Played with undo, hints or cards that may have been known, and so counted apart."""
    helped: bool
    """Played with undo or hints."""
    last_press: LastPress | None
    """What made this revision, if a press on the board did."""
    outlook: Outlook | None
    code: str | None
    ended_at: int | None
    daily: DailyPart | None
    by_newcomer: bool
    """Its player has yet to play any game to its end."""
    is_put_by: bool
    """It has ended, and still comes back after a daily: to be undone, or to say how it ended."""
    preferences: Preferences
    """Its player's settings, loaded with it because every board needs them."""

    @property
    def is_waiting(self) -> bool:
        return self.state is State.WAITING or self.is_put_by

    @property
    def is_untouched(self) -> bool:
        """No press has changed it. Its moves can't tell: a retry begins with some."""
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


class Encounter(NamedTuple):
    game_id: int
    state: str
    helped: int


_SELECT = f"""
    SELECT g.id, g.user_id, g.number, g.server_id, g.kind, g.deal, g.steps, g.revision, g.state,
        g.is_current, g.aided, g.helped, g.last_press, g.code, g.ended_at,
        g.outlook, d.id, d.day, d.closes_at, d.closed, a.number, d.level, d.par,
        NOT EXISTS (SELECT 1 FROM games WHERE user_id = g.user_id AND state IN ('won', 'lost')),
        g.is_put_by,
        {PREFERENCE_COLUMNS}
    FROM games g
    JOIN players p ON p.user_id = g.user_id
    LEFT JOIN attempts a ON a.game_id = g.id
    LEFT JOIN dailies d ON d.id = a.daily_id
"""


async def by_id(db: Connection, game_id: int) -> StoredGame | None:
    return await _one(db, "g.id = $1", game_id)


async def current(db: Connection, user_id: int) -> StoredGame | None:
    return await _one(db, "g.user_id = $1 AND g.is_current = 1", user_id)


async def lately_finished(db: Connection, user_id: int) -> list[int]:
    """The ids of a player's latest finished games, beginning with the last to end."""
    rows = await db.run(
        """SELECT id FROM (
            SELECT id, number, ended_at FROM games WHERE user_id = $1 AND state IN ($2, $3, $4)
            ORDER BY number DESC LIMIT 20
        ) AS latest ORDER BY ended_at DESC, number DESC""",
        user_id,
        *FINISHED,
    )
    return [game_id for (game_id,) in rows]


async def under_way(db: Connection, user_id: int) -> list[int]:
    """The ids of a player's game in play and of those that wait, the last to begin first."""
    rows = await db.run(
        """SELECT id, number FROM games WHERE user_id = $1 AND state IN ('playing', 'waiting')
        UNION ALL SELECT id, number FROM games WHERE user_id = $1 AND is_put_by = 1
        ORDER BY number DESC""",
        user_id,
    )
    return [game_id for game_id, _ in rows]


async def with_deal(db: Connection, user_id: int, deal: Deal) -> list[Encounter]:
    """A player's games with those cards, under whatever code and wherever played, in order."""
    rows = await db.run(
        "SELECT id, state, helped FROM games WHERE user_id = $1 AND deal = $2 ORDER BY number",
        user_id,
        write_deal(deal),
    )
    return [Encounter(*row) for row in rows]


async def in_progress(db: Connection, server_id: int) -> dict[int, int]:
    """The player of each game that began in a server and is under way, those in play first."""
    rows = await db.run(
        """SELECT id, user_id FROM games WHERE server_id = $1 AND state IN ('playing', 'waiting')
        ORDER BY is_current DESC, number DESC""",
        server_id,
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


async def make_way(tx: Connection, stored: StoredGame, *, is_put_by: bool = False) -> None:
    """Makes a game no longer its player's current one. If it is being played, it waits."""
    state = "CASE state WHEN 'playing' THEN 'waiting' ELSE state END"
    await _change(tx, stored, f"is_current = 0, state = {state}, is_put_by = $4", int(is_put_by))


async def bring_back(tx: Connection, game_id: int) -> None:
    """Puts a waiting game in play, at the revision that its last board showed."""
    sql = """UPDATE games SET is_current = 1, is_put_by = 0,
            state = CASE state WHEN 'waiting' THEN 'playing' ELSE state END
        WHERE id = $1 AND (state = 'waiting' OR is_put_by = 1)"""
    await change(tx, sql, game_id)


async def begin(
    tx: Connection, user_id: int, number: int, server_id: int, start: Start, now: int
) -> int:
    """Returns the new game's id. Raises `ConflictError` if the player has a current game."""
    game_id = new_id()
    await change(
        tx,
        """INSERT INTO games
            (id, user_id, number, server_id, kind, deal, steps, code, aided, helped, started_at)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) ON CONFLICT DO NOTHING""",
        game_id,
        user_id,
        number,
        server_id,
        start.kind,
        write_deal(start.game.deal),
        encode_steps(start.game.steps),
        start.code,
        int(start.aided),
        int(start.helped),
        now,
    )
    return game_id


async def save_steps(db: Connection, stored: StoredGame, game: Game) -> None:
    """Saves a move that leaves the game in progress, in one statement that touches no index."""
    sets = "revision = $2 + 1, steps = $4, last_press = 'move'"
    await _change(db, stored, sets, encode_steps(game.steps))


async def save(db: Connection, stored: StoredGame, changed: StoredGame) -> None:
    """Saves any change. A result lives in its game's row, so it can't be counted twice."""
    await _change(
        db,
        stored,
        """(revision, steps, state, score, ended_at, code, last_press, outlook, is_put_by) =
        ($4, $5, $6, $7, $8, $9, $10, $11, $12)""",
        changed.revision,
        encode_steps(changed.game.steps),
        changed.state,
        None if changed.state in UNDER_WAY else changed.game.table.score,
        changed.ended_at,
        changed.code,
        changed.last_press,
        changed.outlook,
        int(changed.is_put_by),
    )


async def mark_aided(db: Connection, stored: StoredGame, *, helped: bool) -> None:
    """`helped` is for a hint or an undo, as against cards that could have been known."""
    await _change(db, stored, "aided = 1, helped = 1" if helped else "aided = 1")


async def set_outlook(db: Connection, stored: StoredGame, outlook: Outlook) -> None:
    await _change(db, stored, "outlook = $4", outlook)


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


async def set_aside(db: Connection, game_id: int) -> None:
    """Takes a damaged game out of play. Its cards, its moves and any result stay as they are."""
    await db.run(
        """UPDATE games SET is_current = 0, is_put_by = 0,
            state = CASE WHEN state IN ('playing', 'waiting') THEN 'damaged' ELSE state END
        WHERE id = $1""",
        game_id,
    )


async def _change(db: Connection, stored: StoredGame, sets: str, *values: Value) -> None:
    """Raises `ConflictError` if the game has moved on, been put by or been brought back."""
    sql = f"UPDATE games SET {sets} WHERE id = $1 AND revision = $2 AND is_current = $3"
    await change(db, sql, stored.id, stored.revision, int(stored.is_current), *values)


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
    daily_id, day, closes_at, closed, attempt, *grade = row[16:23]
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
        DailyPart(daily_id, date.fromisoformat(day), closes_at, bool(closed), attempt > 1, *grade)
        if daily_id
        else None,
        bool(row[23]),
        bool(row[24]),
        Preferences.from_row(row[25:]),
    )


def _replayed(deal: str, steps: str, state: State) -> Game:
    game = decode_game(deal, steps)
    if State(game.table.status) is not (
        state if state in (State.WON, State.LOST) else State.PLAYING
    ):
        raise UndecodableError(f"its moves don't lead to a game that is {state}")
    return game
