"""Players and their preferences."""

from dataclasses import dataclass, fields

from storage.database import Connection, Row


@dataclass(frozen=True, slots=True)
class Preferences:
    deck: str = "classic"
    language: str = ""
    """Empty follows Discord's."""
    by_hand: bool = True
    """Whether the board has the buttons that make one move each."""
    highlights: bool = True
    public_board: bool = False
    text_board: bool = False
    loss_warning: bool = True

    @classmethod
    def from_row(cls, row: Row) -> "Preferences":
        deck, language, *switches = row
        return cls(deck, language, *map(bool, switches))


_NAMES = tuple(field.name for field in fields(Preferences))
PREFERENCE_COLUMNS = ", ".join(_NAMES)


async def add(db: Connection, user_id: int) -> None:
    await db.run("INSERT INTO players (user_id) VALUES ($1) ON CONFLICT DO NOTHING", user_id)


async def exists(db: Connection, user_id: int) -> bool:
    return bool(await db.run("SELECT 1 FROM players WHERE user_id = $1", user_id))


async def preferences(db: Connection, user_id: int) -> Preferences:
    rows = await db.run(f"SELECT {PREFERENCE_COLUMNS} FROM players WHERE user_id = $1", user_id)
    return Preferences.from_row(rows[0]) if rows else Preferences()


async def prefer(db: Connection, user_id: int, name: str, value: str | bool) -> Preferences:
    """Sets one preference, leaving the others to whoever may be setting them at the same time."""
    if name not in _NAMES:
        raise ValueError(f"no preference {name!r}")
    (row,) = await db.run(
        f"""INSERT INTO players (user_id, {name}) VALUES ($1, $2)
        ON CONFLICT (user_id) DO UPDATE SET {name} = $2 RETURNING {PREFERENCE_COLUMNS}""",
        user_id,
        value if isinstance(value, str) else int(value),
    )
    return Preferences.from_row(row)


async def number_next_game(db: Connection, user_id: int) -> int | None:
    """Counts a new game, or returns None if the player has been deleted.

    It holds their row until the transaction ends, so that their games begin in turn.
    """
    rows = await db.run(
        "UPDATE players SET games_begun = games_begun + 1 WHERE user_id = $1 RETURNING games_begun",
        user_id,
    )
    return int(rows[0][0]) if rows else None
