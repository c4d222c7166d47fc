"""Every table that a player was shown and every move that they asked for, against the database.

The ledger replays each game from its deal, by the rules alone. A player asks for only one thing
on any revision, however often they have to press for it, so each revision has one true table.
"""

import copy
from collections import defaultdict

from bot.games.results import WIN_BONUS
from oddeven import choices
from oddeven.dead_games import play_it_out
from oddeven.game import Game
from oddeven.notation import MOVES
from render.frame import Frame
from render.words import alt_text
from storage.encoding import decode_deal, decode_steps
from storage.revisions import RESTORE_STEP

from .boards import read_board
from .inspection import connect, query

RESIGN = "resign"
_GAMES = """SELECT g.id, g.deal, g.steps, g.revision, g.state, g.server_id,
    g.state = 'won' AND g.ended_at = closes_at - 1 AS was_won_at_the_close
    FROM games g LEFT JOIN attempts ON game_id = g.id LEFT JOIN dailies d ON d.id = daily_id"""


class Ledger:
    def __init__(self, loopback, channel=None):
        """With a `channel`, it takes down only what is shown to the people there."""
        self._channel = channel
        self.tables_shown = 0
        self.latest = {}
        """The last board that each person saw, by their id."""
        self._shown = defaultdict(set)
        self._asked = defaultdict(dict)
        self.given_up, self.servers_reset = set(), set()
        """The games whose end a player has confirmed, and where an admin has confirmed a reset."""
        self.unaudited = set()
        loopback.onlookers.append(self._see)

    def ask(self, board, action):
        """Notes the action before it is sent. Returns the earlier one, if there was one."""
        return self._asked[board.game_id].setdefault(board.revision % RESTORE_STEP, action)

    def so_far(self):
        """A ledger of only the tables shown until now, which a backup begun later must hold."""
        earlier = copy.copy(self)
        earlier._shown = copy.deepcopy(self._shown)
        return earlier

    def saved_unseen(self, database):
        """The games in progress, with their revisions, whose last move nobody has been shown."""
        sql = "SELECT id, revision FROM games WHERE state IN ('playing', 'waiting')"
        stored = query(database, sql)
        return {
            (game_id, revision)
            for game_id, revision in stored
            if (count := revision % RESTORE_STEP)
            and count not in dict(self._shown.get(game_id, ()))
        }

    def discrepancies(self, database):
        """A line for each thing that was lost, repeated or invented."""
        with connect(database) as db:
            db.execute("BEGIN")
            rows = db.execute(_GAMES).fetchall()
            found = [*_corruption(db), *_miscounted_results(db)]
        rows = [row for row in rows if row[0] in self._shown]
        missing = self._shown.keys() - {row[0] for row in rows}
        found += [f"game {game_id} was shown, but is not stored" for game_id in missing]
        return found + [
            f"game {row[0]}: {fault}"
            for row in rows
            if row[0] not in self.unaudited
            for fault in self._audit(*row)
        ]

    def _see(self, person, message):
        if self._channel in (None, person.channel) and (board := read_board(message)):
            self.tables_shown += 1
            self.latest[person.id] = message
            self._shown[board.game_id].add(
                (board.revision and board.revision % RESTORE_STEP, board.table)
            )

    def _audit(self, game_id, deal, steps, revision, state, server_id, was_won_at_the_close):
        asked, history = dict(self._asked[game_id]), [Game(decode_deal(deal))]
        revision, ended_early = revision % RESTORE_STEP, state in ("resigned", "reset", "unplayed")
        was_given_up = game_id in self.given_up or asked.get(revision - 1) == RESIGN
        if state == "resigned" and not was_given_up:
            yield "it was resigned unasked"
        if state == "reset" and server_id not in self.servers_reset:
            yield "it was reset unasked"
        was_left = was_given_up or was_won_at_the_close or server_id in self.servers_reset
        for number in range(revision - ended_early):
            if (
                was_left
                and state == "won"
                and number == revision - 1
                and choices.finish(history[-1].position)
            ):
                asked[number] = "finish"
            if asked.get(number, RESIGN) == RESIGN:
                yield f"nobody asked for a move on revision {number}"
                return
            history.append(_after(history[-1], asked[number]))
        if ended_early and state != "unplayed" and choices.finish(history[-1].position):
            yield f"it is {state}, though Finish was on offer"
        if history[-1].steps != decode_steps(steps):
            yield f"the stored moves, {steps}, are not those asked for"
        for seen, table in self._shown.get(game_id, ()):
            if seen is None:
                if table != alt_text(Frame(history[-1].table, ended_early=ended_early)):
                    yield f"its ending was shown as {table}, but it is {state}"
            elif seen >= len(history):
                yield f"revision {seen} was shown, and lost"
            elif table != alt_text(Frame(history[seen].table)):
                yield f"revision {seen} was shown wrongly, as {table}"


def _after(game, action):
    match action:
        case "undo":
            return game.undo()
        case "take" | "leave":
            return game.take(choices.press(game.position, choices.Choice(action)))
        case "play-out":
            return game.take(play_it_out(game.position))
        case "finish":
            return game.take(choices.finish(game.position))
    return game.take((MOVES[action],))


def _corruption(db):
    yield from (line for (line,) in db.execute("PRAGMA integrity_check") if line != "ok")
    yield from (f"a dangling reference: {row}" for row in db.execute("PRAGMA foreign_key_check"))


def _miscounted_results(db):
    """An ordinary result is its game's row. Only a daily's is also added to running totals."""
    earned = db.execute(
        """SELECT server_id, user_id, SUM(score + ? * (outcome = 'won')), SUM(outcome = 'won'),
            COUNT(*)
        FROM attempts JOIN dailies ON id = daily_id WHERE listed = 1 GROUP BY 1, 2""",
        (WIN_BONUS,),
    )
    counted = db.execute(
        "SELECT server_id, user_id, points, wins, played FROM totals WHERE period = 'all'"
    )
    for row in set(earned) ^ set(counted):
        yield f"the totals and the attempts disagree: {row}"
    for (game_id,) in db.execute(
        """SELECT id FROM games g JOIN attempts a ON game_id = id WHERE outcome <> 'unfinished'
        AND (outcome <> state OR a.score <> COALESCE(g.score, a.score)
            OR tie_break <> IIF(outcome = 'won', turned, 0))"""
    ):
        yield f"game {game_id} and its attempt disagree"
