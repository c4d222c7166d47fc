import math
import multiprocessing
import os
import subprocess
import sys
import time

import pytest

from bot.core import allowance
from bot.core.worker_process import WorkerDiedError
from bot.core.workers import BusyError, WorkerPool, Workers, affordable
from tests.loopback import until

MIB = 2**20


def is_gone(pid):
    return pid not in [child.pid for child in multiprocessing.active_children()]


@pytest.mark.parametrize(
    "files",
    [
        {
            "proc/self/cgroup": "0::/pods/bot\n",
            "sys/fs/cgroup/pods/bot/cpu.max": "max 100000\n",
            "sys/fs/cgroup/pods/bot/memory.max": f"{256 * MIB}\n",
            "sys/fs/cgroup/pods/cpu.max": "50000 100000\n",
            "sys/fs/cgroup/pods/memory.max": "max\n",
        },
        {
            "proc/self/cgroup": "5:memory:/docker/1f\n4:cpu,cpuacct:/docker/1f\n1:name=systemd:/\n",
            "sys/fs/cgroup/cpu/cpu.cfs_quota_us": "50000\n",
            "sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000\n",
            "sys/fs/cgroup/cpu/docker/cpu.cfs_quota_us": "-1\n",
            "sys/fs/cgroup/cpu/docker/cpu.cfs_period_us": "100000\n",
            "sys/fs/cgroup/memory/memory.limit_in_bytes": f"{256 * MIB}\n",
        },
    ],
)
def test_the_allowance_follows_control_groups_of_either_version(tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert (allowance.cores(tmp_path), allowance.memory(tmp_path)) == (0.5, 256 * MIB)


def test_two_cores_of_a_large_machine_get_the_smallest_pools(monkeypatch, tmp_path):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {3, 7}, raising=False)
    assert (allowance.cores(tmp_path), allowance.memory(tmp_path)) == (2, math.inf)
    assert Workers().slow.capacity == Workers(1).slow.capacity < Workers(3).slow.capacity
    sizes = [affordable(*host) for host in ((0.5, math.inf), (64, 256 * MIB), (64, math.inf))]
    assert sizes == [1, 1, 4]


async def test_a_worker_is_reused_and_passes_on_what_it_raises():
    pool = WorkerPool(2, capacity=4, niceness=0, patience=60, thinkers=set())
    pid = await pool.think(7, os.getpid)
    with pytest.raises(ValueError, match="invalid literal"):
        await pool.think(7, int, "seven")
    assert await pool.think(7, os.getpid) == pid != os.getpid()
    pool.close()
    assert is_gone(pid)


async def test_an_idle_worker_goes_and_another_comes_when_needed():
    pool = WorkerPool(1, capacity=1, niceness=0, patience=60, thinkers=set(), idle_seconds=0.05)
    pid = await pool.think(7, os.getpid)
    await until(lambda: is_gone(pid), 60)
    assert await pool.think(7, os.getpid) != pid
    pool.close()


async def test_a_hung_worker_is_ended_and_its_player_may_ask_again():
    pool = WorkerPool(1, capacity=1, niceness=0, patience=0.2, thinkers=set())
    for _ in range(2):
        with pytest.raises(BusyError, match="took too long"):
            await pool.think(7, time.sleep, 600)


async def test_a_worker_that_has_run_out_of_memory_is_replaced():
    pool = WorkerPool(1, capacity=1, niceness=0, patience=60, thinkers=set())
    pid = await pool.think(7, os.getpid)
    with pytest.raises(WorkerDiedError):
        await pool.think(7, bytearray, 2**62)
    assert is_gone(pid)
    assert await pool.think(7, pow, 2, 5) == 32
    pool.close()


def test_a_user_has_one_job_over_both_pools_and_the_bots_own_work_is_never_refused():
    workers = Workers(1)
    with workers.slow.job(7), workers.slow.job(8):
        with pytest.raises(BusyError, match="your last request"), workers.quick.job(7):
            pass
        with pytest.raises(BusyError, match="busy"), workers.slow.job(9):
            pass
        with workers.slow.job(None), workers.quick.job(9):
            assert (workers.slow.jobs, workers.quick.jobs) == (2, 1)


def test_workers_need_no_semaphores_and_so_no_dev_shm():
    script = """
import _multiprocessing, asyncio
del _multiprocessing.SemLock
from bot.core.workers import Workers
print(asyncio.run(Workers().quick.think(7, pow, 2, 5)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "32\n"
