"""A user's own data: download it, or delete it."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from bot.account.data_files import DataFile, DataWriter
from bot.core.app import App, Visit
from bot.core.refusals import Consent, Refusal, confirm
from bot.games.policy import why_secret
from oddeven.wording import Phrase
from storage import games, personal_data, role_grants

FILE_BYTES = 8 * 2**20
"""Discord takes 10 MiB, and a file runs over by up to a page of rows."""

_downloading: set[int] = set()


async def download(
    app: App, visit: Visit, send_ahead: Callable[[DataFile], Awaitable[None]]
) -> DataFile:
    """The last file, which is usually the only one. Others go to `send_ahead` as they fill."""
    if visit.user_id in _downloading:
        raise Refusal(Phrase("Your data is still on its way."))
    _downloading.add(visit.user_id)
    writer, is_secret = DataWriter(visit.user_id), partial(why_secret, now=app.now())
    names = {table: name for part in app.own_data for table, name in part.section_names.items()}
    try:
        for section in await personal_data.sections(app.db):
            async for rows in personal_data.pages(app.db, section, visit.user_id, is_secret):
                if rows and writer.size > FILE_BYTES:
                    await send_ahead(writer.finish(is_last=False))
                    writer = DataWriter(visit.user_id, writer.number + 1)
                await asyncio.to_thread(writer.add, names.get(section.name, section.name), rows)
        return await asyncio.to_thread(writer.finish, is_last=True, plain_up_to=FILE_BYTES)
    finally:
        _downloading.remove(visit.user_id)


async def erase(app: App, visit: Visit, consent: Consent | None) -> list[tuple[int, int]]:
    """Asks, then deletes. Returns the (server, role) pairs that the bot should take back."""
    count = sum(tally.games for tally in await games.tallies(app.db, visit.user_id))
    confirm(
        [
            Phrase(
                "Delete everything stored about you? That is your games ({games}), settings, "
                "puzzles, results and streaks, in every server. It can't be undone, and it gives "
                "no second attempt at today's daily."
            )(games=count)
        ],
        str(count),
        consent,
        app.now(),
    )
    await personal_data.erase_old_games(app.db, visit.user_id, app.now())
    kept = {table for part in app.own_data for table in part.spared}
    tables = [table for table in await personal_data.tables_of_users(app.db) if table not in kept]
    server_ids = await personal_data.servers_showing(app.db, visit.user_id)
    async with app.changing(*server_ids) as tx:
        await app.redraw_messages_naming(tx, visit.user_id)
        await personal_data.lock(tx, visit.user_id)
        for part in app.own_data:
            if part.before_erasing:
                await part.before_erasing(tx, visit.user_id, app.now())
        roles = await role_grants.forget_user(tx, visit.user_id)
        await personal_data.erase(tx, visit.user_id, tables)
    await app.db.scrub()
    return roles
