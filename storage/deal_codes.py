"""Short names for deals. They belong to nobody, and are never removed."""

import hashlib
import secrets
from itertools import count

from oddeven.cards import Deal
from oddeven.notation import write_deal
from storage.database import Connection
from storage.encoding import decode_deal

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32, which leaves out the letters that pass for digits."""
LENGTH = 10


async def add(db: Connection, deal: Deal) -> str:
    """A random code, so that nobody can test a guess at an open daily's cards against it."""
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))
        if await _insert(db, code, deal):
            return code


async def of_pasted(db: Connection, deal: Deal) -> str:
    """A code that is worked out from the cards, so that pasting them again stores nothing."""
    attempts = count()
    while True:
        digest = hashlib.sha256(f"{next(attempts)} {write_deal(deal)}".encode()).digest()
        code = "".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[:LENGTH])
        if await _insert(db, code, deal) or await deal_for(db, code) == deal:
            return code


async def deal_for(db: Connection, code: str) -> Deal | None:
    rows = await db.run("SELECT deal FROM deal_codes WHERE code = $1", code)
    return decode_deal(rows[0][0]) if rows else None


async def _insert(db: Connection, code: str, deal: Deal) -> bool:
    return bool(
        await db.run(
            "INSERT INTO deal_codes VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING code",
            code,
            write_deal(deal),
        )
    )
