"""What a command or a button asks for, and how a button holds that in its custom_id.

A custom_id is a tag and the request's fields, joined by colons. It is all the state that a message
has, so a button works after any restart. Buttons stay in channels for good: a released tag keeps
its fields and its meaning, and can gain further fields if they have defaults. No custom_id grants
anything, since each use case checks its presser.
"""

import re
from dataclasses import dataclass
from typing import Any, ClassVar, dataclass_transform

from bot.core.refusals import Consent
from bot.core.tables import ACTIONS, Action
from oddeven.wording import Phrase

UNKNOWN_BUTTON = Phrase("I don't know that button. It may be from an older version of me.")


_KINDS: dict[str, type["Request"]] = {}


@dataclass_transform(frozen_default=True)
class Request:
    tag: ClassVar[str]
    """Empty for what only a command can ask."""
    is_play: ClassVar[bool]
    """Whether it is kept to the channels that a server has chosen for play."""
    is_other_table: ClassVar[bool]
    """Whether it shows a lesson, puzzle, race or relay, which typed moves don't act on."""
    asks_apart: ClassVar[bool] = False
    """Whether a question about it is a new message, and so leaves the pressed one in view."""

    def __init_subclass__(
        cls, tag: str = "", is_play: bool = False, is_other_table: bool = False
    ) -> None:
        cls.tag, cls.is_play, cls.is_other_table = tag, is_play or is_other_table, is_other_table
        dataclass(frozen=True)(cls)
        if tag:
            _KINDS[tag] = cls

    @property
    def custom_id(self) -> str:
        assert self.tag, "a button's request needs a tag"
        return ":".join([self.tag, *map(str, vars(self).values())])


def confirming(request: Request, consent: Consent) -> str:
    """The custom_id of a Confirm button: the request that was asked about, with its consent."""
    return f"yes:{consent.asked_at}:{consent.about}:{request.custom_id}"


def read_custom_id(custom_id: str) -> tuple[Request, Consent | None] | None:
    """The request and the consent that a button holds, or None if no release wrote it."""
    if not re.fullmatch(r"[\w:.\-]{1,100}", custom_id, re.ASCII):
        return None
    parts, consent = custom_id.split(":"), None
    try:
        if parts[0] == "yes":
            _, asked_at, about, *parts = parts
            consent = Consent(about, _count(asked_at))
        tag, *texts = parts
        kind = _KINDS[tag]
        types = list(kind.__annotations__.values())
        return kind(*(_read(types[at], text) for at, text in enumerate(texts))), consent
    except (LookupError, TypeError, ValueError):
        return None


def _read(field: Any, text: str) -> Any:
    if field == Action:
        return ACTIONS[text]
    return _count(text) if field is int else field(text)


def _count(text: str) -> int:
    if not text.isdigit() or int(text) >= 2**63:
        raise ValueError(text)
    return int(text)


# The shared notices offer these three, which the features serve.


class Play(Request, tag="play", is_play=True): ...


class PlayDaily(Request, tag="daily", is_play=True):
    posted_for: int = 0
    """The daily whose post holds the button, by which a post can be found again."""


class BackUnchanged(Request, tag="keep", is_play=True):
    """Cancel, on a question about the game."""
