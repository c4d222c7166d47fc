"""Deals and puzzles that are the same in every run, though the product takes no seed."""

import random
from collections import Counter
from functools import cache

from bot.core.worker_process import WorkerProcess
from oddeven.grading import daily_deal


def seed_deals(seed, patch=setattr):
    """Replaces the system's randomness in this process, and in the jobs that it gives to workers.

    Jobs may reach a worker in any order, so each is seeded by how many like it came before.
    """
    dice, jobs, call = random.Random(seed), Counter(), WorkerProcess.call

    def call_seeded(worker, work, arguments):
        kind = getattr(work, "__name__", ""), *(a for a in arguments if isinstance(a, int | str))
        jobs[kind] += 1
        return call(worker, _in_worker, (f"{seed} {kind} {jobs[kind]}", work, arguments))

    patch(random, "SystemRandom", lambda: dice)
    patch(WorkerProcess, "call", call_seeded)


def share_dailies(patch):
    """Grading a daily takes a second, so every test gets the same series of them at each level."""
    dealt, call = Counter(), WorkerProcess.call

    def call_or_deal(worker, work, arguments):
        if work is not daily_deal:
            return call(worker, work, arguments)
        dealt[arguments] += 1
        return _daily(*arguments, dealt[arguments]), None

    patch(WorkerProcess, "call", call_or_deal)


@cache
def _daily(level, number):
    return daily_deal(level, random.Random(f"{level} {number}"))


def _in_worker(seed, work, arguments):
    dice = random.Random(seed)
    random.SystemRandom = lambda: dice
    return work(*arguments)
