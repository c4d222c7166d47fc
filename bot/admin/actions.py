"""A server's settings and status. An admin's power ends at that server."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.core.admins import recorded, require_admin
from bot.core.app import App, Visit
from bot.core.refusals import Refusal
from bot.daily import days
from bot.daily.zones import read_zone
from bot.games import closing
from bot.games.calendar import Day, day_at
from oddeven.wording import Phrase
from render.language import Language
from storage import (
    activity,
    admin_log,
    dailies,
    members,
    posts,
    public_messages,
    servers,
)
from storage.activity import WeeklyPlayers
from storage.admin_log import AdminAction
from storage.posts import Post
from storage.public_messages import Problem
from storage.role_grants import Purpose
from storage.servers import Server

NOTHING_CHANGED = Phrase("Nothing has changed. {cause}")
CHAMPIONS_OFF = Phrase("Champions get no role, and I take back the one that I gave.")
RECENT_ACTIONS = 10


@dataclass(frozen=True)
class ServerStatus:
    server: Server
    now: int
    today: Day
    tomorrow: Day
    players: WeeklyPlayers
    last_post: Post | None
    post_problem: Problem | None
    excluded: list[int]
    actions: list[AdminAction]


def require_post(server: Server) -> None:
    if server.post_channel_id is None:
        raise Refusal(
            Phrase("That needs the daily post: give `/solitaire-admin setup` a `channel` first.")
        )


async def settings(app: App, visit: Visit) -> Server:
    require_admin(visit)
    return await servers.get(app.db, visit.server_id)


async def status(app: App, visit: Visit) -> ServerStatus:
    server, today = await settings(app, visit), await closing.current_day(app, visit.server_id)
    kept = await public_messages.get(app.db, server.id)
    return ServerStatus(
        server,
        app.now(),
        today,
        day_at(today.closes_at, server, today),
        await activity.weekly_players(app.db, server.id, app.now()),
        await posts.last_sent(app.db, server.id),
        kept.problem if kept else None,
        await members.excluded(app.db, server.id),
        await admin_log.recent(app.db, server.id, RECENT_ACTIONS),
    )


async def setup(
    app: App, visit: Visit, channel_id: int | None, typed_zone: str | None, hour: int | None = None
) -> ServerStatus:
    """Changes only what is given.

    An open daily keeps its closing time, unless it is the server's first and nobody has begun it.
    """
    require_admin(visit)
    zone = read_zone(typed_zone, visit.language) if typed_zone else None
    if zone or hour is not None:
        await days.deal_before_a_change(app, visit.server_id)
    changes = (
        f"#{channel_id}" if channel_id else "",
        zone,
        "" if hour is None else f"{hour:02}:00",
    )
    async with recorded(app, visit, " ".join(filter(None, ("setup", *changes)))) as tx:
        if zone:
            await servers.set_timezone(tx, visit.server_id, zone)
        if hour is not None:
            await servers.set_hour(tx, visit.server_id, hour)
        today = await dailies.latest(tx, visit.server_id)
        if today and today.number == 1 and app.now() < today.closes_at:
            day = day_at(app.now(), await servers.get(tx, visit.server_id), None)
            await dailies.redate_if_unplayed(tx, today.id, day.date, day.closes_at)
        if channel_id:
            await posts.set_channel(tx, visit.server_id, channel_id, app.now())
    return await status(app, visit)


async def switch_off(app: App, visit: Visit) -> None:
    async with recorded(app, visit, "setup off") as tx:
        await posts.set_channel(tx, visit.server_id, None, app.now())


async def set_language(app: App, visit: Visit, language: Language) -> None:
    async with recorded(app, visit, f"language {language.code}") as tx:
        await servers.set_language(tx, visit.server_id, language.code)


async def set_threads(app: App, visit: Visit, enabled: bool) -> None:
    async with recorded(app, visit, f"threads {enabled}") as tx:
        if enabled:
            require_post(await servers.get(tx, visit.server_id))
        await servers.set_threads(tx, visit.server_id, enabled)


async def set_role(app: App, visit: Visit, purpose: Purpose, role_id: int | None) -> None:
    """The caller, who can see the role, checks that it is safe to give."""
    action = f"{purpose}-role &{role_id}" if role_id else f"{purpose}-role"
    async with recorded(app, visit, action) as tx:
        server = await servers.get(tx, visit.server_id)
        if role_id:
            require_post(server)
            if any(server.role_id(other) == role_id for other in Purpose if other is not purpose):
                raise Refusal(Phrase("The ping and the champions need different roles."))
        await servers.set_role(tx, visit.server_id, purpose, role_id)


async def limit_channels(app: App, visit: Visit, channel_ids: Collection[int]) -> None:
    action = f"channels ({len(channel_ids) or 'all'})"
    async with recorded(app, visit, action) as tx:
        await servers.set_play_channels(tx, visit.server_id, channel_ids)


async def post_again(app: App, visit: Visit) -> None:
    """Makes the daily post due at once, so that a deleted one is sent again."""
    require_admin(visit)
    async with app.changing(visit.server_id) as tx:
        await public_messages.reschedule(tx, visit.server_id, app.now())
