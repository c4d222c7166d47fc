"""A host whose clock disagrees with Discord's."""

from tests.loopback import until

from .errands import finished_board, first_post, post_a_result, posts_in
from .inspection import query
from .tampering import DAY, HOUR, LAUNCHER, Clock
from .waiting import PATIENT


async def test_a_post_is_found_again_though_the_hosts_clock_is_fast(loopback):
    loopback.ack_window, loopback.nonce_window = PATIENT, 0
    clock, channel = Clock(loopback), loopback.add_guild().channel
    clock.set_wrong(60)
    await loopback.bot(LAUNCHER).start()

    loopback.faults.next("applied-drop", "send")
    post = await first_post(loopback, channel)
    await post_a_result(loopback, clock, channel, "Ann")
    assert posts_in(channel) == [post.latest]


async def test_a_wrong_clock_closes_and_deletes_nothing_and_freezes_nothing(loopback):
    loopback.ack_window = PATIENT
    clock, channel, left = Clock(loopback), loopback.add_guild().channel, loopback.add_guild()
    bot = await loopback.bot(LAUNCHER).start()
    await first_post(loopback, channel)
    await finished_board(loopback.person("Cy", left.channel), "solitaire daily")
    left.remove_bot()
    await until(lambda: query(loopback.database, "SELECT 1 FROM servers WHERE left_at"), PATIENT)
    dailies = "SELECT server_id, day, closed FROM dailies ORDER BY 1, 2"
    before = query(loopback.database, dailies)

    clock.set_wrong(200 * DAY)
    await post_a_result(loopback, clock, channel, "Ann")
    clock.advance(HOUR)  # for the next tidying up
    await until(lambda: "ahead of Discord's" in bot.log, PATIENT)
    await bot.restart()
    await post_a_result(loopback, clock, channel, "Bob")
    assert bot.log.count("ahead of Discord's") >= 2
    assert query(loopback.database, dailies) == before

    clock.set_wrong(0)
    await post_a_result(loopback, clock, channel, "Dee")
    clock.to_next_noon()
    await until(lambda: len(posts_in(channel)) == 2, PATIENT)
    assert "Traceback" not in bot.log
