"""A reply, and the parts that it is made of."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from io import BytesIO
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.core.requests import Request, read_custom_id

Button = ui.Button[ui.LayoutView]


def button(
    label: str, request: Request, style: ButtonStyle = ButtonStyle.secondary, enabled: bool = True
) -> Button:
    return ui.Button(label=label, custom_id=request.custom_id, style=style, disabled=not enabled)


def requests_in(message: discord.Message | None) -> list[Request]:
    """What the buttons of a message ask for."""
    rows = (getattr(each, "children", ()) for each in (message.components if message else ()))
    read = (
        read_custom_id(getattr(child, "custom_id", None) or "") for row in rows for child in row
    )
    return [found[0] for found in read if found]


MOST_CHARACTERS = 4000
NO_PINGS = discord.AllowedMentions.none()

_SUIT = re.compile("([♠♣♥♦])(?!\ufe0e)")

Item = ui.Item[ui.LayoutView]


class Placement(Enum):
    PRIVATE = auto()
    """A new message that only the asker sees."""
    PUBLIC = auto()
    EDIT_IF_PRIVATE = auto()
    """In place of the pressed message if that is private, and otherwise `PRIVATE`."""
    EDIT = auto()
    """In place of the pressed message, whoever can see it."""


class Picture(ui.MediaGallery[ui.LayoutView]):
    def __init__(self, name: str, description: str, in_words: Callable[[], str] | None) -> None:
        description = description[:1024]
        super().__init__(discord.MediaGalleryItem(f"attachment://{name}", description=description))
        self.file_name, self.description, self.in_words = name, description, in_words


@dataclass(frozen=True)
class Reply:
    items: Sequence[Item]
    files: dict[str, bytes] = field(default_factory=dict)
    placement: Placement = Placement.PRIVATE
    pings: discord.AllowedMentions = NO_PINGS
    """Whom it mentions. Only a new message notifies them."""
    content: str = ""
    """The words of a `herald`."""

    def view(self) -> ui.LayoutView | ui.View:
        view = ui.View(timeout=None) if self.content else ui.LayoutView(timeout=None)
        for item in self.items:
            view.add_item(item)
        # discord.py keeps a running view for good. Presses are routed by custom_id instead.
        view.stop()
        return view

    def length(self) -> int:
        return sum(len(item.content) for item in self.items if isinstance(item, ui.TextDisplay))

    def attachments(self) -> list[discord.File]:
        return [discord.File(BytesIO(data), name) for name, data in self.files.items()]

    def as_new(self) -> dict[str, Any]:
        """The arguments that send it."""
        content = {"content": self.content} if self.content else {}
        return {
            **content,
            "view": self.view(),
            "files": self.attachments(),
            "allowed_mentions": self.pings,
        }

    def as_edit(self) -> dict[str, Any]:
        """The arguments that edit a message into this reply. Discord rebuilds its mentions."""
        sent = self.as_new()
        return {"content": None, "attachments": sent.pop("files"), **sent}

    def herald(self, words: str) -> "Reply":
        """A plain message with the first row of buttons, to be sent and then edited into this one.

        A phone's notification shows plain content, and none of the words of a layout.
        """
        first = next(item for item in self.items if isinstance(item, ui.ActionRow))
        buttons = [
            Button(label=b.label, custom_id=b.custom_id, style=b.style)
            for b in first.children
            if isinstance(b, ui.Button)
        ]
        return Reply(buttons, {}, self.placement, self.pings, words)

    def without_pictures(self, note: str = "") -> "Reply":
        """With nothing to upload: each picture is in words, if they fit, and `note` comes last."""
        room = MOST_CHARACTERS - self.length() - len(note)
        items: list[Item] = []
        for item in self.items:
            if isinstance(item, Picture):
                words = item.in_words() if item.in_words else item.description
                if words and (length := len(words) + len(_SUIT.findall(words))) <= room:
                    room -= length
                    items.append(text(words))
            elif not isinstance(item, ui.File):
                items.append(item)
        return replace(self, items=[*items, text(note)] if note else items, files={})


ANSWERED = Reply([])
"""What a handler returns if it has sent its answer itself, to go on working after that."""


def text(*lines: str) -> Item:
    """The lines that aren't empty."""
    # As colour emoji, spades and clubs all but vanish on a dark ground. U+FE0E asks for text.
    return ui.TextDisplay(_SUIT.sub("\\1\ufe0e", "\n".join(filter(None, lines))))


def picture(file_name: str, description: str, in_words: Callable[[], str] | None = None) -> Item:
    """Where it can't be sent, `in_words` takes its place, or else its description."""
    return Picture(file_name, description, in_words)


def download(file_name: str) -> Item:
    return ui.File(f"attachment://{file_name}")


def row(*items: Item) -> Item:
    return ui.ActionRow(*items)


def mentioning(*, users: Sequence[int] = (), roles: Sequence[int] = ()) -> discord.AllowedMentions:
    """Allows these mentions, and no others."""
    return discord.AllowedMentions(
        everyone=False,
        users=[discord.Object(each) for each in users] or False,
        roles=[discord.Object(each) for each in roles] or False,
        replied_user=False,
    )
