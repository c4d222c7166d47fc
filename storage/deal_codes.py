"""Short random names for deals. They belong to nobody, and are never removed."""

import secrets

from oddeven.cards import Deal
from oddeven.notation import write_deal
from storage.database import Connection
from storage.encoding import decode_deal

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32, which leaves out the letters that pass for digits."""
LENGTH = 10


async def add(db: Connection, deal: Deal) -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))
        if await db.run(
            "INSERT INTO deal_codes VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING code",
            code,
            write_deal(deal),
        ):
            return code


async def deal_for(db: Connection, code: str) -> Deal | None:
    rows = await db.run("SELECT deal FROM deal_codes WHERE code = $1", code)
    return decode_deal(rows[0][0]) if rows else None
