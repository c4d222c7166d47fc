"""A player without Discord, whose answers are kept as samples of each kind of message."""

from dataclasses import dataclass
from typing import cast

import discord

from bot.chat.interactions import Context, reply_to
from bot.chat.replies import Reply
from bot.chat.responses import Responder
from bot.chat.tokens import Tokens
from bot.core.app import App, Visit
from bot.core.refusals import Consent
from bot.core.requests import Request, read_custom_id


@dataclass(frozen=True)
class _NoInteraction:
    """Stands in for an interaction, with only the attributes that handlers read."""

    data = guild = message = None
    locale = discord.Locale.american_english


class Rehearsal(Responder):
    """Keeps what a handler would send."""

    def __init__(self, app: App) -> None:
        super().__init__(cast(discord.Interaction, _NoInteraction()))
        self.app, self.visit = app, Visit(user_id=100, name="Sample", server_id=1, is_admin=True)
        self.samples: dict[str, Reply] = {}
        self._sent: list[Reply] = []

    async def send(self, reply: Reply, *, interim: bool = False) -> bool:
        if interim:
            self.samples.setdefault("Progress bar", reply)
        else:
            self._sent.append(reply)
        return True

    async def do(self, name: str, request: Request, consent: Consent | None = None) -> Reply:
        """Keeps the first answer as the sample `name`, unless that is empty."""
        self._sent = []
        context = Context(self.app, self.visit, self._interaction, self, consent, Tokens())
        self._sent.append(await reply_to(request, context))
        if name:
            self.samples[name] = self._sent[0]
        return self._sent[0]

    async def press(self, name: str, message: Reply, kind: type[Request]) -> Reply:
        for item in message.view().walk_children():
            found = read_custom_id(getattr(item, "custom_id", None) or "")
            if found and isinstance(found[0], kind):
                return await self.do(name, *found)
        raise LookupError(f"no {kind.__name__} button")
