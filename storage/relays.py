"""Relays, and who made each of their choices."""

from dataclasses import dataclass
from typing import NamedTuple

from oddeven.choices import Choice
from oddeven.game import Game
from oddeven.notation import write_deal
from oddeven.review import Findings
from oddeven.table import Status
from storage import public_messages
from storage.database import Connection
from storage.encoding import decode_findings, decode_game, encode_findings, encode_steps, new_id
from storage.games import State
from storage.members import NOT_EXCLUDED
from storage.revisions import change, revise


class Turn(NamedTuple):
    user_id: int
    name: str
    """It is empty for a member whom an admin has hidden."""


@dataclass(frozen=True, slots=True)
class StoredRelay:
    """A choice is named by the count of the moves before it."""

    id: int
    game: Game
    state: State
    turns: dict[int, Turn]
    """Who made each choice, in order of play. Those who have deleted their data are missing."""
    number: int
    revision: int
    wins_before: int
    last_choice: int | None
    chosen_at: int
    is_weighed: bool
    """Whether the coach has looked for the best choice. It may have found none."""
    best_choice: int | None

    @property
    def wins(self) -> int:
        """The server's run of wins. A loss ends it, and so does a reset."""
        return {State.PLAYING: self.wins_before, State.WON: self.wins_before + 1}.get(self.state, 0)


async def latest(db: Connection, server_id: int) -> tuple[int, int]:
    """The id and the number of the server's last relay, or zeros before its first."""
    sql = "SELECT id, number FROM relays WHERE server_id = $1 ORDER BY number DESC LIMIT 1"
    ((relay_id, number),) = await db.run(sql, server_id) or [(0, 0)]
    return relay_id, number


async def get(db: Connection, server_id: int, relay_id: int) -> StoredRelay | None:
    """One of the server's relays, if it can be read."""
    rows = await db.run(
        """SELECT deal, steps, state, number, revision, wins_before, last_choice, chosen_at,
            is_weighed = 1, best_choice FROM relays WHERE server_id = $1 AND id = $2""",
        *(server_id, relay_id),
    )
    if not rows:
        return None
    deal, steps, state, *rest = rows[0]
    try:
        game, state = decode_game(deal, steps), State(state)
    except ValueError:
        return None
    rows = await db.run(
        f"""SELECT move_count, m.user_id, CASE WHEN {NOT_EXCLUDED} THEN name ELSE '' END
        FROM relay_turns t JOIN members m ON m.server_id = $1 AND m.user_id = t.user_id
        WHERE relay_id = $2 ORDER BY move_count""",
        *(server_id, relay_id),
    )
    return StoredRelay(relay_id, game, state, {at: Turn(*who) for at, *who in rows}, *rest)


async def add(db: Connection, server_id: int, number: int, wins_before: int, game: Game) -> bool:
    """Returns False if the server already has a relay of that number."""
    sql = """INSERT INTO relays (id, server_id, number, wins_before, deal, steps)
        VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING RETURNING id"""
    cards = write_deal(game.deal), encode_steps(game.steps)
    return bool(await db.run(sql, new_id(), server_id, number, wins_before, *cards))


async def save_turn(
    tx: Connection, relay: StoredRelay, user_id: int, choice: Choice, after: Game, now: int
) -> None:
    """Raises `ConflictError` if the relay has changed since it was read."""
    at, sets = len(relay.game.moves), "steps = $3, state = $4, last_choice = $5, chosen_at = $6"
    values = encode_steps(after.steps), State(after.table.status), at, now
    await revise(tx, "relays", relay.id, relay.revision, sets, *values)
    if after.table.status is not Status.PLAYING:  # before the player's row, as a deletion does
        await public_messages.mark_changed(tx, relay.id)
    await tx.run("INSERT INTO relay_turns VALUES ($1, $2, $3, $4)", relay.id, at, user_id, choice)


async def end_early(db: Connection, relay_id: int, state: State) -> None:
    """Raises `ConflictError` if it has already ended."""
    sql = """UPDATE relays SET revision = revision + 1, state = $2
        WHERE id = $1 AND state = 'playing'"""
    await change(db, sql, relay_id, state)
    await public_messages.mark_changed(db, relay_id)


async def has_chosen(db: Connection, server_id: int, user_id: int) -> bool:
    """Whether the user has made a choice in any of the server's relays."""
    sql = """SELECT 1 FROM relay_turns JOIN relays ON id = relay_id
        WHERE server_id = $1 AND user_id = $2 LIMIT 1"""
    return bool(await db.run(sql, server_id, user_id))


async def on_show_with(db: Connection, user_id: int) -> list[int]:
    """Returns the relays that a user has chosen in, and whose boards are still kept up to date."""
    sql = """SELECT DISTINCT relay_id FROM relay_turns JOIN public_messages ON subject_id = relay_id
        WHERE user_id = $1 ORDER BY 1"""
    return [relay_id for (relay_id,) in await db.run(sql, user_id)]


async def count_copy(
    db: Connection, relay_id: int, channel_id: int, now: int, gap: int, at_once: int
) -> bool:
    """Counts a new copy. False if over the limit: `at_once`, then one every `gap` seconds."""
    sql = """INSERT INTO relay_channels AS c VALUES ($1, $2, $3)
        ON CONFLICT (relay_id, channel_id) DO UPDATE
        SET rested_at = CASE WHEN c.rested_at + $4 > $3 THEN c.rested_at + $4 ELSE $3 END
        WHERE c.rested_at <= $5 RETURNING 1"""
    return bool(await db.run(sql, relay_id, channel_id, now + gap, gap, now + gap * (at_once - 1)))


async def keep_best_choice(db: Connection, relay_id: int, move_count: int | None) -> None:
    sql = """UPDATE relays SET revision = revision + 1, is_weighed = 1, best_choice = $2
        WHERE id = $1 AND is_weighed = 0"""
    await db.run(sql, relay_id, move_count)
    await public_messages.mark_changed(db, relay_id)


async def kept_findings(db: Connection, relay: StoredRelay) -> Findings | None:
    rows = await db.run("SELECT findings FROM relays WHERE id = $1", relay.id)
    return decode_findings(relay.game, rows)


async def keep_findings(db: Connection, relay_id: int, findings: Findings) -> None:
    sql = "UPDATE relays SET findings = $2 WHERE id = $1"
    await db.run(sql, relay_id, encode_findings(findings))
