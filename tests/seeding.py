"""Deals and puzzles that are the same in every run, though the product takes no seed."""

import random
from collections import Counter
from functools import cache

from bot.core.worker_process import WorkerProcess
from oddeven.grading import daily_deal
from oddeven.practice.puzzles import new_puzzle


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


def share_what_is_made(patch):
    """A daily or a puzzle takes a while to find, so every test gets the same series of them."""
    made, call = Counter(), WorkerProcess.call

    def call_or_share(worker, work, arguments):
        if work not in (daily_deal, new_puzzle):
            return call(worker, work, arguments)
        made[work, arguments] += 1
        return shared(work, *arguments, made[work, arguments]), None

    patch(WorkerProcess, "call", call_or_share)


@cache
def shared(make, grade, number=1):
    """What a test gets from the workers when it asks for that grade for the `number`th time."""
    return make(grade, random.Random(f"{grade} {number}"))


def _in_worker(seed, work, arguments):
    dice = random.Random(seed)
    random.SystemRandom = lambda: dice
    return work(*arguments)
