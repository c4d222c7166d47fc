"""A server's data goes some time after the bot leaves it. An outage is not leaving."""

from storage.servers import KEEP_DAYS
from tests.loopback import until

from .boards import read_board
from .stage import SHARES_A_BOT
from .tampering import DAY, HOUR
from .waiting import PATIENT

pytestmark = SHARES_A_BOT


async def known_guild(stage):
    guild = stage.loopback.add_guild()
    await stage.admin_of(guild).slash("solitaire-admin setup", timezone="Europe/Oslo")
    return guild


def standing(stage, guild):
    rows = stage.query("SELECT left_at FROM servers WHERE id = ?", guild.id)
    return "forgotten" if not rows else "left" if rows[0][0] else "present"


async def becomes(stage, guild, expected):
    await until(lambda: standing(stage, guild) == expected, PATIENT)


async def test_an_outage_is_not_leaving(stage):
    down, left = await known_guild(stage), await known_guild(stage)
    down.begin_outage()
    left.remove_bot()
    await becomes(stage, left, "left")
    assert standing(stage, down) == "present"
    left.add_bot()
    await becomes(stage, left, "present")


async def test_leaving_between_two_logins_is_noticed(stage):
    down, left = await known_guild(stage), await known_guild(stage)
    stage.loopback.gateway.invalidate()
    down.begin_outage()
    left.remove_bot()
    await becomes(stage, left, "left")
    assert standing(stage, down) == "present"

    # The bot can still be used there as a user install, which counts as a DM.
    ann = stage.ann.at(left.channel)
    await ann.slash("solitaire play")
    assert stage.query("SELECT server_id FROM games WHERE user_id = ?", ann.id) == [(0,)]


async def test_a_return_that_could_not_be_recorded_is_noticed_within_the_hour(stage):
    guild = await known_guild(stage)
    stage.query("UPDATE servers SET left_at = 1 WHERE id = ?", guild.id)
    stage.clock.advance(HOUR)
    await until(lambda: standing(stage, guild) != "left", PATIENT)
    assert standing(stage, guild) == "present"


async def test_only_a_server_left_while_offline_is_forgotten_in_time(stage):
    down, left, back = [await known_guild(stage) for _ in range(3)]
    player = stage.ann.at(left.channel)
    board = await player.slash("solitaire play")
    back.remove_bot()
    await becomes(stage, back, "left")
    await stage.bot.stop()
    down.begin_outage()
    left.remove_bot()
    back.add_bot()
    await stage.bot.start()
    await becomes(stage, left, "left")

    stage.clock.advance(KEEP_DAYS * DAY + 2 * HOUR)
    await becomes(stage, left, "forgotten")
    assert [standing(stage, guild) for guild in (down, back)] == ["present", "present"]
    assert read_board(await player.at(player.dm).slash("solitaire play")) == read_board(board)
