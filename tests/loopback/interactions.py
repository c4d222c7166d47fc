"""One command, press or autocomplete, from the person's action to the bot's answer."""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple

from .mentions import IN_AN_ANSWER
from .messages import LOADING, PRIVATE, Post
from .permissions import Permission
from .refusals import refusal, require

COMMAND, COMPONENT, AUTOCOMPLETE = 2, 3, 4
REPLY, DEFERRED_REPLY, DEFERRED_UPDATE, UPDATE, CHOICES = 4, 5, 6, 7, 8
CALLBACKS = {
    COMMAND: {REPLY, DEFERRED_REPLY},
    COMPONENT: {REPLY, DEFERRED_REPLY, DEFERRED_UPDATE, UPDATE},
    AUTOCOMPLETE: {CHOICES},
}
REMEMBERED_WITHOUT_HISTORY = 500


class Unanswered(AssertionError):
    """The person saw "This interaction failed", or was left waiting."""


class Acknowledgement(NamedTuple):
    type: int
    latency: float


class Interaction:
    """Awaiting it gives `answer()`."""

    def __init__(self, person, kind, channel, pressed=None):
        self.world = person.world
        self.person = person
        self.kind = kind
        self.channel = channel
        self.id = self.world.clock.snowflake()
        self.token = f"token-{self.id}"
        self.sent_at = time.monotonic()
        self.ack = None
        self.latency = None
        self.answers = []
        self.requests = []
        self._expired = False
        self._pressed = pressed
        self._original = None
        self._followups = {}
        self._acknowledged = asyncio.Event()
        self._answered = asyncio.Event()
        self.world.interactions[self.token] = self

    def __await__(self):
        return self.answer().__await__()

    async def acknowledged(self):
        """The first callback's type and latency. Raises Unanswered once it is too late for one."""
        await _wait(self._acknowledged, self.world.ack_window - self._age)
        if not self.ack:
            raise Unanswered(f"not acknowledged in time; requests: {self.requests}")
        return self.ack

    async def answer(self, within=None):
        """The first Message shown, past any defer; for autocomplete, {name: value} of choices."""
        within = max(10, self.world.ack_window) if within is None else within
        await self.acknowledged()
        await _wait(self._answered, within)
        if not self.answers:
            raise Unanswered(f"deferred, then nothing for {within} s; requests: {self.requests}")
        return self.answers[0]

    def expire(self):
        """As if the token's 15 minutes were over."""
        self._expired = True

    @property
    def _age(self):
        return time.monotonic() - self.sent_at

    @property
    def _must_be_private(self):
        """Nothing else makes it so: an answer can be public where its person may not write."""
        guild = self.channel.guild
        if not guild or guild.joined or guild.installed:
            return False
        return Permission.USE_EXTERNAL_APPS not in self.channel.permissions_of(self.person)

    def callback(self, body, uploads):
        """Applies the bot's first response, and returns the message that it made or changed."""
        if self.ack:
            raise refusal(40060)
        if self._expired or self._age > self.world.ack_window:
            raise refusal(10062)
        kind, data = body["type"], body.get("data") or {}
        require(kind in CALLBACKS[self.kind], f"callback type {kind} can't answer this interaction")
        message = None
        if kind == REPLY:
            message = self._post(data, uploads)
        elif kind == DEFERRED_REPLY:
            message = self._post({"flags": (data.get("flags") or 0) & PRIVATE | LOADING}, {})
        elif kind == UPDATE:
            message = self._pressed.edit(data, uploads)
        elif kind == CHOICES:
            self._offer(data["choices"])
        self._original = message.post if message else self._pressed
        self.ack = Acknowledgement(kind, self._age)
        self._acknowledged.set()
        if kind in (REPLY, UPDATE):
            self._show(message)
        return message

    def check_token(self):
        if self._expired or self._age > self.world.token_lifetime:
            raise refusal(50027)
        if not self.ack:
            raise refusal(10015)

    def find(self, message_id):
        """The post with this id, or "@original", if this token reaches it."""
        post = self._original if message_id == "@original" else self._followups.get(int(message_id))
        if not post or post.deleted:
            raise refusal(10008)
        return post

    def edit(self, message_id, body, uploads):
        return self._show(self.find(message_id).edit(body, uploads))

    def follow_up(self, body, uploads):
        # The first followup after "thinking…" takes its place, and with it its privacy.
        if self._original and self._original.latest.loading and not self._original.deleted:
            self._followups[self._original.id] = self._original
            return self.edit("@original", body, uploads)
        return self._show(self._post(body, uploads))

    def _post(self, body, uploads):
        if self.channel.id not in self.world.channels:
            raise refusal(10003)
        if self._must_be_private:
            body = body | {"flags": (body.get("flags") or 0) | PRIVATE}
        post = Post(self.channel, self.world.bot_user, body, uploads, IN_AN_ANSWER)
        self._followups[post.id] = post
        return post.latest

    def _offer(self, choices):
        require(len(choices) <= 25, "at most 25 choices")
        for choice in choices:
            require(1 <= len(choice["name"]) <= 100, "a choice's name has 1 to 100 characters")
            require(len(str(choice["value"])) <= 100, "a choice's value has at most 100 characters")
        self._record({choice["name"]: choice["value"] for choice in choices})

    def _show(self, message):
        if self.world.history:
            self.person.seen.append(message)
        for onlooker in self.world.onlookers:
            onlooker(self.person, message)
        self._record(message)
        return message

    def _record(self, answer):
        self.answers.append(answer)
        if self._answered.is_set():
            return
        self.latency = self._age
        self._answered.set()
        if not self.world.history:
            # The latest stay, since a retry or a followup may yet come for them.
            self.world.answered.append(self.token)
            if len(self.world.answered) > REMEMBERED_WITHOUT_HISTORY:
                del self.world.interactions[self.world.answered.popleft()]


async def _wait(event, seconds):
    if not event.is_set():
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await event.wait()
