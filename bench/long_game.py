"""The last press of a game against the first.

    python -m bench.long_game [--database URL] [--games N]

Whole games are played one press at a time. They overlap, each beginning a little after the one
before, so that first and last presses are timed side by side.
"""

import argparse
import asyncio
from collections.abc import Sequence

from bench.players import Player, Press, gather_players
from bench.stage import add_database_option, open_stage
from bench.targets import Targets, median_ms

HEAD_START = 20
"""The presses that a game makes before the next one begins."""
WARM_UP = 3
"""Games that aren't counted, since the bot draws each tile the first time it is needed."""
TARGET = 1.2

Timeline = list[Press]


async def play_overlapping(players: Sequence[Player]) -> list[Timeline]:
    games: list[Timeline] = [[] for _ in players]
    turn = 0
    while not all(player.games_ended for player in players):
        for player, game in zip(players[: turn // HEAD_START + 1], games, strict=False):
            if not player.games_ended:
                game.append(await player.press())
        turn += 1
    return games


def by_tenths(games: Sequence[Timeline]) -> list[float]:
    tenths: list[Timeline] = [[] for _ in range(10)]
    for game in games:
        for index, press in enumerate(game):
            tenths[10 * index // len(game)].append(press)
    return [median_ms(tenth) for tenth in tenths]


async def measure(postgres_url: str | None, count: int) -> int:
    async with open_stage(postgres_url) as stage:
        players = gather_players(stage.discord, WARM_UP + count)
        await stage.start_bot()
        games = (await play_overlapping(players))[WARM_UP:]
        players = players[WARM_UP:]

    won = sum("104/104" in player.board.text for player in players)
    print(f"{count} games of {min(map(len, games))} to {max(map(len, games))} presses; {won} won")
    tenths = by_tenths(games)
    print("Median ms in each tenth of a game:", *(f"{ms:.1f}" for ms in tenths))
    targets = Targets()
    targets.at_most("The last tenth against the first", tenths[-1] / tenths[0], TARGET)
    targets.at_most("The slowest tenth against the first", max(tenths) / tenths[0], TARGET)
    for name, is_daily in (("an ordinary game", False), ("a daily", True)):
        kind = [
            game
            for game, player in zip(games, players, strict=True)
            if player.begins_with_daily == is_daily
        ]
        first, last = median_ms([game[0] for game in kind]), median_ms([game[-1] for game in kind])
        what = f"The press that ends {name}, {last:.1f} ms, against its first, {first:.1f} ms"
        targets.at_most(what, last / first, TARGET)
    return targets.exit_code


def main() -> int:
    parser = argparse.ArgumentParser(description="Times a game's last press against its first.")
    add_database_option(parser)
    parser.add_argument("--games", type=int, default=60, help="3 or more")
    options = parser.parse_args()
    return asyncio.run(measure(options.database, options.games))


if __name__ == "__main__":
    raise SystemExit(main())
