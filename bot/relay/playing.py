"""Dealing a relay, bringing its board to a channel, and taking turns at it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot.core import tables
from bot.core.app import App, Visit
from bot.core.facts import Moment
from bot.core.refusals import Refusal
from bot.core.tables import NO_NEWS, STALE, News
from oddeven import choices
from oddeven.choices import Choice
from oddeven.game import Game
from oddeven.grading import RULE_WINS, daily_deal
from oddeven.table import Status
from oddeven.wording import Phrase
from storage import members, players, relays, servers
from storage.games import State
from storage.relays import StoredRelay
from storage.revisions import ConflictError
from storage.servers import NO_SERVER

_FRIDAY = 5
WAIT_SECONDS = 60 * 60
"""After this long, whoever chose last may choose again."""
COPIES_AT_ONCE, COPY_SECONDS = 3, 2 * 60
"""How often the command posts the board in one channel."""


async def load(app: App, visit: Visit, relay_id: int) -> StoredRelay:
    if relay := await relays.get(app.db, visit.server_id, relay_id):
        return relay
    raise Refusal(Phrase("I can't find that relay. `/solitaire relay` shows this server's."))


async def bring(app: App, visit: Visit, say_wait: Callable[[], Awaitable[object]]) -> StoredRelay:
    """The server's relay, for a new copy of its board. Calls `say_wait` if it must deal first."""
    _require_a_place(visit)
    relay_id, number = await relays.latest(app.db, visit.server_id)
    relay = await relays.get(app.db, visit.server_id, relay_id)
    if relay is None or relay.state is State.RESET:
        await say_wait()
        await _deal(app, visit, number + 1, wins=0)
        relay = await _latest(app, visit)
    here = max(visit.channel_ids, default=0)  # a thread is younger than its parent
    if not await relays.count_copy(app.db, relay.id, here, app.now(), COPY_SECONDS, COPIES_AT_ONCE):
        raise Refusal(
            Phrase("The board has just been posted here. I can post it again in two minutes.")
        )
    return relay


async def deal_next(app: App, visit: Visit, after_id: int) -> StoredRelay:
    """Deals the relay that follows an ended one, unless somebody already has."""
    _require_a_place(visit)
    ended = await load(app, visit, after_id)
    latest_id, _ = await relays.latest(app.db, visit.server_id)
    is_due = ended.id == latest_id and ended.state is not State.PLAYING
    if not (is_due and await _deal(app, visit, ended.number + 1, ended.wins)):
        raise Refusal(Phrase("The next deal has already begun. `/solitaire relay` shows it."))
    return await _latest(app, visit)


async def press(
    app: App, visit: Visit, relay_id: int, revision: int, choice: Choice
) -> tuple[StoredRelay, News]:
    async def act(relay: StoredRelay) -> tuple[StoredRelay, News]:
        if relay.state is not State.PLAYING:
            return relay, STALE
        await _require_the_turn(app, visit, relay)
        game = at_next_choice(relay.game.take(tables.step_for(relay.game.position, choice)))
        async with app.db.transaction() as tx:
            await players.add(tx, visit.user_id)
            await relays.save_turn(tx, relay, visit.user_id, choice, game, app.now())
            await members.add(tx, visit.server_id, visit.user_id, visit.name)
        if await tables.is_found_lost(app, visit.user_id, game.table):
            with suppress(ConflictError):
                async with app.db.transaction() as tx:
                    await relays.end_early(tx, relay.id, State.LOST)
        if (relay := await load(app, visit, relay.id)).state is not State.PLAYING:
            app.wake_keeper()
        return relay, NO_NEWS

    _require_a_place(visit)
    return await tables.press(partial(load, app, visit, relay_id), revision, act)


def level_after(wins: int) -> int:
    """A relay is as hard as Friday's daily, and a day harder for each win in a row."""
    return min(_FRIDAY + wins, max(RULE_WINS))


def at_next_choice(game: Game) -> Game:
    """Makes every press that isn't a choice, so that none costs a turn or holds the server up."""
    while (table := game.table).status is Status.PLAYING:
        allowed = [choice for choice in Choice if choices.allows(table, choice)]
        finish = choices.finish(game.position)
        if table.waste and len(allowed) > 1 and not finish:
            break
        game = game.take(finish or choices.press(game.position, allowed[-1]))
    return game


def _require_a_place(visit: Visit) -> None:
    if visit.server_id == NO_SERVER:
        raise Refusal(
            Phrase(
                "A relay is played by a whole server, so it works only in one that I have been "
                "added to. `/solitaire play` works here."
            )
        )
    if not visit.may_post:
        raise Refusal(
            Phrase("You can't post in this channel. Use `/solitaire relay` in one where you can.")
        )


async def _require_the_turn(app: App, visit: Visit, relay: StoredRelay) -> None:
    """Refuses whoever chose last.

    If that player has deleted their data, they look like a newcomer, so all newcomers wait.
    """
    opens_at = relay.chosen_at + WAIT_SECONDS
    if relay.last_choice is None or app.now() >= opens_at:
        return
    last = relay.turns.get(relay.last_choice)
    if last and last.user_id == visit.user_id:
        why = Phrase(
            "You chose last, so it is someone else's turn. If nobody takes it, you can {when}."
        )
    elif last or await relays.has_chosen(app.db, visit.server_id, visit.user_id):
        return
    else:
        why = Phrase(
            "I no longer know who chose last, so this turn is for someone who has played a relay "
            "here before. If nobody takes it, you can {when}."
        )
    raise Refusal(why(when=Moment(opens_at)))


async def _deal(app: App, visit: Visit, number: int, wins: int) -> bool:
    graded = await app.workers.quick.think(visit.user_id, daily_deal, level_after(wins))
    await servers.add(app.db, visit.server_id)
    game = at_next_choice(Game(graded.deal))
    return await relays.add(app.db, visit.server_id, number, wins, game)


async def _latest(app: App, visit: Visit) -> StoredRelay:
    relay_id, _ = await relays.latest(app.db, visit.server_id)
    return await load(app, visit, relay_id)
