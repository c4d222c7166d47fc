"""Facts for the gaps of a phrase that Discord shows in its own way."""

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
