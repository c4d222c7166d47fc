"""A PostgreSQL server of a test's own, which it may stop and start."""

import asyncio
import os
import shutil
import socket
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

# PostgreSQL refuses to run as root.
OWNER = "postgres" if os.name == "posix" and os.geteuid() == 0 else None


class Cluster:
    def __init__(self, programs, folder):
        self._programs, self._folder = programs, folder
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]
        self.url = f"postgresql://postgres@127.0.0.1:{self._port}/postgres"

    @property
    def running(self):
        return (self._folder / "data" / "postmaster.pid").exists()

    async def create(self):
        await self._run("initdb", "--username=postgres", "--auth=trust", "-EUTF8", "--no-sync")

    async def start(self):
        # Without fsync (-F), since only the server crashes, never the machine.
        options = f"-h 127.0.0.1 -p {self._port} -k '' -F"
        await self._run("pg_ctl", "start", "--wait", "--log=server.log", "-o", options)

    async def crash(self):
        """Stops without a checkpoint, so the next start has to recover from the log."""
        await self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    async def _run(self, program, *arguments):
        process = await asyncio.create_subprocess_exec(
            self._programs / program,
            *arguments,
            cwd=self._folder,
            env={"PGDATA": "data", "LC_ALL": "C"},
            user=OWNER,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        output, _ = await process.communicate()
        assert process.returncode == 0, output.decode()


def _programs():
    """Debian keeps the server's programs off the PATH."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(initdb).parent for initdb in found if initdb), None)


@asynccontextmanager
async def private_cluster():
    pytest.importorskip("asyncpg", reason="PostgreSQL: the postgres extra is not installed")
    if not (programs := _programs()):
        pytest.skip("PostgreSQL: install its server (initdb, pg_ctl) to test a restart")
    # Not pytest's tmp_path, which only its own user can enter.
    with tempfile.TemporaryDirectory(prefix="cluster-") as folder:
        if OWNER:
            try:
                shutil.chown(folder, OWNER)
            except LookupError:
                pytest.skip(f"PostgreSQL: root needs a user named {OWNER} to run it as")
        cluster = Cluster(programs, Path(folder))
        await cluster.create()
        try:
            await cluster.start()
            yield cluster
        finally:
            if cluster.running:
                await cluster.crash()
