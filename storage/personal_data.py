"""Everything that is stored about one user, to download or to delete."""

from storage import posts
from storage.database import Connection, Value

# A deal is withheld while it would give away a card: in a game in progress, or an open daily.
_SECRET = """state = 'playing' OR EXISTS (
    SELECT 1 FROM attempts a JOIN dailies d ON d.id = a.daily_id
    WHERE a.game_id = games.id AND d.closes_at > $2
)"""

_SECTIONS = {
    "settings": (
        "games_begun, pace, deck, highlights, public_board, text_board",
        "players WHERE user_id = $1",
    ),
    "games": (
        "number, server_id, kind, state, aided, score, started_at, ended_at, shared_at,"
        " deal, steps, code",
        f"""(SELECT number, server_id, kind, state, aided, score, started_at, ended_at, shared_at,
            CASE WHEN {_SECRET} THEN NULL ELSE deal END AS deal, steps,
            CASE WHEN {_SECRET} THEN NULL ELSE code END AS code
        FROM games WHERE user_id = $1) AS own ORDER BY number""",
    ),
    "daily_attempts": (
        "server_id, day, outcome, score, turned",
        "attempts a JOIN dailies d ON d.id = daily_id WHERE user_id = $1 ORDER BY day, a.number",
    ),
    "dailies_tried_before_deleting": (
        "server_id, day",
        "spent_attempts JOIN dailies ON id = daily_id WHERE user_id = $1",
    ),
    "servers": ("server_id, name, streak, longest_streak", "members WHERE user_id = $1"),
    "leaderboard_totals": ("server_id, period, points, wins, played", "totals WHERE user_id = $1"),
    "hidden_from_leaderboards": ("server_id", "exclusions WHERE user_id = $1"),
    "admin_actions_taken": ("server_id, done_at, action", "admin_actions WHERE admin_id = $1"),
    "admin_actions_received": ("server_id, done_at, action", "admin_actions WHERE member_id = $1"),
}


async def collect(db: Connection, user_id: int, now: int) -> dict[str, list[dict[str, Value]]]:
    data = {}
    for section, (columns, source) in _SECTIONS.items():
        values = (user_id, now) if "$2" in source else (user_id,)
        rows = await db.run(f"SELECT {columns} FROM {source}", *values)
        data[section] = [dict(zip(columns.split(", "), row, strict=True)) for row in rows]
    return data


async def erase(tx: Connection, user_id: int, now: int) -> None:
    """Deletes it all, but for what keeps the competition fair: exclusions and spent attempts."""
    # Takes the player's row first, so that no attempt can begin unnoticed in between.
    await tx.run("UPDATE players SET games_begun = games_begun WHERE user_id = $1", user_id)
    await tx.run(
        """INSERT INTO spent_attempts
        SELECT DISTINCT daily_id, user_id FROM attempts JOIN dailies ON id = daily_id
        WHERE user_id = $1 AND closes_at > $2 ON CONFLICT DO NOTHING""",
        user_id,
        now,
    )
    shown_in = await tx.run("SELECT server_id FROM members WHERE user_id = $1", user_id)
    await tx.run("DELETE FROM players WHERE user_id = $1", user_id)
    await tx.run("UPDATE admin_actions SET admin_id = NULL WHERE admin_id = $1", user_id)
    await tx.run("UPDATE admin_actions SET member_id = NULL WHERE member_id = $1", user_id)
    for (server_id,) in shown_in:
        await posts.mark_changed(tx, server_id)
