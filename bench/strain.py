"""How the bot's real process bears heavy work and faults while people play. Linux only."""

import asyncio
import time
from collections.abc import Sequence
from datetime import timedelta

from bench.players import Player, at_leisure, gather_players, live_actions, one_at_a_time
from bench.stage import PATIENCE, cpu_seconds, mib, open_stage
from bench.trials import timings
from bot.core.app import App, Visit
from bot.core.workers import Workers
from bot.daily import entry
from bot.games import closing
from bot.host.features import OWN_DATA
from oddeven.grading import daily_deal
from storage import dailies, posts, servers
from storage.backends.schema import open_database
from storage.database import Database
from tests.bot.long_history import add_games
from tests.loopback import Loopback, until
from tests.loopback.channels import Channel
from tests.loopback.people import Person
from tests.process.errands import resign
from tests.process.ordeal import Ordeal


async def busy_coach(size: int = 30) -> None:
    """Presses, and the memory of all the bot's processes, while the coach is at work.

    `size` people press about once a second. For every eight of them, another asks for a review of
    a game of up to 10 × `size` presses, and then for a hint. Shared pages count once (PSS).
    """
    async with open_stage(remembers=True) as stage:
        players = gather_players(stage.discord, size)
        askers = [Player(stage.discord.person(), 3 * n) for n in range(size // 8 + 1)]
        bot = await stage.start_bot()
        await one_at_a_time(players)
        for asker in askers:
            await _play_a_game(asker, most_presses=10 * size)
        calm = await at_leisure(players, asyncio.sleep(size / 3))
        coaching = asyncio.gather(*(_be_coached(asker.person) for asker in askers))
        playing, readings = asyncio.create_task(at_leisure(players, coaching)), []
        while not playing.done():
            await asyncio.wait([playing], timeout=0.5)
            readings.append([mib(pid, "smaps_rollup", "Pss") for pid in (bot.pid, *bot.children)])
    print(f"Presses beforehand: {timings(calm)}\nMeanwhile: {timings(playing.result())}")
    print(f"{len(askers)} reviews: {timings(coaching.result())}")
    peak = max(readings, key=sum)
    print(f"Peak memory: {sum(peak):.0f} MiB =", " + ".join(f"{each:.0f}" for each in peak))


async def _play_a_game(player: Player, most_presses: int) -> None:
    for _ in range(most_presses):
        await player.press()
        if not live_actions(player.board):
            return
    await resign(player.person)


async def _be_coached(person: Person) -> float:
    """Returns the seconds until the review was shown, any wait for room in the queue included."""
    began = time.monotonic()
    while "busy" in (await (review := person.slash("solitaire review"))).text:  # noqa: ASYNC110
        await asyncio.sleep(1)
    await until(lambda: "## Review" in review.answers[-1].text, PATIENCE)
    seconds = time.monotonic() - began
    await person.press(await person.slash("solitaire new"), "Hint")
    return seconds


async def midnight(size: int = 500, database: str = "") -> None:
    """Presses, and requests to Discord, while `size` servers turn their day together.

    Each has its post, its next deal and five unfinished attempts, and one has 4 × `size` of them.
    Each then needs a new post, and its old one made final. For every ten servers, up to 50, someone
    elsewhere presses about once a second. `database` is as for `throughput`.
    """
    async with open_stage(database, remembers=True) as stage:
        discord, db = stage.discord, await open_database(stage.database_url)
        channels = [discord.add_guild().channel for _ in range(size)]
        players = gather_players(discord, min(size // 10 + 1, 50))
        await _begin_the_day(db, channels)
        bot = await stage.start_bot(SHARD_COUNT=len(discord.guilds) // 2500 + 1)
        await one_at_a_time(players)
        while await db.run("SELECT 1 FROM public_messages WHERE due_at <= $1", int(time.time())):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        calm = await at_leisure(players, asyncio.sleep(len(players) / 5))

        began, cpu_before = time.time(), cpu_seconds(bot.pid)
        await db.run(
            "UPDATE dailies SET closes_at = $1 WHERE server_id <= $2",
            int(began),
            channels[-1].guild.id,
        )
        await db.run("UPDATE public_messages SET due_at = 0")
        await db.close()
        discord.requests.clear()
        discord.add_guild()  # which has the bot read its schedule
        during = await at_leisure(players, _all_posted(channels))
        seconds, cpu = time.time() - began, cpu_seconds(bot.pid) - cpu_before
    print(f"Presses beforehand: {timings(calm)}\nMeanwhile: {timings(during)}")
    print(f"All posted after {seconds:.0f} s, on {cpu / seconds:.0%} of a core")
    print(f"Requests in the busiest second, play aside: {discord.requests.busiest_second()}")


async def _begin_the_day(db: Database, channels: Sequence[Channel]) -> None:
    """All the servers get one deal, today and tomorrow, to spare the wait."""
    app, dealt = App(db, Workers(), lambda: int(time.time()), lambda: None, OWN_DATA), daily_deal(1)
    today, user_id = (await closing.current_day(app, channels[0].guild.id)).date, 0
    for channel in channels:
        server_id = channel.guild.id
        await servers.add(db, server_id)
        await posts.set_channel(db, server_id, channel.id, app.now())
        await dailies.add_next(db, server_id, today.isoweekday(), dealt)
        for _ in range(4 * len(channels) if channel is channels[0] else 5):
            user_id += 1
            await entry.enter(app, Visit(user_id, f"Member {user_id}", server_id))
        await dailies.add_next(db, server_id, (today + timedelta(1)).isoweekday(), dealt)


async def _all_posted(channels: Sequence[Channel]) -> None:
    for channel in channels:
        await until(lambda at=channel: len(at.messages) == 2, PATIENCE)
        await until(lambda at=channel: "Final standings" in at.messages[0].text, PATIENCE)


async def own_data(size: int = 100_000, database: str = "") -> None:
    """Presses while a player of `size` games reads their history, downloads it and deletes it.

    For every 5,000 games someone else presses about once a second. `database` is as for
    `throughput`.
    """
    async with open_stage(database, remembers=True) as stage:
        players, ann = gather_players(stage.discord, size // 5000 or 1), stage.discord.person()
        db = await open_database(stage.database_url)
        await add_games(db, ann.id, size)
        await db.close()
        bot = await stage.start_bot(BACKUPS=0)
        await one_at_a_time(players)
        for command in ("history", "stats"):
            seconds = []
            for _ in range(10):
                await (interaction := ann.slash(f"solitaire {command}"))
                seconds.append(interaction.latency)
            print(f"{command}: {timings(seconds)}")

        page, before = await ann.slash("solitaire privacy"), mib(bot.pid, "status", "VmHWM")
        press = ann.press(page, "Download my data")
        done = until(lambda: press.answers and "Everything" in press.answers[-1].text, PATIENCE)
        print(f"Presses during the download: {timings(await at_leisure(players, done))}")
        sizes = [len(answer.files[0].data) / 2**20 for answer in press.answers]
        added = mib(bot.pid, "status", "VmHWM") - before
        print(f"{len(sizes)} files, {sum(sizes):.1f} MiB; the peak memory rose {added:.0f} MiB")
        deletion = ann.press(await ann.press(page, "Delete my data"), "Confirm").answer()
        print(f"Presses during the deletion: {timings(await at_leisure(players, deletion))}")


async def faults(size: int = 1000, players: int = 16, seed: int = 1) -> None:
    """Kills the bot `size` times while a crowd plays, and audits all that they were shown.

    Each of seven kinds of fault spoils one request in 200, and the day turns at every tenth kill.
    An admin resets games after every fifth, and a backup is restored once a day.
    There are no more `players` than kills. It exits with 1 if it finds a discrepancy or,
    from 20 kills up, if any feature made no progress.
    """
    async with Loopback(history=False, log=False) as loopback:
        crowd = min(players, size)
        ordeal = Ordeal(loopback, players=crowd, seed=seed, fault_rate=0.005, kills_a_day=10)
        outcome = await ordeal.run(size)
    for name, figure in vars(outcome).items():
        print(f"{name.replace('_', ' ')}: {figure}")
    if size >= 20 and (idle := outcome.without_progress()):
        raise SystemExit(f"No progress in: {', '.join(idle)}")
    if outcome.discrepancies:
        raise SystemExit(1)


BENCHMARKS = (busy_coach, midnight, own_data, faults)
TINY = {"busy_coach": 1, "midnight": 2, "own_data": 100, "faults": 1}
