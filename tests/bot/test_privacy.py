import json

import pytest

from bot import admin, privacy, stats, upkeep
from bot.daily.periods import Period
from bot.play import dealing, preferences
from bot.refusals import Refusal
from oddeven.notation import write_deal
from storage import servers
from storage.games import State
from tests.bot.club import DAY, OTHER_SERVER, SERVER, confirmed
from tests.recorded import LOST

ANN = 123_456_789_012_345_678


@pytest.fixture
def ann(club):
    return club.visit(ANN, name="Annabelle")


async def tables_that_mention(club, *values):
    found = set()
    for table in await club.db.tables():
        for row in await club.db.run(f"SELECT * FROM {table}"):
            if any(str(value) in str(tuple(row)) for value in values):
                found.add(table)
    return found


async def test_the_download_has_it_all_but_no_card_that_is_still_secret(club, ann):
    await club.deal(ann, LOST)
    await club.play(ann, LOST.moves)
    await club.lose_daily(ann)
    await dealing.play(club.app, ann)
    data = json.loads(await privacy.download(club.app, ann))
    assert [game["deal"] for game in data["games"]] == [write_deal(LOST.deal), None, None]
    assert [game["code"] is None for game in data["games"]] == [False, True, True]
    assert (data["servers"][0]["name"], data["servers"][0]["server_id"]) == (
        "Annabelle",
        str(SERVER),
    )
    assert (len(data["daily_attempts"]), len(data["leaderboard_totals"])) == (1, 3)


async def test_deleting_leaves_nothing_and_buys_no_second_attempt(club, ann):
    await preferences.choose(club.app, ann, "pace", "quick")
    await club.daily_until(ann, 1)
    await confirmed(admin.reset, club.app, club.admin, ANN)
    await club.lose_daily(club.visit(2))
    await confirmed(privacy.erase, club.app, ann)
    assert await tables_that_mention(club, ANN, "Annabelle") == {"spent_attempts"}
    assert [user for _, user, _ in await club.table(Period.ALL)] == [2]
    with pytest.raises(Refusal, match="one attempt"):
        await dealing.daily(club.app, ann, None)
    club.time += DAY
    await upkeep.tidy(club.app)
    assert await tables_that_mention(club, ANN, "Annabelle") == set()
    assert (await dealing.daily(club.app, ann, None)).state is State.PLAYING


async def test_an_admin_can_still_give_a_deleted_player_an_unranked_retry(club, ann):
    await club.lose_daily(ann)
    await confirmed(privacy.erase, club.app, ann)
    await admin.reset_daily(club.app, club.admin, ANN)
    await club.win_daily(ann)
    assert await club.table() == [(None, ANN, 104)]


async def test_deleting_does_not_lift_an_exclusion(club, ann):
    await admin.set_excluded(club.app, club.admin, ANN, True)
    await confirmed(privacy.erase, club.app, ann)
    await club.lose_daily(ann)
    assert await club.table() == []


@pytest.mark.parametrize("invited_back", [False, True])
async def test_a_servers_data_goes_30_days_after_the_bot_leaves(club, ann, invited_back):
    await admin.setup(club.app, club.admin, 5, None)
    await club.lose_daily(ann)
    await upkeep.note_shard(club.app, 1, 0, is_in=lambda server_id: False)
    club.time += upkeep.KEEP_DAYS * DAY - 1
    await upkeep.tidy(club.app)
    assert "members" in await tables_that_mention(club, SERVER)
    if invited_back:
        await upkeep.note_server(club.app, SERVER, present=True)
    club.time += 1
    await upkeep.tidy(club.app)
    assert bool(await tables_that_mention(club, SERVER, "Annabelle")) == invited_back
    assert (await stats.of_player(club.app, ann, ANN)).unaided.played == 1
    assert (await club.stored(ann)).state is State.LOST


async def test_a_server_that_is_rejoined_while_the_bot_catches_up_has_not_left(club):
    for server_id in SERVER, OTHER_SERVER:
        await servers.add(club.db, server_id)
    joined = set()

    def is_in(server_id):
        """The bot is invited back to one server while it records having left the other."""
        answer = server_id in joined
        joined.update({SERVER, OTHER_SERVER} - {server_id})
        return answer

    await upkeep.note_shard(club.app, 1, 0, is_in)
    assert sorted((await servers.presence(club.db, 1, 0)).values()) == [False, True]
