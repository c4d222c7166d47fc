import pytest

from oddeven.coaching.falls import Prospect
from oddeven.review import Findings
from oddeven.wording.mistakes import MistakeKind
from storage import games, personal_data, reviews
from storage.backends.schema import open_database
from tests.recorded import WON
from tests.storage.rows import begin
from tests.storage.snapshots import copy_snapshot, rows_in


def findings(stored, accuracy, commonest=None):
    return Findings(stored.game, accuracy, (Prospect(0, 0.9),), (), (), commonest)


async def test_a_review_is_kept_for_its_revision_alone(db):
    stored = await begin(db)
    await reviews.keep(db, stored, findings(stored, 80))
    assert await reviews.kept(db, stored) == findings(stored, 80)

    await games.save_steps(db, stored, WON.up_to(1))
    moved = await games.by_id(db, stored.id)
    assert await reviews.kept(db, moved) is None
    await reviews.keep(db, moved, findings(moved, 70, MistakeKind.TWIN))
    await reviews.keep(db, stored, findings(stored, 80))  # a slow review of the earlier revision
    rows = await db.run("SELECT revision, accuracy, commonest_mistake FROM reviews")
    assert list(map(tuple, rows)) == [(1, 70, "twin")]


async def test_a_review_goes_with_its_player_even_if_it_ends_afterwards(db):
    stored = await begin(db)
    await reviews.keep(db, stored, findings(stored, 80))
    async with db.transaction() as tx:
        await personal_data.erase(tx, stored.user_id, ["players"])
    await reviews.keep(db, stored, findings(stored, 80))
    assert not await db.run("SELECT 1 FROM reviews")


@pytest.mark.parametrize("damaged", ["", "[]", "{}"])
async def test_a_damaged_review_counts_as_none(db, damaged):
    stored = await begin(db)
    await reviews.keep(db, stored, findings(stored, 80))
    await db.run("UPDATE reviews SET findings = $1", damaged)
    assert await reviews.kept(db, stored) is None


async def test_reviews_that_an_earlier_release_stored_are_not_shown_again(tmp_path):
    old = copy_snapshot(3, tmp_path / "old.db")
    assert rows_in(old)["reviews"]
    await (await open_database(str(old))).close()
    assert not rows_in(old)["reviews"]
