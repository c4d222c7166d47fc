"""What play costs the bot's real process: in time, CPU, uploads and memory. Linux only."""

import compileall
import json
import random
import shutil
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path

from bench.players import Player, flat_out, gather_players, live_actions, one_at_a_time
from bench.stage import ROOT, Stage, come_to_rest, cpu_seconds, open_stage
from bench.trials import FIRST_HELD_OUT_SEED, timings
from oddeven.cards import Deal, shuffled_deal
from oddeven.game import Game
from oddeven.notation import write_deal
from oddeven.strategies import taught
from storage.encoding import decode_steps
from tests.process.inspection import query


async def throughput(size: int = 50, database: str = "") -> None:
    """A press alone, and presses a second, against a bare discord.py bot.

    `size` players press in turn, and then flat out. Each round repeats that on the bare bot, which
    has no game, database or drawing, and answers with a ready-made board. There is a round for
    every four players. `database` is the URL of a PostgreSQL server; the default is SQLite.
    """
    async with open_stage(database) as ours, open_stage() as bare:
        players, echoed = gather_players(ours.discord, size), gather_players(bare.discord, size)
        bot = await ours.start_bot()
        await flat_out(players, 5)
        board = players[0].board
        bare_bot = await bare.discord.bare_bot(board.components, board.files[0].data).start()
        for player in echoed:
            player.board = await player.person.slash("solitaire play")

        sides = {"Oddeven": (bot, players), "Bare bot": (bare_bot, echoed)}
        alone: dict[str, list[float]] = {name: [] for name in sides}
        loaded: dict[str, list[float]] = {name: [] for name in sides}
        seconds, cpu = dict.fromkeys(sides, 0.0), dict.fromkeys(sides, 0.0)
        for _ in range(size // 4 + 1):
            for name, (process, crowd) in sides.items():
                alone[name] += await one_at_a_time(crowd)
                before = cpu_seconds(process.pid)
                presses, took = await flat_out(crowd, 20)
                loaded[name] += presses
                seconds[name] += took
                cpu[name] += cpu_seconds(process.pid) - before

    for name, presses in loaded.items():
        print(f"{name}, alone: {timings(alone[name])}")
        print(f"{name}, flat out: {timings(presses)}")
        rate, ms = len(presses) / seconds[name], 1000 * cpu[name] / len(presses)
        print(f"{name}: {rate:.0f} presses a second, {ms:.1f} ms of CPU each")
    print(f"Oddeven's rate is {seconds['Bare bot'] / seconds['Oddeven']:.0%} of the bare bot's")


async def whole_game(size: int = 50, against: str = "") -> None:
    """The presses, CPU time and uploads of a whole game, here and in another release.

    `against` is the path of that release's checkout, which is only read. Each bot runs from a
    compiled copy, and they take turns at `size` seeded deals, given by `/solitaire new`. All
    settings are the defaults, except that there is no limit on presses.

    The player follows the taught rule. Where the board has Take and Leave, they press Take if the
    rule's move is a play, Leave if not, and Finish or Play it out when it is offered. Elsewhere
    they make one move a press. CPU time leaves out the bot's start-up, and takes in its workers'.
    """
    checkouts = {"This one": ROOT} | ({"The other": Path(against)} if against else {})
    async with AsyncExitStack() as stack:
        releases = {}
        for name, checkout in checkouts.items():
            releases[name] = _Release(await stack.enter_async_context(open_stage(remembers=True)))
            await releases[name].start(checkout)
        for seed in range(FIRST_HELD_OUT_SEED, FIRST_HELD_OUT_SEED + size):
            for release in releases.values():
                await release.play(shuffled_deal(random.Random(seed)))
        totals = [await release.totals() for release in releases.values()]

    print(f"{f'The mean of {size} games':26}", *(f"{name:>10}" for name in checkouts))
    for what in totals[0]:
        ours, theirs = totals[0][what], totals[-1][what]
        ratio = f"{ours / theirs:8.2f}×" if against and theirs else ""
        print(f"{what:26}", *(f"{each[what] / size:10,.2f}" for each in totals), ratio)


class _Release:
    """One side of `whole_game`."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._counts = stage, Counter[str]()
        self._person = stage.discord.person("Ann", stage.discord.add_guild().channel)

    async def start(self, checkout: Path) -> None:
        copy = self._stage.discord.folder / "release"
        for package in ("bot", "oddeven", "render", "storage"):
            shutil.copytree(checkout / package, copy / package)
        compileall.compile_dir(copy, quiet=1)
        self._bot = await self._stage.start_bot(PYTHONPATH=copy)
        await come_to_rest(self._bot)
        self._start_up, self._empty = cpu_seconds(self._bot.pid), self._stored_bytes()
        self._stage.discord.requests.clear()

    async def play(self, deal: Deal) -> None:
        board = await self._person.slash("solitaire new", deal=write_deal(deal))
        while actions := live_actions(board):
            game_id = int(next(iter(actions.values())).split(":")[1])
            sql = "SELECT steps FROM games WHERE id = ?"
            ((steps,),) = query(self._stage.database_url, sql, game_id)
            move = taught(Game(deal, decode_steps(steps)).table)
            wishes = [str(move._replace(pile=None))]
            if any(each.custom_id.endswith((":take", ":leave")) for each in board.buttons):
                wishes = ["finish", "play-out", "take" if move.is_play else "leave", *wishes]
            action = next(wish for wish in wishes if wish in actions)
            board = await self._person.press(board, custom_id=actions[action])
            self._counts["presses"] += 1
        self._counts["won"] += "104/104" in board.text

    async def totals(self) -> dict[str, float]:
        await come_to_rest(self._bot)
        own, workers = cpu_seconds(self._bot.pid) - self._start_up, cpu_seconds(*self._bot.children)
        files = {file.id: len(file.data) for seen in self._person.seen for file in seen.files}
        bodies = [request.body for request in self._stage.discord.requests if request.body]
        words = sum(len(json.dumps(body, separators=(",", ":"))) for body in bodies)
        return {
            "Won": self._counts["won"],
            "Presses": self._counts["presses"],
            "CPU, ms": 1000 * (own + workers),
            "  of which workers": 1000 * workers,
            "Uploaded, KB": (sum(files.values()) + words) / 1000,
            "  of which pictures": sum(files.values()) / 1000,
            "Stored, KB": (self._stored_bytes() - self._empty) / 1000,
        }

    def _stored_bytes(self) -> int:
        sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(query(self._stage.database_url, sql)[0][0])


async def memory(size: int = 5000) -> None:
    """The bot's resident memory, without its workers', as `size` users come and play.

    They come in ten waves, 25 to a server, and press once each. Twenty keen players make as many
    presses again, and so reach every stage of a game.
    """
    async with open_stage() as stage:
        channels = [stage.discord.add_guild().channel for _ in range(size // 25 + 1)]
        people = [stage.discord.person(f"User {n}", channels[n // 25]) for n in range(size)]
        players = [Player(person, number) for number, person in enumerate(people)]
        bot, keen = await stage.start_bot(), players[:20]
        print(f"At the start: {bot.rss / 2**20:.1f} MiB")
        for wave in range(10):
            newcomers = players[wave::10]
            await one_at_a_time(newcomers)
            await flat_out(keen, len(newcomers) // len(keen))
            print(f"After wave {wave + 1}: {bot.rss / 2**20:.1f} MiB")


BENCHMARKS = (throughput, whole_game, memory)
TINY = {"throughput": 2, "whole_game": 1, "memory": 2}
