"""Presses while reviews run, against presses while none does.

    python -m bench.busy_coach [--rounds N]

50 people play throughout. In every other spell, more players ask for a review at once than the
coach has room for on any machine, so its queue is full and the rest are turned away.
"""

import argparse
import asyncio
import statistics
import time
from collections.abc import Sequence

from bench.players import Player, Press, at_leisure, deal_to, gather_players
from bench.stage import open_stage
from bench.targets import Targets, latencies, median_ms
from tests.loopback import until

PLAYERS = 50
REVIEWERS = 9
CALM_SECONDS = 6


async def play_to_the_end(player: Player) -> None:
    player.begins_with_daily = False  # which can't be reviewed until it closes
    ended = player.games_ended
    while player.games_ended == ended:
        await player.press()


async def review(player: Player) -> float | None:
    """The seconds until it is shown, or None if the coach was too busy."""
    interaction = player.person.slash("solitaire review")
    if "busy" in (await interaction).text:
        return None
    await until(lambda: "## Review" in interaction.answers[-1].text, within=120)
    return float(time.monotonic() - interaction.sent_at)


async def measure(rounds: int) -> int:
    calm: list[Press] = []
    busy: list[Press] = []
    reviews: list[float | None] = []

    async def ask_for_reviews(askers: Sequence[Player]) -> None:
        reviews.extend(await asyncio.gather(*map(review, askers)))

    # With history, since Discord must remember a review's interaction for as long as it runs.
    async with open_stage(history=True) as stage:
        everyone = gather_players(stage.discord, PLAYERS + REVIEWERS)
        players, reviewers = everyone[:PLAYERS], everyone[PLAYERS:]
        await stage.start_bot()
        await deal_to(players)
        for turn in range(rounds):
            # New games each time, since a review is kept.
            await asyncio.gather(*map(play_to_the_end, reviewers))
            calm += await at_leisure(players, asyncio.sleep(CALM_SECONDS))
            busy += await at_leisure(players, ask_for_reviews(reviewers[turn:] + reviewers[:turn]))

    shown = [seconds for seconds in reviews if seconds is not None]
    print(
        f"{len(shown)} reviews shown, after a median of {statistics.median(shown):.1f} s and at "
        f"most {max(shown):.1f} s; {len(reviews) - len(shown)} turned away"
    )
    print(f"Without reviews: {latencies(calm)}\nWith reviews:    {latencies(busy)}")
    print(f"The median press took {median_ms(busy) / median_ms(calm):.2f}x as long")
    targets = Targets()
    targets.stay_fast("Presses while reviews run", busy)
    return targets.exit_code


def main() -> int:
    parser = argparse.ArgumentParser(description="Times presses while reviews run.")
    parser.add_argument("--rounds", type=int, default=4)
    return asyncio.run(measure(parser.parse_args().rounds))


if __name__ == "__main__":
    raise SystemExit(main())
