"""Simulated players, so that the demo's leaderboard has somebody to beat."""

from bot.app import App, Visit
from bot.play import dealing
from bot.play.games import required_game, save
from oddeven.strategies import greedy, patient, play_out, taught
from storage.games import State

RIVALS = {"Greedy (simulated)": greedy, "Patient (simulated)": patient, "Pupil (simulated)": taught}


async def play_the_daily(app: App, server_id: int) -> None:
    for user_id, (name, strategy) in enumerate(RIVALS.items(), start=1):
        visit = Visit(user_id, name, server_id)
        await dealing.daily(app, visit, None)
        stored = await required_game(app, visit)
        game = stored.game.take(play_out(stored.game.position, strategy))
        await save(app, stored, game, State(game.table.status))
