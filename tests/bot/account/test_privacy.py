import json
import re
from contextlib import nullcontext
from io import BytesIO
from zipfile import ZipFile

import pytest

from bot.account import preferences, privacy, stats
from bot.admin import actions, resetting
from bot.core.refusals import Refusal
from bot.daily import entry
from bot.games import closing
from bot.games.calendar import Period
from bot.games.finding import revealed_game
from bot.host import housekeeping
from bot.host.features import OWN_DATA
from bot.play import dealing
from bot.practice import course, puzzles
from oddeven.grading import Difficulty
from oddeven.notation import write_deal
from oddeven.practice.course import FIRST_COURSE
from storage import personal_data, role_grants, servers
from storage.backends.schema import open_database
from storage.games import FINISHED, State
from storage.role_grants import Grant, Holder, Purpose
from tests.bot.club import DAY, OTHER_SERVER, SERVER, Club, confirmed, tables_that_mention
from tests.bot.long_history import add_games
from tests.recorded import LOST, WON

ANN = 123_456_789_012_345_678


@pytest.fixture
def ann(club):
    return club.visit(ANN, name="Annabelle")


async def downloaded(club, visit):
    file = await privacy.download(club.app, visit, send_ahead=None)
    assert file.name == "oddeven-data.json"
    return json.loads(file.data)


@pytest.fixture
async def sqlite(sqlite_url):
    database = await open_database(sqlite_url)
    yield database
    await database.close()


async def test_no_table_or_column_about_a_user_escapes_the_download_or_the_deletion(sqlite):
    """A table is about users if it names one, or refers to a table that is."""
    columns, parents = {}, {}
    for table in await sqlite.tables():
        rows = await sqlite.run("SELECT name FROM pragma_table_info($1)", table)
        columns[table] = {name for (name,) in rows}
        query = 'SELECT "table", on_delete FROM pragma_foreign_key_list($1)'
        parents[table] = dict(await sqlite.run(query, table))
    person = re.compile(r".*(user|player|member|admin|author|owner|winner|sharer)_id|.*_by")
    personal = {table for table in columns if any(map(person.fullmatch, columns[table]))}
    deleted = {"players"}
    for _ in columns:
        personal |= {table for table in columns if personal & parents[table].keys()}
        deleted |= {t for t in columns if any(parents[t].get(p) == "CASCADE" for p in deleted)}

    sections = await personal_data.sections(sqlite)
    assert {section.table for section in sections} == personal
    for section in sections:
        left_out = columns[section.table] - section.fields.keys()
        assert left_out <= {"user_id", "admin_id", "member_id"}
    # Each table that is spared has a test of its own, and its sentence in the privacy text.
    spared = {table for part in OWN_DATA for table in part.spared}
    assert spared == {"exclusions", "spent_attempts", "race_seats"}
    assert personal - deleted - {*await personal_data.tables_of_users(sqlite)} == {"admin_actions"}


async def test_a_table_that_no_feature_mentions_is_downloaded_and_deleted(club, ann):
    await club.db.run("CREATE TABLE medals (user_id BIGINT, colour TEXT)")
    await club.db.run("INSERT INTO medals VALUES ($1, 'gold')", ANN)
    assert (await downloaded(club, ann))["medals"] == [{"colour": "gold"}]
    await confirmed(privacy.erase, club.app, ann)
    assert await tables_that_mention(club, ANN) == set()


async def test_a_long_history_comes_in_parts_while_others_play_and_is_deleted_whole(
    club, ann, monkeypatch
):
    monkeypatch.setattr(privacy, "FILE_BYTES", 10_000)
    await add_games(club.db, ANN, 1000)
    files = []

    async def send_ahead(file):
        files.append(file)
        await dealing.play(club.app, club.visit(2))
        with pytest.raises(Refusal, match="on its way"):
            await privacy.download(club.app, ann, send_ahead)

    files.append(await privacy.download(club.app, ann, send_ahead))
    assert len(files) > 1
    archives = [ZipFile(BytesIO(file.data)) for file in files]
    parts = [json.loads(archive.read(*archive.namelist())) for archive in archives]
    numbers = [game["number"] for part in parts for game in part.get("games", [])]
    assert numbers == list(range(1, 1001))
    await confirmed(privacy.erase, club.app, ann)
    assert await tables_that_mention(club, ANN) == set()


async def test_deleting_leaves_no_name_or_id_in_the_files(sqlite, workers):
    club = Club(sqlite, workers)
    ann = club.visit(ANN, name="Annabelle")
    await club.lose_daily(ann)
    await club.lose_daily(club.visit(2))
    club.time += DAY

    def traces():
        data = b"".join(file.read_bytes() for file in sqlite.path.parent.iterdir())
        return [trace for trace in (b"Annabelle", ANN.to_bytes(8)) if trace in data]

    assert len(traces()) == 2
    await confirmed(privacy.erase, club.app, ann)
    assert traces() == []


async def test_the_download_has_it_all_but_no_card_that_is_still_secret(club, ann):
    await club.deal(ann, LOST)
    await club.play(ann, LOST.moves)
    await club.lose_daily(ann)
    await dealing.new(club.app, ann, Difficulty.RANDOM, None)
    data = await downloaded(club, ann)
    assert [game["deal"] for game in data["games"]] == [write_deal(LOST.deal), None, None]
    assert [game["code"] is None for game in data["games"]] == [False, True, True]
    assert (data["servers"][0]["name"], data["servers"][0]["server_id"]) == (
        "Annabelle",
        str(SERVER),
    )
    assert (len(data["daily_attempts"]), len(data["leaderboard_totals"])) == (1, 3)


async def test_puzzles_lessons_and_roles_are_downloaded_and_deleted(club, ann):
    await course.press(club.app, ann, ANN, 0, 0, FIRST_COURSE[0].wanted)
    await puzzles.current(club.app, ann)
    await servers.add(club.db, SERVER)
    await role_grants.record(club.db, SERVER, Purpose.PING, Holder(5, ANN), Grant.MADE)
    await role_grants.record(club.db, SERVER, Purpose.CHAMPION, Holder(6, ANN), Grant.NEEDLESS)
    data = await downloaded(club, ann)
    assert [puzzle["deal"] for puzzle in data["puzzles"]] == [None]
    assert (len(data["learners"]), len(data["role_grants"])) == (1, 2)
    assert await confirmed(privacy.erase, club.app, ann) == [(SERVER, 5)]
    assert await tables_that_mention(club, ANN) == set()


async def test_deleting_leaves_nothing_and_buys_no_second_attempt(club, ann):
    await preferences.choose(club.app, ann, "by_hand", "off")
    await club.daily_until(ann, 1)
    await confirmed(resetting.reset, club.app, club.admin, ANN)
    await club.lose_daily(club.visit(2))
    await confirmed(privacy.erase, club.app, ann)
    assert await tables_that_mention(club, ANN, "Annabelle") == {"spent_attempts"}
    assert [user for _, user, _ in await club.table(Period.ALL)] == [2]
    with pytest.raises(Refusal, match="one attempt"):
        await entry.enter(club.app, ann)
    club.time += DAY
    await closing.close_overdue(club.app)
    await housekeeping.tidy(club.app)
    assert await tables_that_mention(club, ANN, "Annabelle") == set()
    assert (await entry.enter(club.app, ann)).state is State.PLAYING


async def test_an_admin_can_still_give_a_deleted_player_an_unranked_retry(club, ann):
    await club.lose_daily(ann)
    await confirmed(privacy.erase, club.app, ann)
    await resetting.reset_daily(club.app, club.admin, ANN)
    await club.win_daily(ann)
    assert await club.table() == [(None, ANN, 104)]


async def test_deleting_does_not_lift_an_exclusion(club, ann):
    await resetting.set_excluded(club.app, club.admin, ANN, True)
    await confirmed(privacy.erase, club.app, ann)
    await club.lose_daily(ann)
    assert await club.table() == []


@pytest.mark.parametrize("invited_back", [False, True])
async def test_a_servers_data_goes_30_days_after_the_bot_leaves(club, ann, invited_back):
    await actions.setup(club.app, club.admin, 5, None)
    await club.lose_daily(ann)
    await housekeeping.note_shard(club.app, 1, 0, is_in=lambda server_id: False)
    club.time += servers.KEEP_DAYS * DAY - 1
    await closing.close_overdue(club.app)
    await housekeeping.tidy(club.app)
    assert "members" in await tables_that_mention(club, SERVER)
    if invited_back:
        await housekeeping.note_server(club.app, SERVER, present=True)
    club.time += 1
    await closing.close_overdue(club.app)
    await housekeeping.tidy(club.app)
    assert bool(await tables_that_mention(club, SERVER, "Annabelle")) == invited_back
    assert (await stats.of_player(club.app, ann, ANN)).overall.played == 1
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

    await housekeeping.note_shard(club.app, 1, 0, is_in)
    assert sorted((await servers.presence(club.db, 1, 0)).values()) == [False, True]


@pytest.mark.parametrize("state", State)
async def test_the_download_has_a_games_cards_exactly_when_an_export_would(club, ann, state):
    board = await club.deal(ann, WON if state is State.WON else LOST)
    if state in (State.WON, State.LOST):
        await club.play(ann, (WON if state is State.WON else LOST).moves)
    await club.db.run("UPDATE games SET state = $1", state)
    (game,) = (await downloaded(club, ann))["games"]
    assert (game["deal"] is not None) == (game["code"] is not None) == (state in FINISHED)
    with nullcontext() if state in FINISHED else pytest.raises(Refusal):
        await revealed_game(club.app, ann, board.game_id)
