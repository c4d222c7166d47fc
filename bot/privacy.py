"""A user's own data: download it, or delete it."""

import json

from bot.app import App, Visit
from bot.phrases import privacy
from bot.refusals import Consent, confirm
from storage import games, personal_data


async def download(app: App, visit: Visit) -> bytes:
    data = await personal_data.collect(app.db, visit.user_id, app.now())
    for row in (row for rows in data.values() for row in rows if "server_id" in row):
        row["server_id"] = str(row["server_id"])  # as Discord does: JavaScript would round it
    return json.dumps(
        {"user_id": str(visit.user_id), **data}, indent=1, ensure_ascii=False
    ).encode()


async def erase(app: App, visit: Visit, consent: Consent | None) -> None:
    count = sum(tally.games for tally in await games.tallies(app.db, visit.user_id))
    confirm(
        [privacy.DELETE_EVERYTHING(games=count)],
        str(count),
        consent,
        app.now(),
    )
    async with app.db.transaction() as tx:
        await personal_data.erase(tx, visit.user_id, app.now())
    app.standings_changed()
    await app.db.scrub()
