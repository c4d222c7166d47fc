import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.account import (
    Download,
    Erase,
    History,
    NewerGames,
    OpenPastGame,
    Prefer,
    ShowSettings,
)
from bot.admin import Admin, AdminRequest, MakeRole, Reset, ResetDaily, StartPost
from bot.chat.notices import Cancel
from bot.coach import Line, Replay, ShowHindsight, ShowReview
from bot.core.refusals import Consent
from bot.core.requests import BackUnchanged, Play, PlayDaily, Request, confirming, read_custom_id
from bot.daily import (
    DayStandings,
    ForkInWords,
    PlayClosedDaily,
    RaceOfDay,
    ReviewDaily,
    Standings,
    TogglePing,
    WatchWinner,
)
from bot.games.calendar import Period
from bot.play import (
    Act,
    Again,
    Back,
    Chosen,
    Export,
    GiveUp,
    Help,
    More,
    New,
    Resign,
    Results,
    Retry,
    Seen,
    Share,
    TakeOn,
)
from bot.practice import Learn, LessonPress, NextPuzzle, PuzzlePress
from bot.race import EndRace, Go, Missed, OpenRace, RacePress, RaceStandings, Rematch
from bot.relay import NextRelay, RelayInWords, RelayPress, RelayReview, ResetRelay
from oddeven.choices import Choice
from oddeven.grading import Difficulty
from oddeven.moves import FLIP, PLAY_WASTE
from storage.role_grants import Purpose
from tests.bot.simulated import forge
from tests.recorded import LOST

RELEASED = {
    "act:5:6:w": Act(5, 6, PLAY_WASTE),
    "act:5:6:leave": Act(5, 6, Choice.LEAVE),
    "reset-daily:5": ResetDaily(5),
    "make-role:ping": MakeRole(Purpose.PING),
    "start-post": StartPost(),
    "resign:5": Resign(5),
    "more:5": More(5),
    "seen:5": Seen(5),
    "back": Back(),
    "keep": BackUnchanged(),
    "play": Play(),
    "again:5": Again(5),
    "new:hard": New(Difficulty.HARD),
    "code:0123456789": Chosen("0123456789"),
    "takeon:0123456789": TakeOn("0123456789"),
    "retry:5:6:7": Retry(5, 6, 7),
    "daily:5": PlayDaily(5),
    "review:5": ShowReview(5),
    "hindsight:5": ShowHindsight(5),
    "replay:5:own": Replay(5, Line.OWN),
    "share:5": Share(5),
    "export:5": Export(5),
    "ranks:week:2026-01-05:2:next": Standings(Period.WEEK, "2026-01-05", 2, "next"),
    "help": Help(),
    "settings": ShowSettings(),
    "prefer:highlights:off": Prefer("highlights", "off"),
    "download": Download(),
    "erase": Erase(),
    "admin:reset-all": Admin(AdminRequest.RESET_ALL),
    "day:5:2:next": DayStandings(5, 2, "next"),
    "reset:5": Reset(5),
    "giveup:5:6": GiveUp(5, 6),
    "learn": Learn(),
    "lesson:5:6:next": LessonPress(5, 6, "next"),
    "puzzle": NextPuzzle(),
    "solve:5:6:f": PuzzlePress(5, 6, FLIP),
    "relay:5:6:take": RelayPress(5, 6, Choice.TAKE),
    "relay-words:5": RelayInWords(5),
    "relay-review:5": RelayReview(5),
    "relay-next:5": NextRelay(5),
    "relay-reset": ResetRelay(),
    "history:5": History(5),
    "newer:5": NewerGames(5),
    "past": OpenPastGame(),
    "results:0123456789": Results("0123456789"),
    "myday:5": ReviewDaily(5),
    "playday:5": PlayClosedDaily(5),
    "watch:5": WatchWinner(5),
    "ping": TogglePing(),
    "cancel": Cancel(),
    "race-end:5": EndRace(5),
    "dayrace:5": RaceOfDay(5),
    "fork:5": ForkInWords(5),
    "race": OpenRace(),
    "rematch:5": Rematch(5),
    "go:5": Go(5),
    "run:5:6:take": RacePress(5, 6, Choice.TAKE),
    "racers:5": RaceStandings(5),
    "missed:5:6": Missed(5, 6),
}
"""Buttons like these are in channels already, so each must keep its meaning."""

ODD_PARTS = [
    "",
    "0",
    "1",
    "-1",
    "9" * 19,
    str(2**63 - 1),
    "x",
    "r",
    "undo",
    "all",
    "own",
    "off",
    "yes",
]


@pytest.mark.parametrize("custom_id", RELEASED)
def test_a_released_button_keeps_its_meaning(custom_id):
    assert read_custom_id(custom_id) == (RELEASED[custom_id], None)
    assert read_custom_id(RELEASED[custom_id].custom_id) == (RELEASED[custom_id], None)
    confirm = f"yes:17:5.6:{custom_id}"
    assert read_custom_id(confirm) == (RELEASED[custom_id], Consent("5.6", 17))


def test_every_kind_of_button_is_pinned_above():
    assert {type(request) for request in RELEASED.values()} == {
        kind for kind in Request.__subclasses__() if kind.tag
    }


def test_the_longest_confirm_button_fits_discords_limit():
    game, revision = 2**62, 10**6
    consent = Consent(f"{game}.{revision}", 10**10)
    assert len(confirming(Retry(game, revision, 999), consent)) <= 100


@settings(max_examples=500)
@given(st.text() | st.lists(st.sampled_from([*RELEASED, *ODD_PARTS]), max_size=4).map(":".join))
def test_any_custom_id_is_a_request_or_nothing(custom_id):
    if read := read_custom_id(custom_id):
        assert read_custom_id(read[0].custom_id) == (read[0], None)


async def test_a_forged_button_can_do_nothing_that_its_presser_could_not(world, ann, bob, boss):
    await ann.win_daily()
    finished = await ann.stored()
    await ann.deal(LOST)
    await bob.slash("daily")
    playing, own = await ann.stored(), await bob.stored()
    now = int(world.env.now().timestamp())

    async def others_rows():
        mine = ("games", "attempts", "totals", "members", "players")
        rows = [await world.db.run(f"SELECT * FROM {t} WHERE user_id = $1", ann.id) for t in mine]
        return rows, await world.db.run("SELECT * FROM admin_actions")

    before, rng = await others_rows(), random.Random(3)
    forged = [f"admin:{request}" for request in AdminRequest]
    for game in (finished, playing, own):
        for template in RELEASED:
            if ":5" in template and not template.startswith("again"):
                forged.append(
                    template.replace(":5:6", f":5:{game.revision}").replace(":5", f":{game.id}", 1)
                )
    for _ in range(120):
        parts = rng.choice([tag for tag in RELEASED if ":" in tag]).split(":")
        parts[rng.randrange(1, len(parts))] = rng.choice([*ODD_PARTS, str(playing.id)])
        forged.append(":".join(parts))
    for custom_id in forged:
        consent = f"yes:{now}:{playing.id}.0:" if rng.random() < 0.3 else ""
        answer = await forge(world, bob, consent + custom_id)
        assert answer.private, custom_id
        assert "reference" not in answer.text, custom_id
        assert len(answer.message.attachments) <= len(answer.pictures) <= 1, custom_id
    assert await others_rows() == before
