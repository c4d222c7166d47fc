"""The pieces that every message is made of."""

import re
import unicodedata
from datetime import date

from discord import ButtonStyle, ComponentType

from bot.chat.replies import Item
from bot.chat.requests import Request

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_SUIT = re.compile("([♠♣♥♦])(?!\ufe0e)")
_JOINERS = "\u200c\u200d"  # needed to spell Persian, Indic scripts and some emoji


def literal(text: str) -> str:
    """A user's text as text: no markdown, mention, tag, link, line break or change of direction."""
    visible = (
        char
        for char in " ".join(text.split())
        if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return _PUNCTUATION.sub(r"\\\g<0>", "".join(visible))


def player_name(name: str) -> str:
    return literal(name[:32]).strip() or "A player"


def plain_suits(text: str) -> str:
    """As colour emoji, spades and clubs all but vanish on a dark ground. U+FE0E asks for text."""
    return _SUIT.sub("\\1\ufe0e", text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def long_date(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"


def text(*lines: str) -> Item:
    """The lines that aren't empty."""
    return {"type": ComponentType.text_display.value, "content": "\n".join(filter(None, lines))}


def picture(file_name: str, description: str) -> Item:
    item = {"media": {"url": f"attachment://{file_name}"}, "description": description[:1024]}
    return {"type": ComponentType.media_gallery.value, "items": [item]}


def download(file_name: str) -> Item:
    return {"type": ComponentType.file.value, "file": {"url": f"attachment://{file_name}"}}


def button(
    label: str, request: Request, style: ButtonStyle = ButtonStyle.secondary, enabled: bool = True
) -> Item:
    return {
        "type": ComponentType.button.value,
        "style": style.value,
        "label": label,
        "custom_id": request.custom_id,
        "disabled": not enabled,
    }


def row(*items: Item) -> Item:
    return {"type": ComponentType.action_row.value, "components": list(items)}
