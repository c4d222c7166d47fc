"""The rig's rules for threads, roles, pings, installs and clocks, against a discord.py client."""

from email.utils import parsedate_to_datetime

import aiohttp
import discord
import pytest

from tests.loopback.samples import code_of, picture, received

from . import POSTING, Permission
from .world import BOT_POSITION

DAY = 24 * 3600


async def test_a_message_starts_one_thread(client, guild, channel):
    message = await channel.send("Final standings")
    assert await code_of(message.create_thread(name="Talk")) == 50013
    guild.set_bot_permissions(POSTING | Permission.CREATE_PUBLIC_THREADS)
    thread = await message.create_thread(name="Talk")
    assert thread.id == message.id == guild.channel.messages[0].thread.id
    assert await code_of(message.create_thread(name="Again")) == 160004
    assert await code_of((await thread.send("Hi")).create_thread(name="Nested")) == 50024


async def test_an_archived_thread_takes_no_edit_until_it_is_reopened(loopback, client, guild):
    thread = guild.channel.add_thread("daily")
    there = await client.fetch_channel(thread.id)
    message = await there.send("One")
    thread.archive()
    await loopback.caught_up()
    assert client.get_channel(thread.id) is None
    assert await code_of(message.edit(content="Two")) == 50083
    await there.edit(archived=False)
    await message.edit(content="Two")

    thread.archive()
    await there.send("A send reopens it")
    assert not thread.archived
    thread.archive(locked=True)
    assert await code_of(there.send("No")) == await code_of(there.edit(archived=False)) == 160005


async def test_the_bot_gives_only_plain_roles_below_its_own(loopback, client, guild, ann):
    low, high = guild.add_role("Low"), guild.add_role("High", position=BOT_POSITION + 1)
    member = await client.get_guild(guild.id).fetch_member(ann.id)
    assert await code_of(member.add_roles(low)) == 50013
    guild.set_bot_permissions(Permission.MANAGE_ROLES)
    for role in (high, guild.add_role("Booster", managed=True)):
        assert await code_of(member.add_roles(role)) == 50013
    await member.add_roles(low)
    assert low.holders == {ann.id}
    await member.remove_roles(low)
    assert low.holders == set()
    low.delete()
    assert await code_of(member.add_roles(low)) == 10011
    ann.leave()
    assert await code_of(member.add_roles(high)) == 10007


async def test_a_channel_is_obfuscated_while_the_bot_cannot_view_it(loopback, client, guild):
    key, staff = guild.add_role("Key"), guild.add_channel("staff")
    staff.allow_role(key, Permission.VIEW_CHANNEL)
    staff.deny(Permission.VIEW_CHANNEL)
    await loopback.caught_up()
    seen = client.get_channel(staff.id)
    assert (seen.name, [role.id for role in seen.overwrites]) == ("___hidden___", [guild.id])
    assert not seen.permissions_for(seen.guild.me).view_channel
    guild.set_bot_permissions(Permission.ADMINISTRATOR)
    await loopback.caught_up()
    assert (seen.name, seen.overwrites_for(seen.guild.get_role(key.id)).view_channel) == (
        "staff",
        True,
    )


async def test_managing_roles_needs_the_permission_and_maybe_two_factors(
    loopback, client, guild, ann
):
    there = client.get_guild(guild.id)
    assert await code_of(there.create_role(name="New")) == 50013
    guild.set_bot_permissions(Permission.MANAGE_ROLES)
    role, member = await there.create_role(name="New"), await there.fetch_member(ann.id)
    guild.require_two_factor()
    for request in (there.create_role(name="Newer"), member.add_roles(role)):
        assert await code_of(request) == 60003
    loopback.owner_has_two_factor = True
    await member.add_roles(role)
    assert guild.roles[role.id].holders == {ann.id}


async def test_a_ping_needs_the_text_the_allowance_and_the_permission(client, guild, channel, ann):
    open_, shut = guild.add_role("Open", mentionable=True), guild.add_role("Shut")
    words = f"<@{ann.id}> <@&{open_.id}> <@&{shut.id}> @here"
    message = await channel.send(words, allowed_mentions=discord.AllowedMentions.none())
    await message.edit(content=words)
    assert guild.channel.pings == []
    await channel.send(words)
    assert guild.channel.pings == [ann.id, open_.id]

    guild.channel.pings.clear()
    guild.set_bot_permissions(Permission.MENTION_EVERYONE)
    only = discord.AllowedMentions(everyone=False, users=False, roles=[shut])
    await channel.send(words, allowed_mentions=only)
    assert guild.channel.pings == [shut.id]


async def test_an_answer_is_public_even_in_a_read_only_channel(client, guild, ann):
    guild.channel.deny_members(Permission.SEND_MESSAGES)
    ann.locale = "de"
    sent, interaction = await received(client, ann.slash("test wait"))
    await interaction.response.send_message("Hello")
    assert interaction.locale.value == "de"
    assert not interaction.permissions.send_messages
    assert interaction.app_permissions.send_messages
    assert not (await sent).private


@pytest.mark.parametrize("installed", [False, True])
async def test_only_a_user_install_needs_use_external_apps(loopback, client, ann, installed):
    there = loopback.add_guild(joined=False, installed=installed).channel
    there.deny_members(Permission.USE_EXTERNAL_APPS)
    sent, interaction = await received(client, ann.at(there).slash("test wait"))
    await interaction.response.send_message("Hello")
    assert interaction.is_guild_integration() == installed
    assert client.get_guild(there.guild.id) is None
    assert (await sent).private != installed


async def test_uploads_can_be_refused_or_too_slow(loopback, client, guild, channel, ann):
    guild.uploads_limited = True
    sent, interaction = await received(client, ann.slash("test wait"))
    assert await code_of(channel.send(file=picture())) == 400001
    assert await code_of(interaction.response.send_message(file=picture())) == 400001
    await interaction.response.send_message("In words")
    assert (await sent).text == "In words"

    guild.uploads_limited, loopback.upload_speed, loopback.ack_window = False, 5000, 0.05
    _, interaction = await received(client, ann.slash("test wait"))
    assert await code_of(interaction.response.send_message(file=picture())) == 10062


async def test_discord_has_a_clock_of_its_own(loopback, client, channel, ann):
    loopback.clock.shift = -200 * DAY
    _, interaction = await received(client, ann.slash("test wait"))
    async with aiohttp.ClientSession() as http, http.get(f"{loopback.api_url}/users/@me") as answer:
        dated = parsedate_to_datetime(answer.headers["Date"])
    for moment in (interaction.created_at, (await channel.send("Hi")).created_at, dated):
        assert (discord.utils.utcnow() - moment).days == 200


async def test_the_application_tells_its_scopes_and_logins(loopback, client):
    loopback.install_scopes = ["applications.commands"]
    install = (await client.application_info()).guild_integration_config
    assert install.oauth2_install_params.scopes == ["applications.commands"]
    assert (await client.http.get_bot_gateway())[2]["remaining"] == 999
