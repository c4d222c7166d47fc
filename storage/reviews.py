"""Kept reviews. One holds only for the revision of its game that was reviewed."""

import json

from oddeven.review import Findings
from storage.database import Connection
from storage.games import StoredGame


async def kept(db: Connection, stored: StoredGame) -> Findings | None:
    """A review that can't be read counts as none, since it can be made again."""
    rows = await db.run(
        "SELECT findings FROM reviews WHERE game_id = $1 AND revision = $2",
        stored.id,
        stored.revision,
    )
    try:
        return Findings.from_data(stored.game, json.loads(rows[0][0])) if rows else None
    except (LookupError, TypeError, ValueError):
        return None


async def keep(db: Connection, stored: StoredGame, findings: Findings) -> None:
    """Keeps nothing if the game has changed or been deleted since `stored` was read."""
    await db.run(
        """INSERT INTO reviews (game_id, revision, accuracy, commonest_mistake, findings)
        SELECT id, revision, CAST($3 AS INTEGER), CAST($4 AS TEXT), CAST($5 AS TEXT)
        FROM games WHERE id = $1 AND revision = $2
        ON CONFLICT (game_id) DO UPDATE SET revision = excluded.revision,
            accuracy = excluded.accuracy, commonest_mistake = excluded.commonest_mistake,
            findings = excluded.findings""",
        stored.id,
        stored.revision,
        findings.accuracy,
        findings.commonest_mistake,
        json.dumps(findings.as_data(), separators=(",", ":")),
    )
