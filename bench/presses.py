"""How many presses Patient needs for a game, at each pace: python -m bench.presses"""

from bench import trials
from oddeven.cards import Deal
from oddeven.game import Step
from oddeven.moves import FLIP
from oddeven.pacing import Pace, finish, press, skip
from oddeven.position import Position
from oddeven.strategies import patient
from oddeven.table import Status

# The pace, and whether the player presses Skip in place of Flip, and Finish when it is offered.
WAYS = {
    "classic": (Pace.CLASSIC, False),
    "quick": (Pace.QUICK, False),
    "turbo": (Pace.TURBO, False),
    "classic, Skip and Finish": (Pace.CLASSIC, True),
    "turbo, Skip and Finish": (Pace.TURBO, True),
}


def next_press(position: Position, pace: Pace, shortcuts: bool) -> Step:
    if shortcuts and (rest := finish(position)):
        return rest
    move = patient(position.table)
    return skip(position, pace) if shortcuts and move == FLIP else press(position, move, pace)


def play(deal: Deal, pace: Pace, shortcuts: bool) -> tuple[int, bool]:
    """The presses, and whether they won."""
    position, presses = Position.dealt(deal), 0
    while position.table.status is Status.PLAYING:
        position, presses = position.after(next_press(position, pace, shortcuts)), presses + 1
    return presses, position.table.status is Status.WON


def play_every_way(deal: Deal) -> dict[str, tuple[int, bool]]:
    return {name: play(deal, *way) for name, way in WAYS.items()}


def main() -> None:
    games = trials.run(play_every_way, trials.parser(__doc__, deals=2000).parse_args())
    for name in WAYS:
        presses, wins = zip(*(game[name] for game in games), strict=True)
        print(f"{name}: {trials.mean(presses)} presses; won {trials.share(wins)}")


if __name__ == "__main__":
    main()
