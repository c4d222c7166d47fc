"""What players meet after a restore."""

from pathlib import Path

import pytest

from bot.core.refusals import Refusal
from bot.daily import days, entry
from bot.games.calendar import Period
from bot.games.endings import end_after_restore
from bot.play import dealing, moves
from bot.race import running, standings
from oddeven.grading import Difficulty
from oddeven.moves import FLIP
from storage import dailies, posts, races, servers
from storage.backends.schema import open_database
from storage.games import State
from storage.maintenance.backups import back_up
from storage.maintenance.restoring import reconcile, restore
from tests.bot.club import DAY, SERVER, Club
from tests.bot.race.runs import opened, run
from tests.storage.snapshots import LATEST, NOW, copy_snapshot, rows_in


class Host:
    def __init__(self, database, workers):
        self._database, self._workers = Path(database), workers
        self._backup = self._database.with_name("backup.db")

    async def start(self):
        self.club = Club(await open_database(str(self._database)), self._workers)
        return self.club

    def back_up(self):
        back_up(self._database, self._backup)

    async def restore(self):
        await self.club.db.close()
        await restore(self._backup, self._database, now := self.club.time, end_after_restore)
        (await self.start()).time = now
        return self.club


@pytest.fixture
async def host(sqlite_url, workers):
    host = Host(sqlite_url, workers)
    await host.start()
    yield host
    await host.club.db.close()


async def test_no_board_from_after_the_backup_acts_however_often_it_is_restored(host):
    club, ann, lost_boards = host.club, host.club.visit(1), []
    await dealing.play(club.app, ann)
    host.back_up()
    for _ in range(3):
        shown = []
        for _ in range(3):
            shown.append(await moves.command(club.app, ann, FLIP))
            for board in lost_boards:
                await moves.press(club.app, ann, board.game_id, board.revision, FLIP)
            assert (await club.stored(ann)).revision == shown[-1].revision
        lost_boards += shown
        club = await host.restore()


@pytest.mark.parametrize("known", [SERVER, SERVER + 1], ids=["an old server", "a new one"])
async def test_the_day_keeps_its_deal_its_post_and_its_spent_attempts(host, known):
    club, ann = host.club, host.club.visit(1)
    await servers.add(club.db, known)
    host.back_up()
    await club.lose_daily(ann)
    today = await days.open_today(club.app, SERVER)
    await posts.about_to_send(club.db, SERVER, today.id, 5, club.time)
    await posts.sent(club.db, today.id, 77)

    club = await host.restore()
    assert await days.open_today(club.app, SERVER) == today
    assert [post.message_id for post in await posts.unfinalised(club.db, SERVER)] == [77]
    with pytest.raises(Refusal, match="one attempt"):
        await entry.enter(club.app, ann)


async def test_a_deal_that_was_made_ahead_is_not_dealt_twice(host):
    club = host.club
    await days.open_today(club.app, SERVER)
    await days.deal_ahead(club.app)
    host.back_up()
    club.time += DAY
    seen = await dailies.deal(club.db, (await days.open_today(club.app, SERVER)).id)
    await club.db.close()
    club.db.path.write_text("lost")
    club = await host.restore()
    assert await dailies.deal(club.db, (await days.open_today(club.app, SERVER)).id) != seen


async def test_an_attempt_stays_resigned_and_one_under_way_keeps_its_moves(host):
    club, ann, bob = host.club, host.club.visit(1), host.club.visit(2)
    for player in (ann, bob):
        await club.daily_until(player, 3)
    host.back_up()
    for player in (ann, bob):
        await moves.command(club.app, player, FLIP)
    await club.resign(ann)
    before = [(await club.stored(player)).game for player in (ann, bob)]

    club = await host.restore()
    await entry.enter(club.app, ann)
    after = [await club.stored(player) for player in (ann, bob)]
    assert [stored.state for stored in after] == [State.RESIGNED, State.PLAYING]
    assert [stored.game for stored in after] == before


async def test_with_no_word_of_what_followed_an_attempt_ends_at_its_score(club):
    ann = club.visit(1)
    await club.daily_until(ann, 3)
    await days.deal_ahead(club.app)
    await reconcile(club.db, club.time, end_after_restore)
    assert not await club.db.run("SELECT * FROM next_deals")
    await entry.enter(club.app, ann)
    assert (await club.stored(ann)).state is State.RESIGNED
    club.time += DAY
    assert await club.table(date="2026-03-02") == [(1, 1, 3)]


async def test_a_closed_days_post_is_left_as_discord_shows_it(club):
    for message_id in (76, 77):
        club.time += DAY
        today = await days.open_today(club.app, SERVER)
        await posts.about_to_send(club.db, SERVER, today.id, 5, club.time)
        await posts.sent(club.db, today.id, message_id)
    await reconcile(club.db, club.time, end_after_restore)
    assert [post.message_id for post in await posts.unfinalised(club.db, SERVER)] == [77]


@pytest.mark.parametrize("version", [2, LATEST])
async def test_a_role_that_was_given_since_the_backup_is_remembered(tmp_path, version):
    database = copy_snapshot(LATEST, tmp_path / "oddeven.db")
    (grant,) = rows_in(database)["role_grants"]
    db = await open_database(str(database))
    await db.run("UPDATE role_grants SET user_id = 5")
    await db.close()
    await restore(copy_snapshot(version, tmp_path / "backup.db"), database, NOW, end_after_restore)
    assert {**grant, "user_id": 5} in rows_in(database)["role_grants"]


async def test_after_pg_restore_the_revisions_of_every_table_leap(club):
    board = await dealing.play(club.app, club.visit(1))
    await club.db.run("CREATE TABLE later (revision BIGINT)")
    await club.db.run("INSERT INTO later VALUES ($1)", board.revision)
    await reconcile(club.db, club.time, end_after_restore)
    ((later,),) = await club.db.run("SELECT revision FROM later")
    assert (await club.stored(club.visit(1))).revision == later > board.revision + 10**6


async def test_an_unplayed_game_can_still_be_left_without_a_question(club):
    ann = club.visit(1)
    first = await dealing.play(club.app, ann)
    await reconcile(club.db, club.time, end_after_restore)
    assert (await dealing.new(club.app, ann, Difficulty.RANDOM, None)).game_id != first.game_id


async def test_every_revision_has_room_to_leap(postgres_url):
    db = await open_database(postgres_url)
    kinds = await db.run(
        """SELECT DISTINCT data_type FROM information_schema.columns
        WHERE table_schema = current_schema() AND column_name = 'revision'"""
    )
    await db.close()
    assert [kind for (kind,) in kinds] == ["bigint"]


@pytest.mark.parametrize("days_later", [0, 1])
async def test_a_win_since_the_backup_earns_what_any_win_does(host, days_later):
    club, ann, bob = host.club, host.club.visit(1), host.club.visit(2)
    await club.win_daily(ann)
    await club.db.run("UPDATE attempts SET tie_break = 100")
    rest = await club.daily_until(bob, 5)
    host.back_up()
    await club.play(bob, rest)
    club.time += days_later * DAY
    club = await host.restore()
    assert await club.table(date="2026-03-02") == [(1, 1, 104), (2, 2, 104)]
    assert await club.table(Period.ALL) == [(1, 1, 154), (1, 2, 154)]
    assert (await club.streak(bob)).length == 1
    assert (await club.stored(bob)).code


async def test_play_after_the_close_earns_nothing_by_a_restore(host):
    club, ann = host.club, host.club.visit(1)
    rest = await club.daily_until(ann, 3)
    host.back_up()
    club.time += DAY
    await club.play(ann, rest[:-1])  # Finish is now on offer
    club = await host.restore()
    assert await club.table(Period.ALL) == [(1, 1, 3)]


async def test_a_restore_gives_no_racer_a_second_run_and_no_race_another_winner(host):
    club, ann, bob = host.club, host.club.visit(1), host.club.visit(2)
    race_id = await opened(club, ann)
    await run(club, ann, race_id, "10000")
    host.back_up()
    await run(club, bob, race_id, "11000")
    club = await host.restore()
    assert (await running.go(club.app, bob, race_id, club.time * 1000)).run.solved == 2
    await run(club, club.visit(3), race_id, "11100")
    club.time += 2 * DAY
    (winner,) = (await standings.look(club.app, SERVER, race_id)).winners
    club = await host.restore()
    (after,) = (await standings.look(club.app, SERVER, race_id)).winners
    assert (after.run.id, after.name) == (winner.run.id, "Player 3")
    assert await races.totals(club.db, 1) == (1, 0)


async def test_with_nothing_known_of_the_time_since_no_open_race_goes_on(club):
    race_id = await opened(club, club.visit(1))
    await reconcile(club.db, club.time, end_after_restore)
    with pytest.raises(Refusal, match="no longer have"):
        await running.go(club.app, club.visit(1), race_id, club.time * 1000)
