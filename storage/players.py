"""Players and their preferences."""

from dataclasses import dataclass, fields

from oddeven.pacing import Pace
from storage.database import Connection, Row


@dataclass(frozen=True, slots=True)
class Preferences:
    pace: Pace = Pace.CLASSIC
    deck: str = "classic"
    highlights: bool = True
    public_board: bool = False
    text_board: bool = False
    loss_warning: bool = True
    language: str = ""
    """Empty follows Discord's."""

    @classmethod
    def from_row(cls, row: Row) -> "Preferences":
        pace, deck, highlights, public, text, warning, language = row
        switches = bool(highlights), bool(public), bool(text), bool(warning)
        return cls(Pace(pace) if pace in tuple(Pace) else Pace.CLASSIC, deck, *switches, language)


_NAMES = tuple(field.name for field in fields(Preferences))
PREFERENCE_COLUMNS = ", ".join(_NAMES)


async def add(db: Connection, user_id: int) -> None:
    await db.run("INSERT INTO players (user_id) VALUES ($1) ON CONFLICT DO NOTHING", user_id)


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


async def number_next_game(db: Connection, user_id: int) -> int:
    """Also holds the player's row until the transaction ends, so their games begin in turn."""
    ((number,),) = await db.run(
        """INSERT INTO players (user_id, games_begun) VALUES ($1, 1)
        ON CONFLICT (user_id) DO UPDATE SET games_begun = players.games_begun + 1
        RETURNING games_begun""",
        user_id,
    )
    return int(number)


async def first_slow_game(db: Connection, user_id: int, number: int) -> int:
    """The number of the player's first slow game, which is `number` if they have had none."""
    rows = await db.run(
        """UPDATE players SET slow_game = COALESCE(slow_game, $2) WHERE user_id = $1
        RETURNING slow_game""",
        user_id,
        number,
    )
    return int(rows[0][0]) if rows else number
