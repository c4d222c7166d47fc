"""The bot's hello to a server that it has joined."""

from storage.backends.schema import connected
from tests.loopback import Permission, until

from .errands import posts_in
from .stage import SHARES_A_BOT
from .tampering import DAY
from .waiting import PATIENT

pytestmark = SHARES_A_BOT


def new_server(loopback, locale="en-US"):
    guild = loopback.add_guild(joined=False)
    guild.system_channel, guild.locale = guild.channel, locale
    return guild


async def hello_in(guild):
    guild.add_bot()
    return (await until(lambda: guild.channel.messages, PATIENT))[0]


async def all_is_said(stage):
    """Servers are greeted in order, so one more hello shows that earlier ones had their turn."""
    await hello_in(new_server(stage.loopback))


async def test_anyone_can_play_and_an_admin_starts_the_post_with_one_press(stage):
    guild = new_server(stage.loopback)
    hello, admin = await hello_in(guild), stage.admin_of(guild)
    ann = stage.loopback.person("Ann", guild.channel)
    board = await ann.press(hello, "Play")
    assert (board.private, "Stock" in board.text) == (True, True)
    refusal = await ann.press(hello, "Post the daily here")
    assert (refusal.private, refusal.text) == (True, "That needs the Manage Server permission.")

    guild.channel.deny(Permission.ATTACH_FILES | Permission.READ_MESSAGE_HISTORY)
    lacking = await admin.press(hello, "Post the daily here")
    assert "Attach Files and Read Message History" in lacking.text
    guild.channel.allow(Permission.ATTACH_FILES | Permission.READ_MESSAGE_HISTORY)
    assert "Set up" in (await admin.press(hello, "Post the daily here")).text
    await until(lambda: posts_in(guild.channel), PATIENT)
    assert "already on" in (await admin.press(hello, "Post the daily here")).text
    assert (hello.latest.text, any(guild.channel.pings)) == (hello.text, False)


async def test_the_post_keeps_the_language_of_the_hello(stage):
    guild = new_server(stage.loopback, "de")
    await hello_in(guild)
    status = await stage.admin_of(guild).slash("solitaire-admin status")
    assert "**Language of the post:** Deutsch" in status.text


async def test_nothing_is_sent_where_there_is_no_system_channel_or_the_bot_may_not_write(stage):
    for denied in (Permission.SEND_MESSAGES, Permission.VIEW_CHANNEL):
        guild = new_server(stage.loopback)
        guild.channel.deny(denied)
        guild.add_bot()
    await all_is_said(stage)
    assert (stage.guild.channel.messages, stage.loopback.requests.refused()) == ([], [])


async def test_hello_is_said_once_whatever_befalls_the_bot_or_the_server(stage):
    guild, late, too_late = (new_server(stage.loopback) for _ in range(3))
    stage.faults.next("applied-502", "send")
    await hello_in(guild)
    await until(lambda: len(stage.loopback.requests.to("send")) == 2, PATIENT)
    guild.begin_outage()
    guild.end_outage()
    guild.remove_bot()
    guild.add_bot()
    stage.loopback.gateway.reconnect()
    await all_is_said(stage)

    await stage.bot.stop()
    too_late.add_bot()
    stage.clock.advance(3 * DAY)
    guild.remove_bot()
    for each in (guild, late):
        each.add_bot()
    stage.loopback.requests.clear()
    await stage.bot.start()
    await until(lambda: late.channel.messages, PATIENT)
    await all_is_said(stage)
    assert len(stage.loopback.requests.to("send")) == 2
    assert [len(each.channel.messages) for each in (guild, late, too_late)] == [1, 1, 0]


async def test_a_server_joined_just_before_the_upgrade_gets_no_hello(stage):
    await stage.bot.stop()
    guild = new_server(stage.loopback)
    guild.add_bot()
    stage.clock.advance(60)
    async with connected(str(stage.database)) as db:
        await db.run("DELETE FROM greeting")  # as the migration leaves it
    await stage.bot.start()
    await all_is_said(stage)
    assert guild.channel.messages == []
