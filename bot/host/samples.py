"""One message of every kind, made by the real handlers for a player in a scratch database."""

import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import discord

from bot.account import Download, History, Privacy, ShowSettings, Stats
from bot.admin import ShowChannels, ShowStatus
from bot.admin.chat.hello import hello
from bot.chat.interactions import Context, reply_to
from bot.chat.replies import Reply
from bot.chat.responses import Responder
from bot.coach import Replay, ShowHindsight, ShowReview
from bot.core.app import App, Visit
from bot.core.refusals import Consent
from bot.core.requests import Request, read_custom_id
from bot.core.workers import Workers
from bot.daily import Standings, bulletin, days
from bot.daily.chat import daily_posts
from bot.host import load_features, rivals
from bot.play import Export, Help, More, Play, PlayDaily, Resign, Results, Seen, Share
from bot.play.chat.commands import ActNow
from bot.practice import Learn, NextPuzzle
from bot.race import opening, running
from bot.race.chat import messages as race_messages
from bot.race.standings import RaceView
from bot.relay import RelayInWords, RelayPress, ResetRelay, ShowRelay
from oddeven.moves import FLIP
from oddeven.practice.racing import RUN_MS
from render.language import ENGLISH
from storage.backends.schema import open_database

_PLAYER = Visit(user_id=100, name="Sample", server_id=1, is_admin=True)


@dataclass(frozen=True)
class _NoInteraction:
    """All that the handlers read of one."""

    data = guild = message = None
    locale = discord.Locale.american_english


class _Rehearsal(Responder):
    """Keeps what a handler would send."""

    def __init__(self, app: App) -> None:
        super().__init__(cast(discord.Interaction, _NoInteraction()))
        self._app = app
        self.samples: dict[str, Reply] = {}
        self._sent: list[Reply] = []

    async def send(self, reply: Reply, *, interim: bool = False) -> bool:
        if interim:
            self.samples.setdefault("Progress bar", reply)
        else:
            self._sent.append(reply)
        return True

    async def do(self, name: str, request: Request, consent: Consent | None = None) -> Reply:
        """Keeps the first answer as the sample `name`, unless that is empty."""
        self._sent = []
        context = Context(self._app, _PLAYER, self._interaction, self, consent)
        self._sent.append(await reply_to(request, context))
        if name:
            self.samples[name] = self._sent[0]
        return self._sent[0]

    async def press(self, name: str, message: Reply, kind: type[Request]) -> Reply:
        for item in message.view().walk_children():
            found = read_custom_id(getattr(item, "custom_id", None) or "")
            if found and isinstance(found[0], kind):
                return await self.do(name, *found)
        raise LookupError(f"no {kind.__name__} button")


async def make_samples() -> dict[str, Reply]:
    """By their names. It takes a few seconds."""
    load_features()
    with tempfile.TemporaryDirectory() as folder:
        db, workers = await open_database(str(Path(folder) / "samples.db")), Workers(1)
        now = int(time.time())
        app = App(db, workers, lambda: now, wake_posts=lambda: None)
        try:
            player = _Rehearsal(app)
            await _play_a_game(player)
            await _look_around(player)
            await _play_a_relay(player)
            player.samples |= await _run_a_duel(app)
            player.samples["Hello"] = hello(ENGLISH)
            await player.do("Daily board", PlayDaily())
            await _resign(player, "Daily result")
            await player.do("Leaderboard", Standings())
            today = await days.open_today(app, _PLAYER.server_id)
            post = daily_posts.open_day(ENGLISH, await bulletin.of_open_day(app, today), None)
            now = today.closes_at
            await days.close(app, today)
            final = await daily_posts.closed_day(
                ENGLISH, await bulletin.of_closed_day(app, today.id)
            )
            return {**player.samples, "Daily post": post, "Final daily post": final}
        finally:
            workers.close()
            await db.close()


async def _play_a_game(player: _Rehearsal) -> None:
    board = await player.do("Board", Play())
    player.samples["Board in words"] = board.without_pictures()
    await player.press("Seen cards", await player.press("Menu", board, More), Seen)
    ended = await _resign(player, "Ended game")
    shared = await player.press("Shared result", ended, Share)
    await player.press("Results of a shared deal", shared, Results)
    await player.do("Export", Export())
    review = await player.do("Review", ShowReview())
    await player.press("Replay", review, Replay)
    await player.press("Hindsight", review, ShowHindsight)


async def _run_a_duel(app: App) -> dict[str, Reply]:
    """The race's handlers need a real interaction, so this calls its use cases."""
    samples, server_id = {}, _PLAYER.server_id

    async def announce(view: RaceView) -> None:
        samples["Duel"] = await race_messages.public(view)

    race_id = await opening.open_race(app, _PLAYER, announce, rival=1)
    # The player's time has run out, so there are missed puzzles to show.
    board = await running.go(app, _PLAYER, race_id, app.now() * 1000 - 2 * RUN_MS)
    samples["Race board"] = await race_messages.private(ENGLISH, board)
    await rivals.run_the_race(app, server_id, race_id, rivals=1)
    result = await running.result(app, _PLAYER, race_id)
    samples["Race result"] = await race_messages.private(ENGLISH, result)
    samples["Race podium"] = await race_messages.public(result.view)
    missed = await running.missed(app, _PLAYER, race_id, 0)
    return {**samples, "Missed puzzle": await race_messages.missed(ENGLISH, race_id, missed)}


async def _resign(player: _Rehearsal, name: str) -> Reply:
    for _ in range(5):
        await player.do("", ActNow(FLIP))
    return await player.press(name, await player.do("Question", Resign()), Resign)


async def _play_a_relay(player: _Rehearsal) -> None:
    await player.do("", ShowRelay())  # its first answer is only a word that it is dealing
    board = await player.do("Relay board", ShowRelay())
    await player.press("Relay in words", board, RelayInWords)
    await player.press("", await player.do("", ResetRelay()), ResetRelay)
    await player.press("Ended relay", board, RelayPress)


async def _look_around(player: _Rehearsal) -> None:
    pages: dict[str, Request] = {
        "Help": Help(),
        "Lesson": Learn(),
        "Puzzle": NextPuzzle(),
        "History": History(),
        "Settings": ShowSettings(),
        "Statistics": Stats(_PLAYER.user_id, _PLAYER.name),
        "Privacy": Privacy(),
        "Data download": Download(),
        "Admin status": ShowStatus(),
        "Admin channels": ShowChannels(),
    }
    for name, request in pages.items():
        await player.do(name, request)
