"""Waiting for something that another process does."""

import asyncio
import time


async def until(condition, within=30):
    """Polls `condition()` and returns its first true value."""
    deadline = time.monotonic() + within
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"{condition} was still false after {within} s")
        await asyncio.sleep(0.005)
    return value
