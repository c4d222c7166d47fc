"""What the use cases have to say, one module an area. Nothing but words lives here.

A use case fills a phrase's gaps with facts, and `bot.chat` words it in the player's language.
Besides the facts that `render.language` knows, there are these, which Discord shows in its own way.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Member:
    id: int


@dataclass(frozen=True, slots=True)
class Channel:
    id: int


@dataclass(frozen=True, slots=True)
class Role:
    id: int


@dataclass(frozen=True, slots=True)
class Moment:
    """Shown as the time until it, or since: "in 3 hours"."""

    unix_time: int
