"""What races bring to the bot."""

from dataclasses import replace

from bot.chat.features import Feature
from bot.chat.rehearsal import Rehearsal
from bot.core.own_data import OwnData
from bot.race import opening, running
from bot.race.chat import handlers, messages, upkeep
from bot.race.standings import RaceView
from oddeven.choices import Choice
from oddeven.wording import Phrase
from storage import races
from storage.database import Connection


async def _rehearse(player: Rehearsal) -> None:
    """The race's handlers need a real interaction, so this calls its use cases."""
    app, visit, lang, samples = player.app, player.visit, player.lang, player.samples

    async def announce(view: RaceView) -> None:
        samples["Duel"] = await messages.public(view)

    race_id, at_ms = await opening.open_race(app, visit, announce, rival=1), app.now() * 1000
    for racer in (replace(visit, user_id=1), visit):
        shown = await running.go(app, racer, race_id, at_ms)
        samples["Race board"] = await messages.private(lang, shown)
        while isinstance(shown, running.RaceBoard):
            shown = await running.press(
                app, racer, race_id, shown.run.revision, Choice.LEAVE, at_ms
            )
    result = await running.result(app, visit, race_id, at_ms)
    samples["Race result"] = await messages.private(lang, result)
    samples["Race podium"] = await messages.public(result.view)
    missed = await running.missed(app, visit, race_id, 0)
    samples["Missed puzzle"] = await messages.missed(lang, race_id, missed)


async def _statistics(db: Connection, server_id: int, user_id: int, now: int) -> list[Phrase]:
    count, wins = await races.totals(db, user_id)
    return [Phrase("**Races:** {races} · won {wins}")(races=count, wins=wins)] if count else []


_DATA = OwnData(
    told=[
        Phrase(
            "For eight days after a race: that you opened it or were challenged, and your name, "
            "time and solved puzzles, which its channel sees. For good: your counts of races and "
            "wins."
        ),
    ],
    spared={
        "race_seats": Phrase(
            "Your ID is kept while a race that you are in goes on, and its result "
            "then stands without your name."
        )
    },
    before_erasing=races.erase_seats,
    named_in=races.run_by,
    statistics=_statistics,
)

RACE = Feature("race", (handlers,), _DATA, _rehearse, upkeep.update)
