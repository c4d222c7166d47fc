"""A message that is ready to go, and where it should land."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from io import BytesIO

import discord
from discord import ui

Item = ui.Item[ui.LayoutView]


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
        view = ui.LayoutView(timeout=None)
        for item in self.items:
            view.add_item(item)
        # discord.py keeps a running view for good. Presses are routed by custom_id instead.
        view.stop()
        return view

    def attachments(self) -> list[discord.File]:
        return [discord.File(BytesIO(data), name) for name, data in self.files.items()]
