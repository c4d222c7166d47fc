"""A SQLite database with a past: players who have played one game a day, half of them dailies.

The rows are what the bot would have written, loaded in bulk. The games are real ones, played out
on a small stock of deals with more or less care.
"""

import asyncio
import random
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from functools import cache
from typing import NamedTuple

from bot.daily.calendar import totals_keys
from bot.daily.results import WIN_BONUS
from oddeven.game import Game
from oddeven.grading import Difficulty, graded_deal
from oddeven.moves import Move
from oddeven.notation import write_deal, write_moves
from oddeven.position import Position
from oddeven.strategies import greedy, patient, play_out
from oddeven.table import Status, Table
from storage import deal_codes
from storage.backends.schema import open_database
from storage.encoding import encode_steps
from storage.games import Kind, State
from tests.loopback.people import Person

_DEALS = 20
_CARELESSNESS = (0, 0, 0.05, 0.1, 0.2, 0.5, 1)
"""For each game on a deal, the share of its moves that are greedy rather than patient."""
_DAY_SECONDS = 24 * 3600

Members = Sequence[Person]
"""The players of one server."""


class _Played(NamedTuple):
    steps: str
    revision: int
    state: State
    score: int
    turned: int


class _Deal(NamedTuple):
    cards: str
    winning_line: str
    games: list[_Played]


async def write_history(path: str, servers: Sequence[Members], days: int) -> None:
    """The last of the `days` is still open, for 24 hours from now."""
    await (await open_database(path)).close()
    await asyncio.to_thread(_load, path, servers, days)


def _load(path: str, servers: Sequence[Members], days: int) -> None:
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -1000000")
        with db:
            writer = _Writer(db, days)
            for members in servers:
                writer.add_server(members)
            # Day by day, so that a player's games lie as scattered as they would in a real file.
            for number in range(1, days + 1):
                for members in servers:
                    writer.add_day(members, number)
            writer.add_totals()
        db.execute("PRAGMA journal_mode = WAL")


class _Writer:
    def __init__(self, db: sqlite3.Connection, days: int) -> None:
        self._db, self._days = db, days
        self._now = datetime.now(UTC)
        self._random = random.Random(0)
        self._totals: defaultdict[tuple[int, str, int], Counter[str]] = defaultdict(Counter)

    def add_server(self, members: Members) -> None:
        server_id = members[0].channel.guild.id
        self._insert("servers", id=server_id)
        for person in members:
            self._insert("players", user_id=person.id, games_begun=self._days)
            streak = self._random.randint(0, min(self._days, 4))
            self._insert(
                "members",
                server_id=server_id,
                user_id=person.id,
                name=person.name,
                streak=streak,
                longest_streak=streak,
                streak_daily=self._days,
            )

    def add_day(self, members: Members, number: int) -> None:
        began = self._now - timedelta(days=self._days - number)
        daily_id, daily = self._new_id(), self._random.choice(_stock())
        self._insert(
            "dailies",
            id=daily_id,
            server_id=members[0].channel.guild.id,
            number=number,
            day=began.date().isoformat(),
            closes_at=int(began.timestamp()) + _DAY_SECONDS,
            closed=number < self._days,
            deal=daily.cards,
            winning_line=daily.winning_line,
        )
        for person in members:
            is_daily = self._random.random() < 0.5
            deal = daily if is_daily else self._random.choice(_stock())
            played = self._random.choice(deal.games)
            kind = Kind.DAILY if is_daily else self._random.choice((Kind.RANDOM, Kind.NORMAL))
            game_id = self._add_game(person, number, kind, deal, played, int(began.timestamp()))
            if is_daily:
                self._add_attempt(person, daily_id, game_id, played, began.date())

    def add_totals(self) -> None:
        for (server_id, period, user_id), sums in self._totals.items():
            self._insert("totals", server_id=server_id, period=period, user_id=user_id, **sums)

    def _add_game(
        self, person: Person, number: int, kind: Kind, deal: _Deal, played: _Played, at: int
    ) -> int:
        game_id = self._new_id()
        code = "".join(self._random.choices(deal_codes.ALPHABET, k=deal_codes.LENGTH))
        self._insert("deal_codes", code=code, deal=deal.cards)
        self._insert(
            "games",
            id=game_id,
            user_id=person.id,
            number=number,
            server_id=person.channel.guild.id,
            kind=kind.value,
            deal=deal.cards,
            steps=played.steps,
            revision=played.revision,
            state=played.state.value,
            is_current=number == self._days,
            score=played.score,
            code=code,
            started_at=at,
            ended_at=at,
        )
        return game_id

    def _add_attempt(
        self, person: Person, daily_id: int, game_id: int, played: _Played, day: date
    ) -> None:
        self._insert(
            "attempts",
            daily_id=daily_id,
            user_id=person.id,
            number=1,
            game_id=game_id,
            outcome=played.state.value,
            score=played.score,
            turned=played.turned,
            listed=1,
        )
        won = int(played.state is State.WON)
        for period in totals_keys(day).values():
            sums = self._totals[person.channel.guild.id, period, person.id]
            sums.update(points=played.score + WIN_BONUS * won, wins=won, played=1)

    def _new_id(self) -> int:
        return self._random.getrandbits(62) + 1

    def _insert(self, table: str, **row: object) -> None:
        self._db.execute(_insertion(table, *row), tuple(row.values()))


@cache
def _insertion(table: str, *columns: str) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"


@cache
def _stock() -> list[_Deal]:
    rng = random.Random(0)

    def play(game: Game, carelessness: float) -> _Played:
        def strategy(table: Table) -> Move:
            return greedy(table) if rng.random() < carelessness else patient(table)

        moves = play_out(Position.dealt(game.deal), strategy)
        game = Game(game.deal, tuple((move,) for move in moves))
        state = State.WON if game.table.status is Status.WON else State.LOST
        steps = encode_steps(game.steps)
        return _Played(steps, len(moves), state, game.table.score, game.cards_turned)

    return [
        _Deal(
            write_deal(graded.deal),
            write_moves(graded.line),
            [play(Game(graded.deal), share) for share in _CARELESSNESS],
        )
        for graded in (graded_deal(Difficulty.NORMAL, rng) for _ in range(_DEALS))
    ]
