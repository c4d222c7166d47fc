import discord

from tests.recorded import WON


async def test_reset_tells_the_member_on_their_next_press(ann, boss):
    board = await ann.deal(WON)
    assert "has been cleared" in (await boss.admin("reset", member=ann)).text
    told = await ann.press(board, "Flip")
    assert ("An admin reset this game" in told.text, told.labels) == (True, ["New game", "More"])
    assert "An admin reset this game" in (await ann.press(told, "More")).text
    assert "no game in progress" in (await boss.admin("reset", member=ann)).text
    assert "**Resets:** 1" in (await ann.slash("stats")).text


async def test_reset_daily_asks_first_and_lists_the_retry_without_a_rank(ann, boss):
    await ann.slash("daily")
    question = await boss.admin("reset-daily", member=ann)
    assert "ends their one ranked attempt" in question.text
    assert (await ann.stored()).state == "playing"
    assert "were playing has ended" in (await boss.press(question, "Confirm")).text
    assert "unranked" in (await ann.win_daily()).text
    board = await ann.slash("leaderboard")
    assert "**1.** 0/104 · **you** · Ann\nretry 104/104" in board.text


async def test_the_big_resets_say_how_much_and_ask_first(ann, bob, boss):
    await ann.slash("daily")
    await bob.slash("play")
    question = await boss.admin("reset-all")
    assert ("Games: **2**" in question.text, question.labels) == (True, ["Confirm", "Cancel"])
    assert "Games cleared: 2" in (await boss.press(question, "Confirm")).text
    question = await boss.admin("reset-leaderboard")
    assert "Results: **1**" in question.text
    await boss.press(question, "Cancel")
    assert "Ann" in (await bob.slash("leaderboard")).text
    await boss.press(await boss.admin("reset-leaderboard"), "Confirm")
    assert "An admin cleared the standings" in (await bob.slash("leaderboard", period="all")).text


async def test_exclude_and_include_reach_the_post_and_the_status(world, ann, boss):
    await boss.admin("setup", channel=world.channel, timezone="new york")
    await ann.win_daily()
    await boss.admin("exclude", member=ann)
    await world.wait(10)
    assert "Ann" not in world.posts()[0].text
    status = await boss.admin("status")
    assert f"**Hidden from leaderboards (1):** <@{ann.id}>" in status.text
    assert f"<@{boss.id}> · exclude <@{ann.id}>" in status.text
    assert f"setup <#{world.channel.id}> America/New_York" in status.text
    assert str(world.posts()[0].id) in status.text
    await boss.admin("include", member=ann)
    await world.wait(10)
    assert "Ann" in world.posts()[0].text


async def test_zones_are_autocompleted_and_a_wrong_one_is_refused(world, boss):
    offered = await boss.actor.autocomplete(
        world.channel, "solitaire-admin setup", "timezone", "BERL"
    )
    assert [choice["value"] for choice in offered] == ["Europe/Berlin"]
    refusal = await boss.admin("setup", channel=world.channel, timezone="_Mars_")
    assert (r"I know no time zone called “\_Mars\_”" in refusal.text, world.posts()) == (True, [])
    assert "Give any of `channel`" in (await boss.admin("setup")).text


async def test_play_is_kept_to_the_chosen_channels_and_their_threads(world, ann, boss):
    cards = world.guild.create_text_channel("cards")
    board = await ann.deal(WON)
    panel = await boss.choose(await boss.admin("channels"), [cards], "admin:channels")
    for refusal in (await ann.slash("flip"), await ann.press(board, "Flip")):
        assert f"keeps solitaire to <#{cards.id}>" in refusal.text
    assert "stores" in (await ann.slash("privacy")).text
    assert "Stock 94" in (await ann.at(cards).slash("flip")).text
    with world.env.time_context():
        parent = world.env.bot.get_channel(cards.id)
        await parent.create_thread(name="side", type=discord.ChannelType.public_thread)
    await world.env.settle()
    assert "Stock 93" in (await ann.at(cards.threads[0]).slash("flip")).text
    await boss.press(panel, "Allow everywhere")
    assert "Stock 92" in (await ann.slash("flip")).text


async def test_permission_is_checked_again_at_run_time_and_on_buttons(world, ann, boss):
    await ann.slash("play")
    question = await boss.admin("reset-all")
    world.guild.remove_member(boss.actor)
    demoted = world.member(boss.actor.user)
    assert "Manage Server" in (await demoted.press(question, "Confirm")).text
    with world.env.time_context():
        commands = {command.name: command for command in await world.env.bot.tree.fetch_commands()}
    world.guild.set_command_permissions(commands["solitaire-admin"], {ann.actor: True})
    assert "Manage Server" in (await ann.admin("reset", member=ann)).text
    assert (await ann.stored()).state == "playing"
