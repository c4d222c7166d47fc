"""Values for a phrase's gaps that Discord formats itself: mentions and times."""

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
