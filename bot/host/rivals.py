"""Simulated players, so that the demo has somebody to beat and the samples somebody to show."""

from bot.core.app import App, Visit
from bot.play import dealing
from bot.play.games import required_game
from bot.play.saving import save
from bot.race import lines, running, standings
from oddeven.choices import Choice, allows
from oddeven.strategies import greedy, patient, play_out, taught
from storage.games import State

RIVALS = {"Greedy (simulated)": greedy, "Patient (simulated)": patient, "Pupil (simulated)": taught}
_MS_A_PRESS = 4000


async def play_the_daily(app: App, server_id: int) -> None:
    for user_id, (name, strategy) in enumerate(RIVALS.items(), start=1):
        visit = Visit(user_id, name, server_id)
        await dealing.daily(app, visit)
        stored = await required_game(app, visit)
        game = stored.game.take(play_out(stored.game.position, strategy))
        await save(app, stored, game, State(game.table.status))


async def run_the_race(app: App, server_id: int, race_id: int, rivals: int = len(RIVALS)) -> None:
    """Each knows the answers to one more puzzle than the last, and after those only leaves."""
    puzzles = (await standings.required_race(app, server_id, race_id)).puzzles
    for user_id, name in enumerate([*RIVALS][:rivals], start=1):
        visit, at_ms = Visit(user_id, name, server_id), app.now() * 1000
        shown = await running.go(app, visit, race_id, at_ms)
        while isinstance(shown, running.RaceBoard):
            run, at_ms = shown.run, at_ms + _MS_A_PRESS
            choice = Choice.LEAVE if allows(shown.view.frame.table, Choice.LEAVE) else Choice.TAKE
            if len(run.marks) < user_id:
                choice = lines.CHOICES[puzzles[len(run.marks)].winning_lines[0][len(run.line)]]
            shown = await running.press(app, visit, race_id, run.revision, choice, at_ms)
