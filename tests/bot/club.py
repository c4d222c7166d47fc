"""Players of the use cases, without Discord."""

from datetime import datetime

import pytest

from bot.core.app import App, Visit
from bot.core.refusals import Question
from bot.daily import entry, leaderboard
from bot.games import streaks
from bot.games.calendar import Period
from bot.games.finding import required_game
from bot.games.saving import save
from bot.host.features import OWN_DATA
from bot.play import dealing, moves, resigning
from oddeven.game import Game
from oddeven.notation import write_deal
from oddeven.strategies import greedy, play_out
from oddeven.wording import sentences
from storage import dailies, games
from storage.games import State

SERVER, OTHER_SERVER = 7 << 22, 8 << 22
DAY = 24 * 3600
ON_ONE_DATABASE = pytest.mark.parametrize("engine", ["sqlite"])
"""For a rule that is not in a query."""


def said(board):
    return sentences(board.view.news.notes)


async def asked(use_case, *arguments):
    """The question that a use case asks."""
    with pytest.raises(Question) as question:
        await use_case(*arguments, None)
    return question.value


async def confirmed(use_case, *arguments):
    return await use_case(*arguments, (await asked(use_case, *arguments)).consent)


async def resign(app, visit, consent):
    """As the command does: the Confirm is about the game that was current when it asked."""
    game_id = resigning.game_asked_about(consent) or (await required_game(app, visit)).id
    return await resigning.resign(app, visit, game_id, consent)


class Club:
    def __init__(self, db, workers):
        self.db = db
        self.set_clock("2026-03-02T12:00Z")  # a Monday
        self.app = App(db, workers, lambda: self.time, lambda: None, OWN_DATA)
        self.admin = Visit(999, "Boss", SERVER, is_admin=True)

    def set_clock(self, iso_time):
        self.time = int(datetime.fromisoformat(iso_time).timestamp())

    def visit(self, user_id, server_id=SERVER, name=None):
        return Visit(user_id, name or f"Player {user_id}", server_id)

    async def stored(self, visit):
        return await games.current(self.db, visit.user_id)

    async def deal(self, visit, game):
        code = await dealing.code_for(self.app, write_deal(game.deal))
        return await dealing.chosen(self.app, visit, code, None)

    async def play(self, visit, line):
        """All but the last move as one step, for speed; the last as a player would."""
        if line[:-1]:
            stored = await required_game(self.app, visit)
            await save(self.app, stored, stored.game.take(line[:-1]), State.PLAYING)
        return await moves.command(self.app, visit, line[-1])

    async def winning_line(self, visit):
        return await dailies.winning_line(self.db, (await self.stored(visit)).daily.daily_id)

    async def win_daily(self, visit):
        await entry.enter(self.app, visit)
        return await self.play(visit, await self.winning_line(visit))

    async def lose_daily(self, visit):
        await entry.enter(self.app, visit)
        return await self.play(visit, play_out((await self.stored(visit)).game.position, greedy))

    async def daily_until(self, visit, score):
        """Begins the daily and plays it to that score. Returns the rest of the winning line."""
        await entry.enter(self.app, visit)
        line = await self.winning_line(visit)
        game = Game((await self.stored(visit)).game.deal, (line,))
        count = next(n for n in range(len(line)) if game.up_to(n).table.score == score)
        await self.play(visit, line[:count])
        return line[count:]

    async def resign(self, visit):
        return await confirmed(resign, self.app, visit)

    async def streak(self, visit):
        return await streaks.today(self.db, visit.server_id, visit.user_id, self.time)

    async def page(self, visit, period=Period.DAY, date="", number=1):
        return await leaderboard.page(self.app, visit, period, date, number)

    async def table(self, period=Period.DAY, date="", server_id=SERVER):
        """The first page, as (rank, user, points)."""
        page = await self.page(self.visit(998, server_id), period, date)
        return [(line.rank, line.user_id, line.points) for line in page.listing.lines]


async def tables_that_mention(club, *values):
    found = set()
    for table in await club.db.tables():
        for row in await club.db.run(f"SELECT * FROM {table}"):
            if any(str(value) in str(tuple(row)) for value in values):
                found.add(table)
    return found
