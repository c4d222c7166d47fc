"""Threads, the ping and the champions' role; archived threads, and uploads that are refused."""

import pytest

from bot.daily.chat.daily_posts import FEWEST_CHARTED
from bot.daily.chat.role_holders import MOVED_AT_A_TIME, RECHECK_SECONDS
from tests.loopback import POSTING, Permission, until
from tests.loopback.world import BOT_POSITION

from .errands import first_post, post_a_result, posts_in
from .stage import SHARES_A_BOT
from .tampering import DAY
from .waiting import PATIENT

pytestmark = SHARES_A_BOT

ALL_NEEDED = POSTING | Permission.MANAGE_ROLES | Permission.CREATE_PUBLIC_THREADS


def chief(stage, permissions=Permission.MANAGE_GUILD | Permission.MANAGE_ROLES):
    person = stage.person("Chief")
    stage.guild.add_role("Chiefs", permissions, position=BOT_POSITION + 5).give(person)
    return person


async def ready(stage):
    stage.clock.to_next_noon()
    stage.guild.set_bot_permissions(ALL_NEEDED)
    return await first_post(stage.loopback, stage.guild.channel)


async def say(person, command, **options):
    return (await person.slash(f"solitaire-admin {command}", **options)).text


async def next_post(stage):
    channel, count = stage.guild.channel, len(posts_in(stage.guild.channel))
    stage.clock.to_next_noon()
    await stage.clock.hurry_until(lambda: len(posts_in(channel)) > count)
    return posts_in(channel)[-1]


async def test_a_missing_permission_is_named_with_a_link_and_nothing_changes(stage):
    await first_post(stage.loopback, stage.guild.channel)
    admin, role = chief(stage), stage.guild.add_role("Players")
    for answer, name in (
        (await say(admin, "threads", enabled=True), "Create Public Threads"),
        (await say(admin, "champion-role", role=role), "Manage Roles"),
    ):
        assert f"I lack **{name}**" in answer
        assert "discord.com/oauth2/authorize" in answer
    stage.guild.set_bot_permissions(ALL_NEEDED)
    assert "Mention Everyone" in await say(admin, "ping-role", role=role)
    assert "**Threads:** off\n**Ping role:** off\n**Champions' role:** off" in await say(
        admin, "status"
    )


async def test_no_role_is_a_way_up(stage):
    await ready(stage)
    guild, admin = stage.guild, chief(stage)
    plain, key = guild.add_role("Plain", mentionable=True), guild.add_role("Key")
    staff = guild.add_channel("staff")
    staff.deny_members(Permission.VIEW_CHANNEL)
    staff.allow_role(key, Permission.VIEW_CHANNEL)
    for who, role, why in (
        (chief(stage, Permission.MANAGE_GUILD), plain, "needs the Manage Roles"),
        (admin, guild.add_role("Top", position=BOT_POSITION + 9), "below your own"),
        (admin, guild.add_role("High", position=BOT_POSITION + 1), "not below my own"),
        (admin, guild.everyone, "everyone's"),
        (admin, guild.add_role("Boosters", managed=True), "belongs to an app"),
        (admin, guild.add_role("Mods", Permission.KICK_MEMBERS), "ordinary member lacks"),
        (admin, key, "ordinary member lacks"),
    ):
        assert why in await say(who, "champion-role", role=role)
    await say(admin, "ping-role", role=plain)
    assert "different roles" in await say(admin, "champion-role", role=plain)
    plain.edit(permissions=Permission.KICK_MEMBERS)
    assert "can't change" in (await stage.ann.press(await next_post(stage), "Daily ping")).text
    assert ("ordinary member lacks" in await say(admin, "status"), plain.holders) == (True, set())


def hide_a_channel(guild, opened_by=None):
    staff = guild.add_channel("staff")
    staff.deny_members(Permission.VIEW_CHANNEL)
    staff.deny(Permission.VIEW_CHANNEL)
    if opened_by:
        staff.allow_role(opened_by, Permission.VIEW_CHANNEL)


def role_named(guild, name):
    (role,) = (role for role in guild.roles.values() if role.name == name)
    return role


async def join_the_ping(stage, person):
    await stage.clock.hurry_until(
        lambda: any("Daily ping" in b.label for b in posts_in(stage.guild.channel)[-1].buttons)
    )
    return (await person.press(posts_in(stage.guild.channel)[-1], "Daily ping")).text


async def crown(stage, *people):
    """Each wins this week, which then ends."""
    for person in people:
        await person.slash("solitaire daily")
        stage.query("UPDATE attempts SET score = 9 WHERE user_id = ?", person.id)
    stage.clock.advance(7 * DAY)


async def test_where_a_channel_is_hidden_the_bot_gives_only_roles_of_its_own(stage):
    await ready(stage)
    guild, admin = stage.guild, chief(stage)
    key = guild.add_role("Key", mentionable=True)
    hide_a_channel(guild, opened_by=key)
    for command in ("champion-role", "ping-role"):
        refusal = await admin.slash(f"solitaire-admin {command}", role=key)
        assert "some channels are hidden from me" in refusal.text
    assert "Manage Roles" in (await stage.admin.press(refusal, "Make a ping role")).text
    assert "not both" in await say(admin, "ping-role", role=key, make=True)
    for said in ("I have made", "which I made earlier"):
        assert said in (await admin.press(refusal, "Make a ping role")).text
    await say(admin, "champion-role", make=True)
    ping, champion = role_named(guild, "Daily ping"), role_named(guild, "Weekly champion")
    assert (ping.permissions, champion.permissions, champion.mentionable) == (0, 0, False)
    assert "From the next day" in await say(admin, "ping-role", role=ping)
    assert "**Missing permissions:** none" in await say(admin, "status")

    await join_the_ping(stage, stage.ann)
    await crown(stage, stage.bob)
    await stage.clock.hurry_until(lambda: champion.holders == {stage.bob.id})
    assert (ping.holders, key.holders, guild.channel.pings) == ({stage.ann.id}, set(), [ping.id])
    ping.edit(permissions=Permission.KICK_MEMBERS)
    assert "can't change" in await join_the_ping(stage, stage.bob)


async def test_grants_of_a_stored_role_stop_and_status_offers_the_way_out(stage):
    await ready(stage)
    guild, admin = stage.guild, chief(stage)
    old, laurel = guild.add_role("Players", mentionable=True), guild.add_role("Laurel")
    await say(admin, "ping-role", role=old)
    await say(admin, "champion-role", role=laurel)
    await join_the_ping(stage, stage.ann)
    hide_a_channel(guild, opened_by=old)
    assert "can't change" in await join_the_ping(stage, stage.bob)
    await crown(stage, stage.bob)
    await stage.clock.hurry_until(lambda: len(posts_in(guild.channel)) == 2)
    status = await admin.slash("solitaire-admin status")
    assert "Missing permissions" not in status.text
    for label in ("Make a ping role", "Make a champions' role"):
        await admin.press(status, label)
    ping, champion = role_named(guild, "Daily ping"), role_named(guild, "Weekly champion")
    await stage.clock.hurry_until(lambda: champion.holders and not old.holders)
    assert (ping.holders, champion.holders) == ({stage.ann.id}, {stage.bob.id})
    given = [int(request.params["role_id"]) for request in stage.loopback.requests.to("give_role")]
    assert sorted(given) == sorted([old.id, ping.id, champion.id])


async def test_a_new_ping_role_takes_over_the_members_and_none_is_left_in_an_old_one(stage):
    await ready(stage)
    admin = chief(stage)
    old, new = (stage.guild.add_role(name, mentionable=True) for name in ("Old", "New"))
    await say(admin, "ping-role", role=old)
    people = [stage.person(f"Fan {number}") for number in range(MOVED_AT_A_TIME + 2)]
    for person in people:
        await join_the_ping(stage, person)
    people.pop().leave()
    old.give(stage.bob)
    assert "moved to this one" in await say(admin, "ping-role", role=new)
    await stage.clock.hurry_until(lambda: old.holders == {stage.bob.id})
    assert new.holders == {person.id for person in people}
    assert "take back" in await say(admin, "ping-role")
    await stage.clock.hurry_until(lambda: not new.holders)


async def test_a_server_that_requires_two_factors_is_told_so(stage):
    await ready(stage)
    admin, role = chief(stage), stage.guild.add_role("Players", mentionable=True)
    await say(admin, "ping-role", role=role)
    stage.guild.require_two_factor()
    for answer in (
        await join_the_ping(stage, stage.ann),
        await say(admin, "champion-role", role=stage.guild.add_role("Champion")),
        await say(admin, "champion-role", make=True),
        await say(admin, "status"),
    ):
        assert "requires two-factor authentication" in answer
        assert "Missing permissions" not in answer
    stage.loopback.owner_has_two_factor = True
    try:
        assert "**Missing permissions:** none" in await say(admin, "status")
        assert "You now have" in await join_the_ping(stage, stage.ann)
        assert role.holders == {stage.ann.id}
    finally:
        stage.loopback.owner_has_two_factor = False


async def test_a_champion_who_leaves_and_returns_gets_the_role_back(stage):
    await ready(stage)
    role, champions = stage.guild.add_role("Champion"), (stage.ann, stage.bob)
    await say(chief(stage), "champion-role", role=role)
    await crown(stage, *champions)
    await stage.clock.hurry_until(lambda: len(role.holders) == 2)
    for champion in champions:
        champion.leave()
    stage.ann.at(stage.guild.channel)
    stage.clock.advance(2 * RECHECK_SECONDS)
    await post_a_result(stage.loopback, stage.clock, stage.guild.channel, "Cyd")
    await stage.clock.hurry_until(lambda: role.holders == {stage.ann.id})
    gone = "SELECT 1 FROM role_grants WHERE user_id = ? AND state = 'needless'"
    await stage.clock.hurry_until(lambda: stage.query(gone, stage.bob.id))
    stage.bob.at(stage.guild.channel)
    stage.clock.advance(2 * RECHECK_SECONDS)
    await post_a_result(stage.loopback, stage.clock, stage.guild.channel, "Dee")
    await stage.clock.hurry_until(lambda: len(role.holders) == 2)


@pytest.mark.parametrize("fault", ["applied-drop", "503"])
async def test_a_day_has_one_ping_and_one_thread_though_requests_fail(stage, fault):
    old, channel = await ready(stage), stage.guild.channel
    admin, role = chief(stage), stage.guild.add_role("Players", mentionable=True)
    await say(admin, "ping-role", role=role)
    await say(admin, "threads", enabled=True)
    for route in ("send", "start_thread"):
        stage.faults.next(fault, route)
    post = await next_post(stage)
    due = "SELECT 1 FROM posts WHERE server_id = ? AND thread_is_due = 1"
    await stage.clock.hurry_until(lambda: old.thread and not stage.query(due, stage.guild.id), 30)
    post.delete()
    await post_a_result(stage.loopback, stage.clock, channel, "Cyd")
    assert (channel.pings, len(channel.threads), len(posts_in(channel))) == ([role.id], 1, 2)

    post = posts_in(channel)[-1]
    role.give(stage.bob)
    assert "only a moderator" in (await stage.bob.press(post, "Daily ping")).text
    for holders in ({stage.ann.id, stage.bob.id}, {stage.bob.id}):
        await stage.ann.press(post, "Daily ping")
        assert role.holders == holders


async def test_champions_hold_the_role_for_a_week_and_others_keep_theirs(stage):
    await ready(stage)
    role = stage.guild.add_role("Champion")
    role.give(stage.bob)
    await say(chief(stage), "champion-role", role=role)
    await crown(stage, stage.ann, stage.bob)
    await stage.clock.hurry_until(lambda: role.holders == {stage.ann.id, stage.bob.id})
    stage.clock.advance(7 * DAY)
    grants = "SELECT 1 FROM role_grants WHERE server_id = ?"
    await stage.clock.hurry_until(lambda: not stage.query(grants, stage.guild.id))
    assert role.holders == {stage.bob.id}


async def test_the_role_moves_on_though_the_post_fails_and_ends_with_the_post(stage):
    await ready(stage)
    role = stage.guild.add_role("Champion")
    await say(chief(stage), "champion-role", role=role)
    stage.guild.channel.deny(Permission.SEND_MESSAGES)
    await crown(stage, stage.ann)
    await stage.clock.hurry_until(lambda: role.holders == {stage.ann.id})
    assert "take back" in await say(stage.admin, "setup", off=True)
    await stage.clock.hurry_until(lambda: not role.holders)


async def test_an_archived_thread_is_reopened_for_the_standings(stage):
    stage.clock.to_next_noon()
    thread = stage.guild.channel.add_thread("Daily")
    post = await first_post(stage.loopback, thread)
    thread.archive()
    assert "Posting fails" not in await say(stage.admin, "status")
    await stage.ann.slash("solitaire daily")
    await stage.ann.press(await stage.ann.slash("solitaire resign"), "Confirm")
    await stage.clock.hurry_until(lambda: "Ann" in post.latest.text)


@pytest.mark.parametrize("how", ["uploads_limited", "uploads_invalid"])
async def test_a_post_is_made_final_in_words_where_its_picture_is_refused(stage, how):
    post = await ready(stage)
    for number in range(FEWEST_CHARTED):
        await stage.person(f"Player {number}").slash("solitaire daily")
    setattr(stage.guild, how, True)
    await next_post(stage)
    await until(lambda: "Final standings" in post.latest.text, PATIENT)
    assert ("The day's scores" in post.latest.text, post.latest.attachments) == (True, [])


async def test_a_failing_post_is_tried_again_no_later_than_midnight(stage):
    await ready(stage)
    stage.guild.channel.deny(Permission.SEND_MESSAGES)
    midnight = stage.clock.next_midnight
    stage.clock.advance(midnight - 200 - stage.loopback.clock.now().timestamp())
    answer = await say(stage.admin, "setup", timezone="UTC")
    assert ("Set up" in answer, "Posting fails" in answer) == (False, True)
    await say(stage.admin, "exclude", member=stage.bob)
    failed = "SELECT due_at FROM public_messages WHERE id = ? AND failures > 0"
    assert (await until(lambda: stage.query(failed, stage.guild.id), PATIENT))[0][0] == midnight


async def test_status_notices_a_deleted_post_and_a_deleted_play_channel(stage):
    post, cards = await ready(stage), stage.guild.add_channel("cards")
    await stage.admin.select(await stage.admin.slash("solitaire-admin channels"), cards)
    cards.delete()
    post.delete()
    status = await say(stage.admin, "status")
    assert ("since deleted" in status, "chosen for play has been deleted" in status) == (True, True)
    await stage.clock.hurry_until(lambda: posts_in(stage.guild.channel))


async def test_a_user_install_claims_no_post_that_discord_would_make_private(stage):
    elsewhere = stage.loopback.add_guild(joined=False).channel
    elsewhere.deny_members(Permission.USE_EXTERNAL_APPS)
    ann = stage.ann.at(elsewhere)
    panel = await ann.press(await ann.slash("solitaire settings"), "Board: private")
    await ann.slash("solitaire play")
    assert "Stock 95" in (await ann.press(panel, "Back to game")).text


def ping_roles(stage):
    return [role for role in stage.guild.roles.values() if role.name == "Daily ping"]


async def test_the_bot_makes_one_role_however_often_it_is_asked(stage):
    await ready(stage)
    admin = chief(stage)
    stage.guild.add_channel("staff").deny(Permission.VIEW_CHANNEL)
    stage.faults.next("applied-502", "create_role")
    twice = [admin.slash("solitaire-admin ping-role", make=True) for _ in range(2)]
    said = sorted([(await each.answer(PATIENT)).text[:10] for each in twice])
    assert said == ["I am using", "I have mad"]
    (role,) = ping_roles(stage)
    for again in ({"make": True}, {"role": role}):
        await say(admin, "ping-role")
        assert f"mentions <@&{role.id}>" in await say(admin, "ping-role", **again)
    assert ping_roles(stage) == [role]


async def test_a_long_rate_limit_is_told_and_not_waited_out(stage):
    await ready(stage)
    stage.faults.next("429", "create_role", seconds=7200)
    assert "Discord is making me wait" in await say(chief(stage), "ping-role", make=True)


async def test_the_days_ping_has_words_and_its_mention_outlasts_the_edits(stage):
    await ready(stage)
    role, channel = stage.guild.add_role("Players", mentionable=True), stage.guild.channel
    await say(chief(stage), "ping-role", role=role)
    post = await next_post(stage)
    await post_a_result(stage.loopback, stage.clock, channel, "Cyd")
    (notification,) = channel.notifications
    assert "is ready to play" in notification
    assert all(version.mentions == [role.id] for version in post.versions)
    assert (post.latest.v2, post.latest.content) == (True, "")
