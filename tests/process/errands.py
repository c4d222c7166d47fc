"""Things that take a person a few commands."""

from tests.loopback import POSTING, Permission, until

from .waiting import PATIENT


async def resign(person):
    return await person.press(await person.slash("solitaire resign"), "Confirm")


async def finished_board(person, command="solitaire play"):
    """Of a game resigned after one flip, which the coach is soon through with."""
    await person.press(await person.slash(command), "Flip")
    return await resign(person)


async def set_up_posts(loopback, channel):
    admin = loopback.person("Boss", channel, Permission.MANAGE_GUILD)
    assert "Set up" in (await admin.slash("solitaire-admin setup", channel=channel)).text


async def set_up_extras(loopback, channel):
    """Threads and both roles. Returns the role that is pinged, and the champions'."""
    guild, admin = channel.guild, loopback.person("Chief", channel)
    guild.set_bot_permissions(POSTING | Permission.MANAGE_ROLES | Permission.CREATE_PUBLIC_THREADS)
    guild.add_role("Chiefs", Permission.MANAGE_GUILD | Permission.MANAGE_ROLES, position=9).give(
        admin
    )
    ping, champion = guild.add_role("Players", mentionable=True), guild.add_role("Champion")
    await admin.slash("solitaire-admin threads", enabled=True)
    await admin.slash("solitaire-admin ping-role", role=ping)
    await admin.slash("solitaire-admin champion-role", role=champion)
    return ping, champion


def posts_in(channel):
    return [message for message in channel.messages if "Daily deal ·" in message.text]


async def first_post(loopback, channel):
    await set_up_posts(loopback, channel)
    return (await until(lambda: posts_in(channel), PATIENT))[0]


async def post_a_result(loopback, clock, channel, name):
    """Returns once the post has it, so the bot has had every chance to make a second post."""
    await finished_board(loopback.person(name, channel), "solitaire daily")
    await clock.hurry_until(lambda: any(name in post.text for post in posts_in(channel)))
