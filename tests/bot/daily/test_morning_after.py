import io

from PIL import Image

from storage import dailies


async def test_the_final_post_leads_to_a_review_the_deal_and_the_winner(world, ann, bob, boss):
    await world.down_until("2026-05-31T22:00Z")  # the next day is a Monday, and the first
    await boss.admin("setup", channel=world.channel)
    board = await ann.slash("daily")
    today = await dailies.latest(world.db, world.guild.id)
    assert f"Turned 0 · Par {today.par} · Difficulty 7/7" in board.text
    await ann.win_daily()
    await world.wait_until("2026-06-01T00:01Z")
    final, monday = world.posts()
    assert "Step 1 is seldom enough" in board.text
    assert ("Difficulty 1/7" in monday.text, "usually enough" in monday.text) == (True, True)
    for title in ("week", "month"):
        assert f"**Last {title}'s champion** (points: 154): Ann" in monday.text

    assert "no game from that daily" in (await bob.press(final, "Review my game")).text
    assert "104/104" in (await ann.press(final, "Review my game")).text
    film = await bob.press(final, "Watch the winner")
    assert ("Ann" in film.text, film.private) == (True, True)
    assert Image.open(io.BytesIO(await world.file(film))).n_frames > 20
    await bob.press(await bob.slash("leaderboard", date="yesterday"), "Play this deal (unranked)")
    assert (await bob.stored()).game.deal == (await ann.stored()).game.deal
    assert "Play this deal (unranked)" not in (await bob.slash("leaderboard")).labels


async def test_a_cut_off_list_of_ties_gives_its_count_and_no_medal_for_nothing(world, boss):
    await world.down_until("2026-01-01T23:00Z")
    await boss.admin("setup", channel=world.channel)
    for number in range(18):
        await world.member(f"Player {number}").slash("daily")
    await world.wait_until("2026-01-02T00:01Z")
    final, today = world.posts()
    assert "**1.** 0/104 · Player 0, Player 1, Player 2 and 15 more" in final.text
    assert "Watch a win" in final.labels
    assert ("🥇" in final.text, len(final.pictures)) == (False, 1)  # all scored 0
    assert ("Yesterday, 0 of 18 won" in today.text, "👑" in today.text) == (True, False)


async def test_a_retry_is_reviewed_where_the_first_attempt_was_reset(world, ann, bob, boss):
    await world.down_until("2026-01-01T23:00Z")
    await boss.admin("setup", channel=world.channel)
    await ann.slash("daily")
    await boss.press(await boss.admin("reset-daily", member=ann), "Confirm")
    for player in (ann, bob):
        await player.win_daily()
    await world.wait_until("2026-01-02T00:01Z")
    final, today = world.posts()
    assert ("🥇 104/104" in final.text, "**2.** 0/104" in final.text) == (True, True)
    assert not final.pictures
    assert "streak: 1 day.** If anybody wins today, it grows." in today.text
