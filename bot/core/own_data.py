"""A feature's part in what the bot tells a user about their data, gives them, and deletes."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field

from oddeven.wording import Phrase
from storage.database import Connection


@dataclass(frozen=True)
class OwnData:
    """A feature's user data. Download and deletion find tables by their `user_id` column."""

    told: Sequence[Phrase] = ()
    """Its lines in the privacy text."""
    section_names: Mapping[str, str] = field(default_factory=dict)
    """What the download calls a table, if not by its own name."""
    spared: Mapping[str, Phrase] = field(default_factory=dict)
    """The tables that a deletion spares, each with what the privacy text says of that."""
    before_erasing: Callable[[Connection, int, int], Awaitable[None]] | None = None
    """It is given the deletion's transaction, the user and the time."""
    named_in: Callable[[Connection, int], Awaitable[Sequence[int]]] | None = None
    """Gives the subjects of its public messages that may name a user."""
    statistics: Callable[[Connection, int, int, int], Awaitable[Sequence[Phrase]]] | None = None
    """Its lines in `stats`. It is given the database, the server, the user and the time."""
