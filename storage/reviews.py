"""Kept reviews. One holds only for the revision of its game that was reviewed."""

from oddeven.review import Findings
from storage.database import Connection
from storage.encoding import decode_findings, encode_findings
from storage.games import StoredGame


async def kept(db: Connection, stored: StoredGame) -> Findings | None:
    rows = await db.run(
        "SELECT findings FROM reviews WHERE game_id = $1 AND revision = $2",
        stored.id,
        stored.revision,
    )
    return decode_findings(stored.game, rows)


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
        encode_findings(findings),
    )
