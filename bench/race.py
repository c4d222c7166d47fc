"""A crowd in one race, on the bot's real process."""

import asyncio
import random
import time
from itertools import pairwise

from bench.stage import PATIENCE, cpu_seconds, open_stage
from bench.trials import timings
from bot.race import RacePress
from tests.loopback import until
from tests.loopback.messages import Message
from tests.loopback.people import Person
from tests.process.racers import requests_on


async def race(size: int = 50, postgres_url: str = "") -> None:
    """How soon racers are answered, and how often the race's message is edited.

    `size` racers all press Go within one second. Each then presses Take or Leave at random, half a
    second to a second and a half after each answer, to the end of their fifth puzzle. A time runs
    from the press to its whole answer, picture included, and Go counts as a press.
    """
    async with open_stage(postgres_url, remembers=True) as stage:
        channel = stage.discord.add_guild().channel
        racers = [stage.discord.person(f"Racer {n}", channel) for n in range(size)]
        bot = await stage.start_bot()
        command = racers[0].slash("solitaire race")
        await until(lambda: command.answers and "are ready" in command.answers[-1].text, PATIENCE)
        (post,), cpu = channel.messages, cpu_seconds(bot.pid)
        print(
            f"The puzzles were ready {time.monotonic() - command.sent_at:.1f} s after the command"
        )
        runs = await asyncio.gather(*(_run(racer, post, size > 1) for racer in racers))
        cpu = cpu_seconds(bot.pid) - cpu
        await until(lambda: post.latest.files and "🏃" not in post.latest.text, PATIENCE)
    seconds = [each for times, _ in runs for each in times]
    print(f"{len(seconds)} presses: {timings(seconds)}")
    print(f"Within 500 ms: {sum(each <= 0.5 for each in seconds) / len(seconds):.1%}")
    print(f"Runs that were refused a press: {sum(not is_whole for _, is_whole in runs)}")
    print(f"The bot's CPU time: {1000 * cpu / len(seconds):.1f} ms a press")
    gaps = [later.shown_at - earlier.shown_at for earlier, later in pairwise(post.versions)]
    print(f"{len(gaps)} edits, at least {min(gaps):.1f} s apart")


async def _run(racer: Person, post: Message, pauses: bool) -> tuple[list[float], bool]:
    """Returns the time of each press, and whether the run reached its result."""
    dice, seconds = random.Random(racer.name), []
    await asyncio.sleep(dice.random())
    press = racer.press(post, "Go")
    while True:
        board = await press
        seconds.append(press.latency)
        if not (choices := requests_on(board, RacePress)):
            return seconds, "Your run" in board.text
        await asyncio.sleep(dice.uniform(0.5, 1.5) * pauses)
        press = racer.press(board, custom_id=dice.choice(choices).custom_id)


BENCHMARKS = (race,)
TINY = {"race": 1}
