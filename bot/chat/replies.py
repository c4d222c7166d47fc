"""A reply, and the parts that it is made of."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from io import BytesIO

import discord
from discord import ButtonStyle, ui

from bot.core.requests import Request, read_custom_id


def button(
    label: str, request: Request, style: ButtonStyle = ButtonStyle.secondary, enabled: bool = True
) -> ui.Button[ui.LayoutView]:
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
    """Whom it may notify as a new message. An edit never does."""

    def view(self) -> ui.LayoutView:
        view = ui.LayoutView(timeout=None)
        for item in self.items:
            view.add_item(item)
        # discord.py keeps a running view for good. Presses are routed by custom_id instead.
        view.stop()
        return view

    def attachments(self) -> list[discord.File]:
        return [discord.File(BytesIO(data), name) for name, data in self.files.items()]

    def without_pictures(self, note: str = "") -> "Reply":
        """With nothing to upload: each picture is in words, if they fit, and `note` comes last."""
        room = MOST_CHARACTERS - self.view().content_length() - len(note)
        items: list[Item] = []
        for item in self.items:
            if isinstance(item, Picture):
                words = item.in_words() if item.in_words else item.description
                if (length := len(words) + len(_SUIT.findall(words))) <= room:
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
