"""A slow, locked, read-only, full or damaged database, and drawing that is slow or fails."""

import re
from contextlib import contextmanager

import pytest

from bot.chat.interactions import MOST_AT_WORK
from tests.loopback import DEFERRED_REPLY, DEFERRED_UPDATE, until

from .boards import read_board, stock
from .inspection import connect
from .launcher import DATABASE_STALLS, DRAWING_FAILS, DRAWING_STALLS
from .stage import SHARES_A_BOT
from .waiting import PATIENT

pytestmark = SHARES_A_BOT


@contextmanager
def locked(stage):
    with connect(stage.database) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def read_only(stage):
    """chmod stops neither root nor an open file, but SQLite won't write to a newer file format."""

    def set_write_version(version):
        # The checkpoint empties the log, which makes every connection read the header again.
        with connect(stage.database) as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        with stage.database.open("r+b") as file:
            file.seek(18)
            file.write(bytes([version]))

    set_write_version(3)
    try:
        yield
    finally:
        set_write_version(2)


@contextmanager
def out_of_disk(stage):
    """No file of the bot's can be written past its first 4 KiB, which is less than one commit."""
    resource = pytest.importorskip("resource", reason="Windows can't limit a file's size")
    if not hasattr(resource, "prlimit"):
        pytest.skip("limiting another process's files needs Linux's prlimit")
    limits = resource.prlimit(stage.bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(stage.bot.pid, resource.RLIMIT_FSIZE, (4096, limits[1]))
    try:
        yield
    finally:
        resource.prlimit(stage.bot.pid, resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("switch", [DRAWING_STALLS, DATABASE_STALLS])
async def test_a_press_is_acknowledged_during_a_stall_and_applied_once(stage, switch):
    board = await stage.ann.slash("solitaire play")
    with stage.switched_on(switch):
        presses = [stage.ann.press(board, "Flip") for _ in range(2)]
        command = stage.bob.slash("solitaire play")
        for interaction in (*presses, command):
            await interaction.acknowledged()
    assert [press.ack.type for press in presses] == [DEFERRED_UPDATE] * 2
    assert command.ack.type == DEFERRED_REPLY
    for press in presses:
        assert ((await press).id, stock(await press)) == (board.id, stock(board) - 1)
    assert (await command).private
    assert stage.revision_of(stage.ann) == 1


@pytest.mark.parametrize("trouble", [locked, read_only, out_of_disk])
async def test_an_unwritable_database_gets_a_clear_reply_and_needs_no_restart(stage, trouble):
    board = await stage.ann.slash("solitaire play")
    with trouble(stage):
        press = stage.ann.press(board, "Flip")
        refusal = await press.answer(within=PATIENT)
        if trouble is not locked:  # also a transaction, on a connection opened meanwhile
            assert "can't use my database" in (await stage.bob.slash("solitaire play")).text
    assert "can't use my database" in refusal.text
    assert refusal.private
    assert board.latest is board
    assert stage.revision_of(stage.ann) == 0

    assert stock(await stage.ann.press(board, "Flip")) == stock(board) - 1
    assert read_board(await stage.bob.slash("solitaire play"))
    assert stage.query("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize(
    "damage",
    ["steps = 'f,zz'", "steps = 'r'", "deal = substr(deal, 4)", "deal = x'ff00'", "state = '?'"],
)
async def test_a_damaged_row_harms_only_its_own_game(stage, damage):
    hers, his = [await person.slash("solitaire daily") for person in (stage.ann, stage.bob)]
    stage.query(f"UPDATE games SET {damage} WHERE user_id = ?", stage.ann.id)

    assert stock(await stage.bob.press(his, "Flip")) == stock(his) - 1
    notice = await stage.ann.press(hers, "Flip")
    assert "damaged" in notice.text
    fresh = await stage.ann.press(notice, "Play")
    assert stock(await stage.ann.press(fresh, "Flip")) == stock(fresh) - 1


async def test_an_unexpected_error_gives_a_reference_that_is_in_the_log(stage):
    stage.expects_errors = True
    board = await stage.ann.slash("solitaire play")
    with stage.switched_on(DRAWING_FAILS):
        apology = await stage.ann.press(board, "Flip")
    reference = re.search(r"reference: `(\w+)`", apology.text)[1]
    assert "broke the brush" in stage.log.partition(reference)[2]
    assert "brush" not in apology.text
    assert stock(await stage.ann.press(board, "Flip")) == stock(board) - 1


async def test_overload_is_shed_with_a_message_and_leaves_nothing_queued(stage):
    board, excess = await stage.ann.slash("solitaire play"), 20
    with stage.switched_on(DRAWING_STALLS):
        presses = [stage.ann.press(board, "Flip") for _ in range(MOST_AT_WORK + excess)]
        await until(lambda: sum(bool(press.answers) for press in presses) >= excess, PATIENT)
    answers = [await press.answer(within=PATIENT) for press in presses]
    assert sum("very busy" in answer.text for answer in answers) == excess
    assert stage.revision_of(stage.ann) == 1
    assert read_board(await stage.bob.slash("solitaire play"))
