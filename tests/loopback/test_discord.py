"""The rig's rules, against a discord.py client in this process that does what each test says."""

import aiohttp
import discord
import pytest
from discord import ui
from discord.http import Route

from tests.loopback.samples import code_of, picture, received

from . import DEFERRED_REPLY, DEFERRED_UPDATE, Permission, Unanswered, interactions
from .faults import Faults
from .messages import V2
from .samples import button, gallery, row, text
from .traffic import Request, RequestLog


def send_raw(client, channel, **body):
    route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel.id)
    return client.http.request(route, json=body)


async def test_options_and_autocomplete_reach_the_command(loopback, client, guild, ann):
    options = {"word": "hi", "member": loopback.person("Bo"), "channel": guild.add_channel("daily")}
    assert (await ann.slash("test echo", **options)).text == "hi Bo daily"
    assert await ann.autocomplete("test echo", word="7s") == {"7S": "7s"}
    for line in ("test", "test echo", "test missing"):
        with pytest.raises(LookupError):
            ann.slash(line)


async def test_an_interaction_says_where_it_happened(loopback, client, guild, ann):
    guild.channel.deny(Permission.ATTACH_FILES)
    _, here = await received(client, ann.slash("test wait"))
    assert here.is_guild_integration()
    assert here.permissions.manage_guild
    assert (here.app_permissions.send_messages, here.app_permissions.attach_files) == (True, False)

    _, dm = await received(client, ann.at(ann.dm).slash("test wait"))
    assert (dm.guild_id, dm.context.dm_channel, dm.user.id) == (None, True, ann.id)

    foreign = loopback.add_guild(joined=False)
    _, away = await received(client, ann.at(foreign.channel).slash("test wait"))
    assert (away.is_user_integration(), away.is_guild_integration()) == (True, False)
    assert (away.guild_id, client.get_guild(foreign.id)) == (foreign.id, None)


async def test_user_installs_can_be_switched_off(loopback, client, ann):
    assert (await client.application_info()).user_integration_config
    loopback.user_installs = False
    assert (await client.application_info()).user_integration_config is None
    await client.tree.sync()
    assert [command.name for command in await client.tree.fetch_commands()] == ["test"]
    with pytest.raises(LookupError):
        ann.at(loopback.add_guild(joined=False).channel).slash("test wait")


async def test_a_followup_replaces_thinking_and_keeps_its_privacy(client, ann):
    sent, got = await received(client, ann.slash("test wait"))
    await got.response.defer(ephemeral=True)
    assert (await sent.acknowledged()).type == DEFERRED_REPLY
    with pytest.raises(Unanswered):
        await sent.answer(within=0)
    await got.followup.send("one")
    await got.followup.send("two")
    assert [(m.text, m.private) for m in sent.answers] == [("one", True), ("two", False)]
    assert [version.loading for version in (await sent).versions] == [True, False]


async def test_a_deferred_select_edits_its_message(client, guild, channel, ann):
    select = ui.Select(custom_id="pace", options=[discord.SelectOption(label="quick")])
    await channel.send("before", view=ui.View(timeout=None).add_item(select))
    [message] = guild.channel.messages
    sent, got = await received(client, ann.select(message, "quick"))
    assert (got.data["custom_id"], got.data["values"]) == ("pace", ["quick"])
    await got.response.defer()
    await got.edit_original_response(content="after")
    assert (sent.ack.type, (await sent).id) == (DEFERRED_UPDATE, message.id)
    assert [version.text for version in message.versions] == ["before", "after"]


async def test_late_repeated_and_expired_answers_are_refused(loopback, client, ann):
    _, got = await received(client, ann.slash("test wait"))
    assert await code_of(got.followup.send("early")) == 10015
    await got.response.defer()
    assert await code_of(discord.InteractionResponse(got).defer()) == 40060
    loopback.faults.next("expired", "edit_response")
    assert await code_of(got.edit_original_response(content="late")) == 50027

    loopback.ack_window = 0.02
    loopback.faults.next("delay", "callback", seconds=0.03)
    sent, got = await received(client, ann.slash("test wait"))
    assert await code_of(got.response.defer()) == 10062
    with pytest.raises(Unanswered, match="10062"):
        await sent


async def test_each_limit_on_a_message_is_enforced(client, channel):
    fits = [text("x" * 3963), *[text("x")] * 37, row(button("x" * 80, "x" * 100))]
    assert (await send_raw(client, channel, flags=V2, components=fits))["flags"] == V2
    broken = {
        "40 components": [text("x")] * 41,
        "4000 characters": [text("x" * 2000), text("x" * 2001)],
        "unique": [row(button("a")), row(button("a"))],
        "100 characters": [row(button("a", "x" * 101))],
        "80 characters": [row(button("x" * 81))],
        "1 to 5": [row(*map(button, "abcdef"))],
        "1024 characters": [gallery("x" * 1025)],
        "not attached": [gallery()],
    }
    for rule, components in broken.items():
        with pytest.raises(discord.HTTPException, match=rule):
            await send_raw(client, channel, flags=V2, components=components)
    [message] = [message async for message in channel.history()]
    with pytest.raises(discord.HTTPException, match="no content"):
        await message.edit(content="words")
    route = Route("PATCH", f"/channels/{channel.id}/messages/{message.id}")
    with pytest.raises(discord.HTTPException, match="leave V2"):
        await client.http.request(route, json={"flags": 0})


async def test_attachments_stay_unless_a_list_leaves_them_out(guild, channel):
    message = await channel.send("words", file=picture())
    message = await message.edit(content="other words")
    message = await message.add_files(picture())
    await message.edit(attachments=[picture()])
    versions = guild.channel.messages[0].versions
    assert [len(version.attachments) for version in versions] == [1, 1, 2, 1]
    assert versions[-1].attachments[0] not in versions[-2].attachments


async def test_a_nonce_removes_duplicates_only_for_a_while(loopback, guild, channel):
    first = await channel.send("post", nonce="day-1")
    assert (await channel.send("post", nonce="day-1")).id == first.id
    loopback.nonce_window = 0
    await channel.send("post", nonce="day-1")
    assert len(guild.channel.messages) == 2


async def test_history_is_paged_and_needs_its_permission(guild, channel, ann):
    said = [ann.say(str(number)).id for number in range(120)]
    assert [m.id async for m in channel.history(limit=None)] == said[::-1]
    assert [m.id async for m in channel.history(after=discord.Object(said[9]), limit=None)] == said[
        10:
    ]
    guild.channel.deny(Permission.READ_MESSAGE_HISTORY)
    assert [m async for m in channel.history()] == []
    assert await code_of(channel.fetch_message(said[0])) == 50001


@pytest.mark.parametrize(
    ("denied", "code"),
    [("VIEW_CHANNEL", 50001), ("SEND_MESSAGES", 50013), ("ATTACH_FILES", 50013)],
)
async def test_a_missing_permission_is_announced_and_enforced(
    loopback, guild, channel, denied, code
):
    guild.channel.deny(Permission[denied])
    await loopback.caught_up()
    assert not getattr(channel.permissions_for(channel.guild.me), denied.lower())
    assert await code_of(channel.send(file=picture())) == code
    guild.channel.allow(Permission[denied])
    assert (await channel.send(file=picture())).attachments


async def test_the_bots_role_can_be_changed(loopback, guild, channel):
    guild.set_bot_permissions(Permission.READ_MESSAGE_HISTORY)
    await loopback.caught_up()
    assert not channel.permissions_for(channel.guild.me).attach_files
    assert await code_of(channel.send(file=picture())) == 50013


async def test_a_servers_own_commands_are_listed_only_there(client, guild, ann):
    client.tree.copy_global_to(guild=guild)
    client.tree.clear_commands(guild=None)
    await client.tree.sync(guild=guild)
    await client.tree.sync()
    _, got = await received(client, ann.slash("test wait"))
    assert got.command.qualified_name == "test wait"
    with pytest.raises(LookupError):
        ann.at(ann.dm).slash("test wait")
    assert await code_of(client.tree.sync(guild=discord.Object(1))) == 50001


async def test_every_route_with_a_body_has_a_schema(
    api_description, loopback, client, channel, ann
):
    await (await channel.send(file=picture())).edit(attachments=[picture()])
    await ann.autocomplete("test echo", word="7s")
    _, got = await received(client, ann.slash("test wait"))
    await got.response.defer()
    await got.edit_original_response(attachments=[picture()])
    await got.followup.send(file=picture())
    assert api_description.violations(loopback.requests) == []


async def test_what_was_deleted_is_unknown(loopback, client, guild, channel):
    message = await channel.send("post")
    guild.channel.messages[0].delete()
    assert await code_of(message.edit(content="again")) == 10008
    guild.channel.delete()
    assert await code_of(channel.send("post")) == 10003
    await loopback.caught_up()
    assert client.get_channel(channel.id) is None
    assert [request.route for request in loopback.requests.refused()] == ["edit", "send"]


async def test_an_outage_is_not_a_removal(client, guild):
    for happen, event in [
        (guild.begin_outage, "guild_unavailable"),
        (guild.end_outage, "guild_available"),
        (guild.remove_bot, "guild_remove"),
        (guild.add_bot, "guild_join"),
    ]:
        happen()
        assert (await client.wait_for(event, timeout=60)).id == guild.id


@pytest.mark.parametrize(
    ("kind", "status", "posts"),
    [
        ("429", 429, 0),
        ("global-429", 429, 0),
        ("500", 500, 0),
        ("503", 503, 0),
        ("drop", None, 0),
        ("applied-502", 502, 1),
        ("applied-drop", None, 1),
        ("applied-delay", 200, 1),
    ],
)
async def test_a_fault_strikes_once(loopback, guild, kind, status, posts):
    url = f"{loopback.api_url}/channels/{guild.channel.id}/messages"

    async def post():
        try:
            async with http.post(url, json={"content": "post"}) as response:
                return response.status
        except aiohttp.ClientConnectionError:
            return None

    loopback.faults.next(kind, "send", seconds=0.01)
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {loopback.token}"}) as http:
        assert (await post(), len(guild.channel.messages)) == (status, posts)
        assert await post() == 200
    assert [request.status for request in loopback.requests] == [status, 200]


async def test_without_history_only_the_ends_are_kept(loopback, client, ann, monkeypatch):
    monkeypatch.setattr(interactions, "REMEMBERED_WITHOUT_HISTORY", 1)
    loopback.history = False
    for _ in range(3):
        sent, got = await received(client, ann.slash("test wait"))
        await got.response.send_message("one")
        await got.edit_original_response(content="two")
        await got.edit_original_response(content="three")
    assert [version.text for version in (await sent).versions] == ["one", "three"]
    assert (list(loopback.interactions), ann.seen) == ([sent.token], [])


def request(route="send", at=0.0, **params):
    return Request(route, "POST", "", at, params, {}, None)


def test_random_faults_follow_their_seed_and_route():
    def struck(seed, route):
        faults = Faults()
        faults.randomly("500", "send", rate=0.2, seed=seed)
        return [n for n in range(500) if faults.draw(request(route))]

    assert struck(1, "send") == struck(1, "send") != struck(2, "send")
    assert 70 < len(struck(1, "send")) < 130
    assert struck(1, "edit") == []
    with pytest.raises(ValueError, match="routes"):
        Faults().next("500", "sned")


def test_the_busiest_second_slides_and_leaves_out_interactions():
    log = RequestLog(request(at=at) for at in (0.0, 0.8, 1.2, 1.7, 3.0))
    log.append(request("callback", 1.0, interaction_token="token"))
    assert log.busiest_second() == 3
