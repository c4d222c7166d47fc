"""What follows a relay's last choice: the credit and the review. An admin can also end one."""

from contextlib import suppress

from bot.coach.looking_back import Progress, go_through
from bot.core.admins import recorded
from bot.core.app import App, Visit
from bot.core.refusals import Consent, Refusal, confirm
from bot.core.workers import BusyError
from bot.relay.playing import load
from oddeven.game import Game
from oddeven.review import Findings, best_choice
from oddeven.wording import Phrase
from storage import relays
from storage.games import FINISHED, State
from storage.relays import StoredRelay
from storage.revisions import ConflictError


def awaits_credit(relay: StoredRelay) -> bool:
    return relay.state in FINISHED and not relay.is_weighed


async def credit(app: App, relay: StoredRelay, thinker: int | None) -> None:
    """Finds the best choice, which takes seconds. If the coach is busy, a later call retries."""
    game = relay.game
    if relay.state is State.WON and game.last_shown(len(game.moves) - 1) != relay.last_choice:
        game = Game(game.deal, game.steps[:-1])  # Finish was nobody's choice
    with suppress(BusyError):
        best = await app.workers.slow.think(thinker, best_choice, game)
        await relays.keep_best_choice(app.db, relay.id, best)
        app.wake_keeper()


async def review(
    app: App, visit: Visit, relay_id: int, progress: Progress
) -> tuple[StoredRelay, Findings]:
    """The review is made once, for everybody who asks."""
    relay = await load(app, visit, relay_id)
    if relay.state not in FINISHED:
        raise Refusal(Phrase("A relay can be reviewed only once it is won or lost."))
    findings = await relays.kept_findings(app.db, relay)
    if findings is None:
        findings = await go_through(app, visit, relay.game, progress)
        await relays.keep_findings(app.db, relay.id, findings)
    return relay, findings


async def reset(app: App, visit: Visit, consent: Consent | None) -> None:
    """Ends the relay and the run of wins, so that a reset can't be used to dodge a loss."""
    async with recorded(app, visit, "reset-relay") as tx:
        relay_id, _ = await relays.latest(tx, visit.server_id)
        relay = await relays.get(tx, visit.server_id, relay_id)
        if relay and relay.state is State.PLAYING:
            question = Phrase(
                "End relay {number} at {score}/104, for everyone? The server's wins in a row "
                "({wins}) go back to 0."
            )(number=relay.number, score=relay.game.table.score, wins=relay.wins)
            confirm([question], str(relay.id), consent, app.now())
            with suppress(ConflictError):
                return await relays.end_early(tx, relay.id, State.RESET)
        raise Refusal(Phrase("No relay is being played in this server."))
