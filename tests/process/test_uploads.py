"""A picture that is refused, or slow, doesn't cost the answer."""

from tests.loopback import DEFERRED_REPLY, DEFERRED_UPDATE, UPDATE

from .boards import stock
from .stage import SHARES_A_BOT
from .waiting import PATIENT

pytestmark = SHARES_A_BOT


async def test_where_uploads_are_refused_the_game_goes_on_in_words(stage):
    stage.guild.uploads_limited = True
    board = await stage.ann.slash("solitaire play")
    flipped = await stage.ann.press(board, "Flip")
    assert stock(flipped) == stock(board) - 1
    assert not flipped.attachments
    assert "Reserve" in flipped.text
    assert "did not take the picture" in flipped.text
    assert "The odd pile runs" in (await stage.ann.slash("solitaire help")).text
    privacy = await stage.ann.slash("solitaire privacy")
    assert "A DM may work" in (await stage.ann.press(privacy, "Download my data")).text

    stage.guild.uploads_limited = False
    assert (await stage.ann.press(board.latest, "Flip")).attachments


async def test_a_slow_link_is_acknowledged_first_until_it_is_quick_again(stage):
    board = await stage.ann.slash("solitaire play")
    stage.loopback.upload_speed = 1
    try:
        press = stage.ann.press(board, "Flip")
        assert (await press.acknowledged()).type == DEFERRED_UPDATE
        in_words = await press.answer(PATIENT)
    finally:
        stage.loopback.upload_speed = None
    assert stock(in_words) == stock(board) - 1
    assert not in_words.attachments

    command = stage.bob.slash("solitaire play")
    assert (await command.acknowledged()).type == DEFERRED_REPLY
    assert (await command).private
    assert (await command).attachments
    for _ in range(20):  # a busy machine may make an upload look slow
        press = stage.ann.press(board.latest, "Flip")
        await press
        if press.ack.type == UPDATE:
            break
    assert press.ack.type == UPDATE
