"""What a feature brings to the bot, besides the commands and handlers that its chat registers."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from types import ModuleType

import discord

from bot.chat.keeper import Update
from bot.chat.rehearsal import Rehearsal
from bot.core.app import App
from bot.core.own_data import OwnData


@dataclass(frozen=True)
class Feature:
    name: str
    chat: tuple[ModuleType, ...]
    """The modules that register its commands and handlers, as they are imported."""
    own_data: OwnData
    rehearse: Callable[[Rehearsal], Awaitable[None]]
    """Makes one message of each of its kinds, for `oddeven check --channel`."""
    update: Update | None = None
    """Brings one of its public messages up to date."""
    hourly: Callable[[discord.AutoShardedClient, App], Awaitable[None]] | None = None
