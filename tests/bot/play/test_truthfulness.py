"""A message is about this press, names a consequence before it, and goes only where it may."""

import discord

from oddeven.game import Game
from oddeven.moves import PLAY_SLOT
from oddeven.notation import read_deal, write_deal
from storage import dailies
from tests.bot.simulated import forge
from tests.recorded import LOST, WON

DAY = 24 * 3600


async def test_the_named_card_decides_and_a_twins_suggestion_plays_its_own_slot(world, ann):
    rest = write_deal(LOST.deal).replace("AS", "").split()
    await ann.deal(Game(read_deal(" ".join([*rest[:4], "AS", "AS", *rest[4:]]))))
    assert "is not in slot 1" in (await ann.slash("move", card="A♠ (slot 1)")).text
    offered = await ann.actor.autocomplete(world.channel, "solitaire move", "card", "as")
    await ann.slash("move", card=offered[1]["value"])
    assert (await ann.stored()).game.moves == (PLAY_SLOT[5],)
    assert "A bare 1 means slot 1" in (await ann.slash("move", card="1")).text


async def test_a_double_press_keeps_the_news_and_going_back_repeats_none(world, ann):
    board = await ann.deal(WON)
    flipped = await ann.press(board, "Flip")
    assert (
        "Turned a card.\nThat came first"
        in (await forge(world, ann, board.button("Flip").custom_id)).text
    )
    for way_back in (await ann.press(flipped, "More"), await ann.slash("help")):
        assert "Turned a card" not in (await ann.press(way_back, "Back to game")).text


async def test_a_daily_won_after_its_close_says_so_and_one_won_in_time_keeps_its_day(
    world, ann, bob
):
    won = await bob.win_daily()
    await ann.slash("daily")
    stored = await ann.stored()
    line = await dailies.winning_line(world.db, stored.daily.daily_id)
    await world.down_until("2026-01-02T01:00Z")
    late = await ann.play(
        await ann.jump_to(Game(stored.game.deal, (line,)), len(line) - 1), line[-1:]
    )
    assert "closed before this game ended.\nIt ranked **2** of 2, at the 0/104" in late.text
    assert "Daily, Thursday 1 January 2026**" in (await bob.press(won, "Share")).text
    assert "2026, unranked**" in (await ann.press(late, "Share")).text
    elsewhere = await bob.in_dm().press(await bob.in_dm().slash("resign"), "Leaderboard")
    assert "1 January" in elsewhere.text
    assert "0/104 · Ann" in elsewhere.text


async def test_whoever_would_end_a_streak_is_told_first_and_the_member_after(world, ann, boss):
    await ann.win_daily()
    await world.wait(DAY)
    await ann.slash("daily")
    for question in (await ann.slash("resign"), await ann.slash("new")):
        assert "ends your streak of 1 day" in question.text
    assert "`reset-daily`" in (await boss.admin("reset-all")).text
    question = await boss.admin("reset", member=ann)
    assert ("their streak of 1 day" in question.text, "`reset-daily`" in question.text) == (
        True,
        True,
    )
    assert (await ann.stored()).state == "playing"
    assert "attempt at today's daily is spent" in (await boss.press(question, "Confirm")).text
    told = (await ann.slash("flip")).text
    assert ("doesn't keep your streak" in told, "no loss" in told) == (True, False)
    await boss.admin("reset-daily", member=ann)
    offer = await ann.slash("settings")
    assert offer.labels == ["Try the daily again"]
    assert "Your settings" in (await ann.slash("settings")).text
    assert "Stock 95" in (await ann.press(offer, "Try the daily again")).text


async def test_a_board_that_offers_a_retry_is_not_followed_by_the_same_news(ann, boss):
    await ann.win_daily()
    await boss.admin("reset-daily", member=ann)
    board = await ann.slash("flip")
    assert ("104/104" in board.text, "another attempt" in board.text) == (True, True)


async def test_an_old_confirm_does_not_take_the_daily_for_its_deal(ann):
    await ann.press(await ann.slash("play"), "Flip")
    question = await ann.slash("new")
    await ann.slash("daily")
    assert "Confirm" in (await ann.press(question, "Confirm")).labels
    assert (await ann.stored()).daily


async def test_a_daily_that_closed_on_its_player_is_reviewed_as_it_stands(world, ann, boss):
    await boss.admin("setup", channel=world.channel)
    await ann.press(await ann.slash("daily"), "Flip")
    await world.wait(DAY)
    assert "**Game 1** · Daily" in (await ann.press(world.posts()[0], "Review my game")).text


async def test_a_cleared_leaderboard_says_so_and_offers_no_second_attempt(world, ann, boss):
    await boss.admin("setup", channel=world.channel)
    await ann.win_daily()
    await boss.press(await boss.admin("reset-leaderboard"), "Confirm")
    page = (await ann.slash("leaderboard")).text
    assert ("An admin cleared" in page, "/solitaire daily" in page) == (True, False)
    await world.wait(DAY)
    final = world.posts()[0]
    assert ("An admin cleared" in final.text, "Nobody" in final.text) == (True, False)
    assert final.pictures == []


async def test_a_post_that_is_switched_off_says_so_and_comes_back_with_its_button(world, boss):
    await boss.admin("setup", channel=world.channel)
    await boss.admin("setup", off=True)
    (post,) = world.posts()
    assert ("switched this post off" in post.text, post.labels) == (True, ["Leaderboard"])
    await boss.admin("setup", channel=world.channel)
    assert ["Standings so far" in post.text for post in world.posts()] == [True]


async def test_zones_are_shown_as_people_write_them_and_a_month_is_a_month(world, ann, boss):
    offered = await boss.actor.autocomplete(
        world.channel, "solitaire-admin setup", "timezone", "GMT+2"
    )
    assert offered[0]["name"] == "UTC+2 · now Thu 02:00"
    await boss.admin("setup", timezone=offered[0]["value"])
    status = (await boss.admin("status")).text
    assert ("UTC+2 · now Thu 02:00" in status, "Etc/" in status) == (True, False)
    assert "## November 2025" in (await ann.slash("leaderboard", date="2025-11")).text


async def test_a_public_game_stays_public_and_only_what_happened_is_posted(world, ann):
    await ann.prefer(public_board="on")
    board = await ann.deal(LOST)
    refusal = await ann.slash("move", card="KS")
    assert (refusal.private, refusal.labels, len(world.posts())) == (True, [], 1)
    back = await ann.press(await ann.press(board, "More"), "Back to game")
    assert (back.private, len(world.posts())) == (True, 1)
    board = await ann.press(back, "Post my board")
    assert not board.private
    await ann.prefer(public_board="off")
    assert (await ann.press(board, "Flip")).private
    assert "Stock 95" in world.posts()[-1].text


async def test_nothing_is_public_where_its_member_may_not_write(world, ann):
    read_only = {world.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    news = world.guild.create_text_channel("news", overwrites=read_only)
    there = ann.at(news)
    await there.prefer(public_board="on")
    assert (await there.slash("play")).private
    assert "can't post" in (await there.press(await there.resign(), "Share")).text
    assert world.posts(news) == []


async def test_an_old_menu_says_that_its_game_is_not_the_current_one(world, ann):
    await ann.deal(LOST)
    seen = f"seen:{(await ann.stored()).id}"
    assert "not your current" not in (await forge(world, ann, seen)).text
    await ann.slash("new")
    assert "This is game 1, and not your current one" in (await forge(world, ann, seen)).text


async def test_a_hidden_members_daily_says_why_it_has_no_rank(ann, boss):
    await boss.admin("exclude", member=ann)
    assert "An admin has hidden you" in (await ann.win_daily()).text


async def test_a_hint_before_resigning_takes_no_loss_out_of_the_win_rate(ann):
    await ann.win_daily()
    await ann.press(await ann.press(await ann.slash("new"), "Start"), "Hint")
    await ann.resign()
    assert "played 2 · won 1 · without help 1 (50%)" in (await ann.slash("stats")).text
