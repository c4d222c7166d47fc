"""What players meet after a restore."""

from pathlib import Path

import pytest

from bot.core.refusals import Refusal
from bot.daily import days
from bot.play import dealing, moves
from oddeven.grading import Difficulty
from oddeven.moves import FLIP
from storage import posts, servers
from storage.backends.schema import open_database
from storage.maintenance.after_restore import retire_boards
from storage.maintenance.backups import back_up, restore
from tests.bot.club import SERVER, Club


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
        restore(self._backup, self._database)
        return await self.start()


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
        await dealing.daily(club.app, ann, None)


async def test_after_pg_restore_the_revisions_of_every_table_leap(club):
    board = await dealing.play(club.app, club.visit(1))
    await club.db.run("CREATE TABLE later (revision BIGINT)")
    await club.db.run("INSERT INTO later VALUES ($1)", board.revision)
    await retire_boards(club.db)
    ((later,),) = await club.db.run("SELECT revision FROM later")
    assert (await club.stored(club.visit(1))).revision == later > board.revision + 10**6


async def test_an_unplayed_game_can_still_be_left_without_a_question(club):
    ann = club.visit(1)
    first = await dealing.play(club.app, ann)
    await retire_boards(club.db)
    assert (await dealing.new(club.app, ann, Difficulty.RANDOM, None)).game_id != first.game_id


async def test_every_revision_has_room_to_leap(postgres_url):
    db = await open_database(postgres_url)
    kinds = await db.run(
        """SELECT DISTINCT data_type FROM information_schema.columns
        WHERE table_schema = current_schema() AND column_name = 'revision'"""
    )
    await db.close()
    assert [kind for (kind,) in kinds] == ["bigint"]
