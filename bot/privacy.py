"""A user's own data: download it, or delete it."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.app import App, Visit
from bot.data_files import DataFile, DataWriter
from bot.phrases import privacy
from bot.refusals import Consent, Refusal, confirm
from storage import games, personal_data, role_grants

FILE_BYTES = 8 * 2**20
"""Discord takes 10 MiB, and a file runs over by up to a page of rows."""

_downloading: set[int] = set()


async def download(
    app: App, visit: Visit, send_ahead: Callable[[DataFile], Awaitable[None]]
) -> DataFile:
    """The last file, which is usually the only one. Others go to `send_ahead` as they fill."""
    if visit.user_id in _downloading:
        raise Refusal(privacy.STILL_DOWNLOADING)
    _downloading.add(visit.user_id)
    writer = DataWriter(visit.user_id)
    try:
        for section in await personal_data.sections(app.db, app.now()):
            async for rows in personal_data.pages(app.db, section, visit.user_id):
                if rows and writer.size > FILE_BYTES:
                    await send_ahead(writer.finish(is_last=False))
                    writer = DataWriter(visit.user_id, writer.number + 1)
                await asyncio.to_thread(writer.add, section.name, rows)
        return await asyncio.to_thread(writer.finish, is_last=True, plain_up_to=FILE_BYTES)
    finally:
        _downloading.remove(visit.user_id)


async def erase(app: App, visit: Visit, consent: Consent | None) -> list[tuple[int, int]]:
    """Returns the server and the role of each that the bot gave, and should now take back."""
    count = sum(tally.games for tally in await games.tallies(app.db, visit.user_id))
    confirm(
        [privacy.DELETE_EVERYTHING(games=count)],
        str(count),
        consent,
        app.now(),
    )
    await personal_data.erase_old_games(app.db, visit.user_id, app.now())
    async with app.db.transaction() as tx:
        await personal_data.erase(tx, visit.user_id, app.now())
        roles = await role_grants.forget_user(tx, visit.user_id)
    app.standings_changed()
    await app.db.scrub()
    return roles
