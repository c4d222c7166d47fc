"""A message that is ready to go, and where it should land."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from io import BytesIO
from typing import Any

import discord
from discord import ui

Item = dict[str, Any]
"""A component, as Discord's API has it. Building a board of discord.ui objects is slow."""


class Placement(Enum):
    PRIVATE = auto()
    """A new message that only the asker sees."""
    PUBLIC = auto()
    EDIT_IF_PRIVATE = auto()
    """In place of the pressed message if that is private, and otherwise `PRIVATE`."""
    EDIT = auto()
    """In place of the pressed message, whoever can see it."""


@dataclass(frozen=True)
class Reply:
    items: Sequence[Item]
    files: dict[str, bytes] = field(default_factory=dict)
    placement: Placement = Placement.PRIVATE

    def view(self) -> ui.LayoutView:
        return _View(self.items)

    def attachments(self) -> list[discord.File]:
        return [discord.File(BytesIO(data), name) for name, data in self.files.items()]


class _View(ui.LayoutView):
    """Carries finished components through discord.py, which sends nothing but views."""

    def __init__(self, items: Sequence[Item]) -> None:
        super().__init__(timeout=None)
        self._items = items
        # discord.py keeps a running view for good. Presses are routed by custom_id instead.
        self.stop()

    def to_components(self) -> list[Item]:
        return list(self._items)

    def has_components_v2(self) -> bool:
        return True
