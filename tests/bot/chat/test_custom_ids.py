import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat import custom_ids
from bot.daily.periods import Period
from bot.refusals import Consent
from oddeven.grading import Difficulty
from tests.bot.chat.simulated import forge
from tests.recorded import LOST

RELEASED = {
    "act:5:6:w": custom_ids.Act(5, 6, "w"),
    "more:5": custom_ids.More(5),
    "seen:5": custom_ids.Seen(5),
    "back": custom_ids.Back(),
    "keep": custom_ids.BackUnchanged(),
    "play": custom_ids.Play(),
    "again:5": custom_ids.Again(5),
    "new:hard": custom_ids.New(Difficulty.HARD),
    "code:0123456789": custom_ids.Chosen("0123456789"),
    "takeon:0123456789": custom_ids.TakeOn("0123456789"),
    "retry:5:6:7": custom_ids.Retry(5, 6, 7),
    "daily:5": custom_ids.PlayDaily(5),
    "resign": custom_ids.Resign(),
    "review:5": custom_ids.Review(5),
    "hindsight:5": custom_ids.Hindsight(5),
    "replay:5:own": custom_ids.Replay(5, custom_ids.Line.OWN),
    "share:5": custom_ids.Share(5),
    "export:5": custom_ids.Export(5),
    "ranks:week:2026-01-05:2:next": custom_ids.Standings(Period.WEEK, "2026-01-05", 2, "next"),
    "help": custom_ids.Help(),
    "settings": custom_ids.ShowSettings(),
    "prefer:highlights:off": custom_ids.Prefer("highlights", "off"),
    "download": custom_ids.Download(),
    "erase": custom_ids.Erase(),
    "admin:reset-all": custom_ids.Admin(custom_ids.AdminRequest.RESET_ALL),
    "day:5:2:next": custom_ids.DayStandings(5, 2, "next"),
    "reset:5": custom_ids.Reset(5),
    "giveup:5:6": custom_ids.GiveUp(5, 6),
    "learn": custom_ids.Learn(),
    "lesson:5:6:next": custom_ids.LessonPress(5, 6, "next"),
    "puzzle": custom_ids.Puzzle(),
    "solve:5:6:f": custom_ids.PuzzlePress(5, 6, "f"),
    "history:5": custom_ids.History(5),
    "newer:5": custom_ids.NewerGames(5),
    "past": custom_ids.OpenPastGame(),
    "results:0123456789": custom_ids.Results("0123456789"),
    "myday:5": custom_ids.ReviewDaily(5),
    "playday:5": custom_ids.PlayClosedDaily(5),
    "watch:5": custom_ids.WatchWinner(5),
    "ping": custom_ids.TogglePing(),
    "turbo": custom_ids.Turbo(),
    "cancel": custom_ids.Cancel(),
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
    assert custom_ids.read_custom_id(custom_id) == (RELEASED[custom_id], None)
    assert RELEASED[custom_id].custom_id == custom_id
    confirm = f"yes:17:5.6:{custom_id}"
    assert custom_ids.read_custom_id(confirm) == (RELEASED[custom_id], Consent("5.6", 17))


def test_every_kind_of_button_is_pinned_above():
    assert {type(request) for request in RELEASED.values()} == {
        kind for kind in custom_ids.Request.__subclasses__() if kind.tag
    }


def test_the_longest_confirm_button_fits_discords_limit():
    game, revision = 2**62, 10**6
    consent = Consent(f"{game}.{revision}", 10**10)
    assert len(custom_ids.confirming(custom_ids.Retry(game, revision, 999), consent)) <= 100


@settings(max_examples=500)
@given(st.text() | st.lists(st.sampled_from([*RELEASED, *ODD_PARTS]), max_size=4).map(":".join))
def test_any_custom_id_is_a_request_or_nothing(custom_id):
    if read := custom_ids.read_custom_id(custom_id):
        assert custom_ids.read_custom_id(read[0].custom_id) == (read[0], None)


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
    forged = [f"admin:{request}" for request in custom_ids.AdminRequest]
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
