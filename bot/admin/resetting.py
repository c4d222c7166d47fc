"""What admins can do to games and standings: ending, clearing and hiding them."""

import hashlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.core.admins import recorded, require_admin
from bot.core.app import App, Visit
from bot.core.facts import Member
from bot.core.refusals import Consent, Refusal, confirm
from bot.games import closing, streaks
from bot.games.endings import as_ended, end_unasked
from oddeven.wording import Phrase, Plural
from storage import (
    admin_log,
    attempts,
    dailies,
    games,
    members,
    players,
    role_grants,
    standings,
)
from storage.attempts import Outcome
from storage.database import Connection
from storage.games import DamagedGameError, State
from storage.role_grants import Grant, Purpose

FINISH_WINS = Phrase("A game with Finish on offer counts as won.")
_ENDED_MEANWHILE = Phrase("That attempt of {member} has ended meanwhile. Nothing has changed.")


async def reset(app: App, visit: Visit, user_id: int, consent: Consent | None = None) -> State:
    """Ends a member's game, and returns its state. Asks first if it is an attempt at the daily."""
    member = Member(user_id)
    async with _resetting(app, visit, "reset", user_id) as (tx, now):
        players_of = await games.in_progress(tx, visit.server_id)
        game_id = next((game for game in players_of if players_of[game] == user_id), None)
        ranked = await attempts.still_open(tx, visit.server_id, now)
        if game_id and game_id in ranked and not await _can_finish(tx, game_id):
            question = [
                Phrase(
                    "{member} is playing today's daily. Clearing that game spends their attempt, "
                    "at its score so far. `reset-daily` does so too, but gives them an unranked "
                    "retry."
                )(member=member)
            ]
            if streak := await streaks.at_stake(tx, ranked[game_id], user_id, now):
                question.append(
                    Phrase("It also uses up a forgiven day of their streak.")
                    if streak.forgiven_days
                    else Plural(
                        "It also ends their streak of {count} day.",
                        "It also ends their streak of {count} days.",
                    )(count=streak.length)
                )
            confirm(question, str(game_id), consent, now)
        elif consent and game_id not in ranked:
            raise Refusal(_ENDED_MEANWHILE(member=member))
        if game_id and (state := await end_unasked(tx, game_id, State.RESET, now)):
            return state
        # One answer for "no game" and "a game elsewhere", which an admin must not learn of.
        raise Refusal(
            Phrase("{member} has no game in progress that began in this server.")(member=member)
        )


async def reset_daily(
    app: App, visit: Visit, user_id: int, consent: Consent | None = None
) -> State | None:
    """Gives a member an unranked retry. Asks before it ends an attempt, and returns its state."""
    require_admin(visit)
    member, day = Member(user_id), await closing.current_day(app, visit.server_id)
    state = None
    async with _resetting(app, visit, "reset-daily", user_id) as (tx, now):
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
            wins = [FINISH_WINS] if await _can_finish(tx, attempt.game_id) else []
            confirm([question(member=member), *wins], str(attempt.game_id), consent, app.now())
            state = await end_unasked(tx, attempt.game_id, State.RESET, now)
        elif consent:
            raise Refusal(_ENDED_MEANWHILE(member=member))
        elif attempt is None:
            unused = Phrase("{member} hasn't tried today's daily, so their attempt is unused.")
            raise Refusal(unused(member=member))
        elif attempt.outcome is Outcome.GRANTED:
            raise Refusal(Phrase("{member} already has a retry waiting.")(member=member))
        await players.add(tx, user_id)
        await attempts.grant_retry(tx, attempt)
    return state


async def reset_all(app: App, visit: Visit, consent: Consent | None) -> int:
    """Returns how many games it cleared."""
    async with _resetting(app, visit, "reset-all") as (tx, now):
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
        question.append(FINISH_WINS)
        about = hashlib.blake2s(str(game_ids).encode(), digest_size=8).hexdigest()
        confirm(question, about, consent, app.now())
        return sum([bool(await end_unasked(tx, each, State.RESET, now)) for each in game_ids])


async def reset_leaderboard(app: App, visit: Visit, consent: Consent | None) -> int:
    """Returns how many results it cleared."""
    require_admin(visit)
    await closing.close_overdue(app, visit.server_id)  # unfinished attempts are results too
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
        await app.redraw_messages_naming(tx, user_id)
        today = await dailies.latest(tx, visit.server_id)
        if today and app.now() < today.closes_at and await attempts.has_won(tx, today.id, user_id):
            await streaks.count_win(tx, today, user_id, app.now())
        return excluded and user_id in await _crowned(tx, visit)


async def _crowned(tx: Connection, visit: Visit) -> set[int]:
    """Returns those who have the champions' role from the bot."""
    grants = await role_grants.of_server(tx, visit.server_id, Purpose.CHAMPION)
    return {holder.user_id for holder, state in grants.items() if state is not Grant.NEEDLESS}


@asynccontextmanager
async def _resetting(
    app: App, visit: Visit, action: str, member_id: int | None = None
) -> AsyncIterator[tuple[Connection, int]]:
    """Gives a recorded transaction, and a time by which every overdue daily has closed."""
    require_admin(visit)
    now = app.now()
    await closing.close_overdue(app, visit.server_id)
    async with recorded(app, visit, action, member_id) as tx:
        yield tx, now


async def _can_finish(tx: Connection, game_id: int) -> bool:
    with suppress(DamagedGameError):
        stored = await games.by_id(tx, game_id)
        return stored is not None and as_ended(stored)[1] is State.WON
    return False
