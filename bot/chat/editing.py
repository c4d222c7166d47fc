"""Editing a public message: how fast, by which route, and what a refusal means."""

import asyncio
import logging
import time
from datetime import timedelta

import discord

from bot.chat.permissions import lasting_problem
from bot.chat.replies import Reply
from bot.chat.responses import FROM_DISCORD, refuses_uploads
from bot.chat.tokens import Tokens
from bot.core.pacing import Bucket, Buckets
from storage.public_messages import Problem, PublicMessage

log = logging.getLogger(__name__)

REQUESTS_A_SECOND = 35
"""Of the 50 that Discord allows a bot, over all its processes."""
OLD_EDITS_A_SECOND = 0.45
"""In each channel, Discord takes three edits in six seconds of messages over an hour old."""
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE = 10003, 10008
LACKS_PERMISSION, THREAD_IS_ARCHIVED = 50013, 50083


class Editor:
    """Edits public messages. `share` is this process's fraction of the shards and rate limit."""

    def __init__(self, client: discord.Client, share: float) -> None:
        self.client, self.tokens = client, Tokens()
        self._requests = Bucket(REQUESTS_A_SECOND * share, burst=5 * share)
        self._old_edits = Buckets(OLD_EDITS_A_SECOND, burst=1)

    async def pace(self) -> None:
        """Waits until one more request keeps within Discord's limit."""
        await _wait_for(self._requests)

    async def show(self, kept: PublicMessage, reply: Reply) -> Problem | None:
        """Edits a message, if it has a known place. Returns what stopped the bot's own edit.

        Where that is refused, an interaction's token makes the edit instead, while it lasts.
        """
        if not (kept.channel_id and kept.message_id) or kept.problem is Problem.DELETED:
            return kept.problem
        channel = self.client.get_partial_messageable(kept.channel_id)
        try:
            is_there = await self.edit(channel.get_partial_message(kept.message_id), reply)
            return None if is_there else Problem.DELETED
        except FROM_DISCORD as error:
            problem = problem_of(error)
        if problem is not Problem.NO_ANSWER and (answer := self.tokens.answer(kept.message_id)):
            try:
                await answer.edit(**reply.as_edit())
            except FROM_DISCORD as error:
                if isinstance(error, discord.HTTPException) and error.status < 500:
                    self.tokens.drop(answer.id)
                return Problem.NO_ANSWER
        return problem

    async def edit(self, message: discord.PartialMessage, reply: Reply) -> bool:
        """Returns False if the message has been deleted. Raises for any other failure.

        It falls back to words where pictures are refused, and reopens an archived thread.
        """
        is_old = discord.utils.utcnow() - message.created_at > timedelta(minutes=55)
        may_reopen = True
        while True:
            if is_old:
                await _wait_for(self._old_edits.of(message.channel.id, time.monotonic()))
            await self.pace()
            try:
                await message.edit(**reply.as_edit())
                return True
            except discord.HTTPException as error:
                if error.code == UNKNOWN_MESSAGE:
                    return False
                if error.code == THREAD_IS_ARCHIVED and may_reopen:
                    may_reopen = False
                    await self._reopen(message.channel.id)
                elif reply.files and (refuses_uploads(error) or error.code == LACKS_PERMISSION):
                    reply = reply.without_pictures()
                else:
                    raise

    async def _reopen(self, thread_id: int) -> None:
        """Discord archives a thread that is quiet, and edits don't count as talk."""
        await self.pace()
        thread = await self.client.fetch_channel(thread_id)
        if isinstance(thread, discord.Thread):
            await self.pace()
            await thread.edit(archived=False)


def problem_of(error: Exception) -> Problem:
    if isinstance(error, discord.HTTPException) and (problem := lasting_problem(error)):
        return problem
    log.info("Discord did not take a public message: %r", error)
    return Problem.NO_ANSWER


async def _wait_for(bucket: Bucket) -> None:
    wait = bucket.wait(now := time.monotonic())
    bucket.spend(now)
    if wait:
        await asyncio.sleep(wait)
