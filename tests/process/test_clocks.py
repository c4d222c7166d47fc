"""A host whose clock disagrees with Discord's."""

from .errands import first_post, post_a_result, posts_in
from .tampering import LAUNCHER, Clock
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
