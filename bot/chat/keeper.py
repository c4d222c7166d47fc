"""The keeper of public messages: it gives each a turn when the database says that it is due.

A message is due when its subject has changed and it has rested, or at a time that its feature has
named. A turn that fails is tried again after a wait that doubles each time.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import closing, suppress
from typing import NamedTuple

import discord

from bot.chat.editing import Editor
from bot.core.app import App
from bot.core.logs import report_failure
from storage import public_messages
from storage.database import UnavailableError
from storage.public_messages import REST_SECONDS, Problem, PublicMessage

AT_ONCE = 16
"""The most turns at once for each feature, so that the daily's midnight rush delays no other."""
PASSING_BACKOFF, LASTING_BACKOFF = (5, 600), (300, 3600)
"""The first and the longest wait after a failure."""
LOOK_SECONDS = 5


class Updated(NamedTuple):
    due_at: int | None
    """When the clock alone will next change the message, if ever."""
    problem: Problem | None = None


Update = Callable[[App, Editor, PublicMessage], Awaitable[Updated]]
"""A feature's turn: it brings one message up to date. It must be safe to repeat."""


class Keeper:
    def __init__(
        self, client: discord.AutoShardedClient, app: App, updates: Mapping[str, Update]
    ) -> None:
        self._client, self._app, self._updates = client, app, updates
        count, shards = self._shards()
        self.editor = Editor(client, share=len(shards) / count)
        self.turns: dict[tuple[str, int], asyncio.Task[None]] = {}
        """By feature and server. One each at a time, so that a busy server delays no other."""

    async def run(self) -> None:
        """Runs until it is cancelled, and then cancels the turns that are under way."""
        await self._client.wait_until_ready()
        try:
            while True:
                # It listens from before the read, so that no change can fall in between. The
                # demo's simulator knows this wait, and not an `asyncio.Event`'s.
                with (
                    closing(self._client.wait_for("messages_due")) as woken,
                    suppress(TimeoutError),
                ):
                    async with asyncio.timeout(await self._start_what_is_due()):
                        await woken
        finally:
            for task in self.turns.values():
                task.cancel()
            await asyncio.gather(*self.turns.values(), return_exceptions=True)

    def _shards(self) -> tuple[int, Sequence[int]]:
        """How many shards the bot has, and which of them this process runs."""
        count = self._client.shard_count or 1
        return count, self._client.shard_ids or range(count)

    async def _start_what_is_due(self) -> int | None:
        """Returns the seconds until it must look again, or None if it need only be woken."""
        count, shards = self._shards()
        # Another process can make a message due, and can't wake this one.
        waits = [LOOK_SECONDS] if len(shards) < count else []
        try:
            for feature in self._updates:
                if wait := await self._start_turns(feature):
                    waits.append(wait)
        except Exception as error:
            report_failure("read what is due", error)
            waits.append(LOOK_SECONDS)
        return min(waits, default=None)

    async def _start_turns(self, feature: str) -> int | None:
        # Noted before the read: a turn that ends during it may leave us a stale row.
        busy = {server_id for name, server_id in self.turns if name == feature}
        while (room := AT_ONCE - len(busy)) > 0:
            due = await public_messages.soonest(self._app.db, feature, *self._shards(), room, busy)
            for kept in due:
                if (wait := (kept.due_at or 0) - self._app.now()) > 0:
                    return wait
                if kept.server_id not in busy:
                    busy.add(kept.server_id)
                    self.turns[feature, kept.server_id] = asyncio.create_task(
                        self._turn(feature, kept)
                    )
            if len(due) < room:
                break
        return None

    async def _turn(self, feature: str, kept: PublicMessage) -> None:
        try:
            await self._record(kept, await self._updates[feature](self._app, self.editor, kept))
        except Exception as error:
            report_failure(f"keep the {feature} message in server {kept.server_id}", error)
            await self._postpone(kept, error)
        finally:
            del self.turns[feature, kept.server_id]
            self._app.wake_keeper()

    async def _record(self, kept: PublicMessage, updated: Updated) -> None:
        db, now, (due_at, problem) = self._app.db, self._app.now(), updated
        is_lasting = problem is not Problem.NO_ANSWER
        is_got_round = is_lasting and self.editor.tokens.answer(kept.message_id)
        if problem is None or problem is Problem.DELETED or is_got_round:
            await public_messages.rest(db, kept, now + REST_SECONDS, due_at, problem)
            return
        first, longest = LASTING_BACKOFF if is_lasting else PASSING_BACKOFF
        retry_at = now + min(first * 2 ** min(kept.failures, 10), longest)
        await public_messages.back_off(db, kept, problem, min(retry_at, due_at or retry_at))

    async def _postpone(self, kept: PublicMessage, error: Exception) -> None:
        """Puts off a failed message, which would otherwise stay due and crowd out others."""
        if not isinstance(error, UnavailableError):
            with suppress(UnavailableError):
                later = self._app.now() + LASTING_BACKOFF[0]
                await public_messages.reschedule(self._app.db, kept.id, later)
                return
        await asyncio.sleep(REST_SECONDS)
