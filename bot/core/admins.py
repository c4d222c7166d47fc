"""What every admin action begins and ends with: the check of the permission, and the record."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.core.app import App, Visit
from bot.core.refusals import NotInServer, Refusal
from oddeven.wording import Phrase
from storage import (
    admin_log,
    servers,
)
from storage.admin_log import AdminAction
from storage.database import Connection
from storage.servers import NO_SERVER


def require_admin(visit: Visit) -> None:
    if visit.server_id == NO_SERVER:
        raise NotInServer(
            Phrase("Admin commands work only in a server that Oddeven has been added to.")
        )
    if not visit.is_admin:
        raise Refusal(Phrase("That needs the Manage Server permission."))


@asynccontextmanager
async def recorded(
    app: App, visit: Visit, action: str, member_id: int | None = None
) -> AsyncIterator[Connection]:
    """Opens a transaction that only an admin gets, and records it if it goes through."""
    require_admin(visit)
    await servers.add(app.db, visit.server_id)
    async with app.changing(visit.server_id) as tx:
        yield tx
        entry = AdminAction(app.now(), visit.user_id, member_id, action)
        await admin_log.record(tx, visit.server_id, entry)
