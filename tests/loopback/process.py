"""The bot's real process."""

import asyncio
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from .waiting import until

ROOT = Path(__file__).parents[2]
PRODUCT = (sys.executable, "-m", "bot", "run")
BARE_BOT = (sys.executable, "-m", "bench.bare_bot")
# Nothing else is inherited: a developer's own token, database or proxy must stay out of it.
INHERITED = ("PATH", "HOME", "LANG", "TMPDIR", "LD_LIBRARY_PATH", "SYSTEMROOT", "TEMP")
IS_WINDOWS = sys.platform == "win32"


class BotProcess:
    """`env` may be changed between runs. A value of None leaves that variable unset."""

    def __init__(self, loopback, command, env, log_path):
        self.loopback = loopback
        self.command = command
        self.env = {"DISCORD_TOKEN": loopback.token, "DATABASE_URL": loopback.database} | env
        self._log_path = log_path
        log_path.touch()
        self._process = None

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.returncode is None

    @property
    def exit_code(self):
        return self._process.returncode

    @property
    def log(self):
        """Standard output and standard error, of every run so far."""
        return self._log_path.read_text(encoding="utf-8", errors="replace")

    @property
    def children(self):
        """The command of each live process that it has started, by its id."""
        if IS_WINDOWS:
            pytest.skip("Windows has no ps")
        listing = subprocess.check_output(["ps", "-Aww", "-o", "pid=,pgid=,stat=,args="], text=True)
        rows = (line.split(maxsplit=3) for line in listing.splitlines())
        return {
            int(pid): command
            for pid, group, state, command in rows
            if int(group) == self.pid != int(pid) and not state.startswith("Z")
        }

    @property
    def workers(self):
        """The ids of the children that think."""
        return [pid for pid, command in self.children.items() if "spawn_main" in command]

    @property
    def rss(self):
        """Resident memory in bytes, without the coach's workers'."""
        if IS_WINDOWS:
            pytest.skip("Windows has no ps")
        return 1024 * int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)]))

    async def launch(self):
        """Starts it without waiting, for a bot that is expected to fail."""
        if self.running:
            raise RuntimeError("the bot is already running")
        env = {name: os.environ.get(name) for name in INHERITED}
        env |= {"PYTHONPATH": ROOT, "PYTHONUNBUFFERED": 1} | self.env
        # These come last so that no test can point the bot at another host.
        env["DISCORD_API_URL"] = self.loopback.api_url
        env["DISCORD_GATEWAY_URL"] = self.loopback.gateway.url
        with self._log_path.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                *self.command,
                cwd=self.loopback.folder,
                env={name: str(value) for name, value in env.items() if value is not None},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self

    async def start(self, within=60):
        """Returns once its shards have read all their servers, and shard 0 has commands."""
        gateway, shards = self.loopback.gateway, self._shards()
        earlier = set(gateway.sessions.values())
        await self.launch()

        def ready():
            if not self.running:
                raise RuntimeError(f"the bot exited with {self.exit_code}:\n{self.log}")
            return (0 not in shards or any(self.loopback.commands.values())) and all(
                gateway.sessions.get(shard) not in earlier and gateway.caught_up(shard)
                for shard in shards
            )

        await self._until(ready, within, "get ready")
        return self

    async def exited(self, within=20):
        """Waits for its end. The exit code is negative if a signal ended it."""
        await self._until(lambda: not self.running, within, "exit")
        return self.exit_code

    async def stop(self, how=signal.SIGTERM):
        """Signals the bot alone, not its children, and returns its exit code."""
        if IS_WINDOWS:
            pytest.skip("Windows has no signal that asks a process to stop")
        if self.running:
            self._process.send_signal(how)
        return await self.exited()

    async def kill(self):
        if self.running:
            self._process.kill()
        return await self.exited()

    async def restart(self):
        await (self.kill() if IS_WINDOWS else self.stop())
        await self.start()

    async def close(self):
        if IS_WINDOWS and self.running:
            await self.kill()
        elif self.running:
            with suppress(ProcessLookupError):  # it has only just exited
                os.killpg(self.pid, signal.SIGKILL)
            await self._process.wait()

    def _shards(self):
        if (ids := self.env.get("SHARD_IDS")) not in (None, ""):
            return [int(shard) for shard in str(ids).split(",")]
        return range(int(self.env.get("SHARD_COUNT") or self.loopback.shard_count))

    async def _until(self, condition, within, goal):
        try:
            await until(condition, within)
        except TimeoutError:
            raise TimeoutError(f"the bot did not {goal} in {within} s:\n{self.log}") from None
