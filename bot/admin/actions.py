"""What a server's admins can do. Their power ends at that server, and each use is recorded."""

import hashlib
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.core.app import App, Visit
from bot.core.facts import Member
from bot.core.refusals import Consent, NotInServer, Refusal, confirm
from bot.daily import days, streaks
from bot.daily.calendar import Day
from bot.daily.results import end_attempt
from bot.daily.zones import read_zone
from oddeven.wording import Phrase, Plural
from render.language import Language
from storage import (
    admin_log,
    attempts,
    dailies,
    games,
    members,
    players,
    posts,
    races,
    role_grants,
    servers,
    standings,
)
from storage.admin_log import AdminAction
from storage.attempts import Outcome
from storage.database import Connection
from storage.posts import Post
from storage.role_grants import Grant, Purpose
from storage.servers import NO_SERVER, Server

NOTHING_CHANGED = Phrase("Nothing has changed. {cause}")
CHAMPIONS_OFF = Phrase("Champions get no role, and I take back the one that I gave.")
_ENDED_MEANWHILE = Phrase("That attempt of {member} has ended meanwhile. Nothing has changed.")
RECENT_ACTIONS = 10


@dataclass(frozen=True)
class ServerStatus:
    server: Server
    now: int
    today: Day
    last_post: Post | None
    excluded: list[int]
    actions: list[AdminAction]


def require_admin(visit: Visit) -> None:
    if visit.server_id == NO_SERVER:
        raise NotInServer(
            Phrase("Admin commands work only in a server that Oddeven has been added to.")
        )
    if not visit.is_admin:
        raise Refusal(Phrase("That needs the Manage Server permission."))


def require_post(server: Server) -> None:
    if server.post_channel_id is None:
        raise Refusal(
            Phrase("That needs the daily post: give `/solitaire-admin setup` a `channel` first.")
        )


async def settings(app: App, visit: Visit) -> Server:
    require_admin(visit)
    return await servers.get(app.db, visit.server_id)


async def status(app: App, visit: Visit) -> ServerStatus:
    return ServerStatus(
        await settings(app, visit),
        app.now(),
        await days.current_day(app, visit.server_id),
        await posts.last_sent(app.db, visit.server_id),
        await members.excluded(app.db, visit.server_id),
        await admin_log.recent(app.db, visit.server_id, RECENT_ACTIONS),
    )


async def setup(
    app: App, visit: Visit, channel_id: int | None, typed_zone: str | None, hour: int | None = None
) -> ServerStatus:
    """Changes only what is given. A daily that is already open keeps its closing time."""
    require_admin(visit)
    zone = read_zone(typed_zone, visit.language) if typed_zone else None
    if zone or hour is not None:
        await days.settle_today(app, visit.server_id)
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


async def set_role(
    app: App, visit: Visit, purpose: Purpose, role_id: int | None, *, is_new: bool = False
) -> None:
    """The caller, who can see the role, checks that it is safe to give. `is_new` if it made it."""
    action = f"{purpose}-role &{role_id}" if role_id else f"{purpose}-role"
    async with recorded(app, visit, action) as tx:
        server = await servers.get(tx, visit.server_id)
        if role_id:
            require_post(server)
            if any(server.role_id(other) == role_id for other in Purpose if other is not purpose):
                raise Refusal(Phrase("The ping and the champions need different roles."))
            is_new = is_new or server.is_own_role(role_id)
        await servers.set_role(tx, visit.server_id, purpose, role_id, is_own=is_new)


async def limit_channels(app: App, visit: Visit, channel_ids: Collection[int]) -> None:
    action = f"channels ({len(channel_ids) or 'all'})"
    async with recorded(app, visit, action) as tx:
        await servers.set_play_channels(tx, visit.server_id, channel_ids)


async def post_again(app: App, visit: Visit) -> None:
    """Makes a post that has been deleted due at once."""
    require_admin(visit)
    async with app.changing(visit.server_id) as tx:
        await posts.reschedule(tx, visit.server_id, app.now())


async def reset(app: App, visit: Visit, user_id: int, consent: Consent | None = None) -> None:
    """Clears a member's game. Asks first if that would spend an attempt at the daily."""
    member = Member(user_id)
    async with recorded(app, visit, "reset", user_id) as tx:
        players_of = await games.in_progress(tx, visit.server_id)
        game_id = next((game for game in players_of if players_of[game] == user_id), None)
        ranked = await attempts.still_open(tx, visit.server_id, app.now())
        if game_id and game_id in ranked:
            question = [
                Phrase(
                    "{member} is playing today's daily. Clearing that game spends their attempt, "
                    "at its score so far. `reset-daily` does so too, but gives them an unranked "
                    "retry."
                )(member=member)
            ]
            if streak := await streaks.at_stake(tx, ranked[game_id], user_id, app.now()):
                question.append(
                    Phrase("It also uses up a forgiven day of their streak.")
                    if streak.forgiven_days
                    else Plural(
                        "It also ends their streak of {count} day.",
                        "It also ends their streak of {count} days.",
                    )(count=streak.length)
                )
            confirm(question, str(game_id), consent, app.now())
        elif consent:
            raise Refusal(_ENDED_MEANWHILE(member=member))
        # One answer for "no game" and "a game elsewhere": the second is not an admin's to know.
        if game_id is None or not await _reset_game(tx, game_id, app.now()):
            raise Refusal(
                Phrase("{member} has no game in progress that began in this server.")(member=member)
            )


async def reset_daily(app: App, visit: Visit, user_id: int, consent: Consent | None = None) -> None:
    """Gives a member an unranked retry. Asks first if that would end an attempt in progress."""
    require_admin(visit)
    member, day = Member(user_id), await days.current_day(app, visit.server_id)
    async with recorded(app, visit, "reset-daily", user_id) as tx:
        daily = await dailies.on_day(tx, visit.server_id, day.date)
        attempt = await attempts.latest(tx, daily.id, user_id) if daily else None
        if attempt and attempt.game_id and attempt.outcome is Outcome.PLAYING:
            question = (
                Phrase(
                    "{member} is playing today's daily. This ends their one ranked attempt, at its "
                    "score so far, and gives them a retry that has no rank."
                )
                if attempt.number == 1
                else Phrase(
                    "{member} is playing a retry of today's daily. This ends it, at its score so "
                    "far, and gives them another."
                )
            )
            confirm([question(member=member)], str(attempt.game_id), consent, app.now())
            await _reset_game(tx, attempt.game_id, app.now())
        elif consent:
            raise Refusal(_ENDED_MEANWHILE(member=member))
        elif attempt is None:
            unused = Phrase("{member} hasn't tried today's daily, so their attempt is unused.")
            raise Refusal(unused(member=member))
        elif attempt.outcome is Outcome.GRANTED:
            raise Refusal(Phrase("{member} already has a retry waiting.")(member=member))
        await players.add(tx, user_id)
        await attempts.grant_retry(tx, attempt)


async def reset_all(app: App, visit: Visit, consent: Consent | None) -> int:
    """Returns how many games it cleared."""
    async with recorded(app, visit, "reset-all") as tx:
        game_ids = sorted(await games.in_progress(tx, visit.server_id))
        if not game_ids:
            raise Refusal(Phrase("No game that began in this server is in progress."))
        question = [
            Phrase(
                "Clear every game in progress that began in this server? Games: **{games}**. "
                "No loss is counted."
            )(games=len(game_ids))
        ]
        if ranked := await attempts.still_open(tx, visit.server_id, app.now()):
            question.append(
                Plural(
                    "**{count}** of them is an attempt at today's daily. It will be spent, at its "
                    "score so far, and that can end its player's streak. `reset-daily` gives a "
                    "member another attempt.",
                    "**{count}** of them are attempts at today's daily. They will be spent, at "
                    "their scores so far, and that can end their players' streaks. `reset-daily` "
                    "gives a member another attempt.",
                )(count=len(ranked))
            )
        about = hashlib.blake2s(str(game_ids).encode(), digest_size=8).hexdigest()
        confirm(question, about, consent, app.now())
        return sum([await _reset_game(tx, game_id, app.now()) for game_id in game_ids])


async def reset_leaderboard(app: App, visit: Visit, consent: Consent | None) -> int:
    """Returns how many results it cleared."""
    require_admin(visit)
    await days.close_overdue(app, visit.server_id)  # unfinished attempts are results too
    async with recorded(app, visit, admin_log.CLEARING) as tx:
        results, entrants, dailies_played = await standings.extent(tx, visit.server_id)
        if not results:
            raise Refusal(Phrase("This server's leaderboards are already empty."))
        question = [
            Phrase(
                "Clear this server's standings and streaks for good? Results: **{results}**. "
                "Players: **{players}**. Days: **{days}**. Nobody gains a second attempt at "
                "today's deal."
            )(results=results, players=entrants, days=dailies_played)
        ]
        if await _crowned(tx, visit):
            question.append(Phrase("Last week's champions lose their role."))
        confirm(question, f"{results}.{entrants}.{dailies_played}", consent, app.now())
        await standings.clear(tx, visit.server_id)
    return results


async def set_excluded(app: App, visit: Visit, user_id: int, excluded: bool) -> bool:
    """Returns whether that costs the member the champions' role."""
    async with recorded(app, visit, "exclude" if excluded else "include", user_id) as tx:
        if not await members.set_excluded(tx, visit.server_id, user_id, excluded):
            unchanged = (
                Phrase("{member} is already hidden.")
                if excluded
                else Phrase("{member} is not hidden.")
            )
            raise Refusal(unchanged(member=Member(user_id)))
        await races.mark_changed_for(tx, user_id)
        return excluded and user_id in await _crowned(tx, visit)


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


async def _crowned(tx: Connection, visit: Visit) -> set[int]:
    """Returns those who have the champions' role from the bot."""
    grants = await role_grants.of_server(tx, visit.server_id, Purpose.CHAMPION)
    return {holder.user_id for holder, state in grants.items() if state is not Grant.NEEDLESS}


async def _reset_game(tx: Connection, game_id: int, now: int) -> bool:
    if not await games.reset(tx, game_id, now):
        return False
    await end_attempt(tx, game_id, Outcome.RESET, now)
    return True
