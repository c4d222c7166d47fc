"""Simulated players, so that the demo has somebody to beat and the samples somebody to show."""

from collections.abc import Callable
from typing import NamedTuple

from bot.core.app import App, Visit
from bot.daily import entry
from bot.games.finding import required_game
from bot.games.saving import save
from bot.race import running, standings
from oddeven.choices import Choice, played_by
from oddeven.table import Table
from oddeven.three_steps import rule_takes, steps_take
from storage.games import State


class Rival(NamedTuple):
    name: str
    takes: Callable[[Table], bool]
    sees_through: int
    """How many of a race's puzzles it works out to the end."""
    ms_a_press: int


RIVALS = (
    Rival("Hasty (simulated)", lambda _: True, 0, 1000),
    Rival("Pupil (simulated)", rule_takes, 0, 4000),
    Rival("Thinker (simulated)", steps_take, 3, 9000),
)


async def play_the_daily(app: App, server_id: int) -> None:
    for user_id, rival in enumerate(RIVALS, start=1):
        visit = Visit(user_id, rival.name, server_id)
        await entry.enter(app, visit)
        stored = await required_game(app, visit)
        game = played_by(stored.game.deal, rival.takes)
        await save(app, stored, game, State(game.table.status))


async def run_the_race(app: App, server_id: int, race_id: int, rivals: int = len(RIVALS)) -> None:
    puzzles = (await standings.required_race(app, server_id, race_id)).puzzles
    for user_id, rival in enumerate(RIVALS[:rivals], start=1):
        visit, at_ms = Visit(user_id, rival.name, server_id), app.now() * 1000
        shown = await running.go(app, visit, race_id, at_ms)
        while isinstance(shown, running.RaceBoard):
            run, at_ms = shown.run, at_ms + rival.ms_a_press
            choice = Choice.TAKE if rival.takes(shown.view.frame.table) else Choice.LEAVE
            if len(run.tries) < rival.sees_through:
                choice = (puzzles[len(run.tries)].answer(run.line) or ())[len(run.line)]
            shown = await running.press(app, visit, race_id, run.revision, choice, at_ms)
