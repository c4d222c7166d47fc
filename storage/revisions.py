"""Changing a row only if it is unchanged since it was read, so that of two presses one acts."""

from storage.database import Connection, Value

RESTORE_STEP = 2**20
"""A restore raises every revision by a multiple of this."""


class ConflictError(Exception):
    """Something else changed the row first."""


async def change(db: Connection, sql: str, *values: Value) -> None:
    """Runs a conditional write. Raises `ConflictError` if it matches no row."""
    if not await db.run(f"{sql} RETURNING 1", *values):
        raise ConflictError


async def revise(
    db: Connection, table: str, row_id: int, revision: int, sets: str, *values: Value
) -> None:
    """Makes a row's next revision. `sets` takes its values from ``$3`` on."""
    sql = f"UPDATE {table} SET revision = revision + 1, {sets} WHERE id = $1 AND revision = $2"
    await change(db, sql, row_id, revision, *values)
