"""What the bot asks of Discord, and what it sends there and to its log."""

import re

import discord
import pytest
import pytest_asyncio

from oddeven.notation import write_deal
from tests.loopback import until
from tests.recorded import WON

from .boards import read_board
from .errands import finished_board, first_post, post_a_result
from .launcher import DRAWING_STALLS
from .stage import SHARES_A_BOT
from .waiting import PATIENT

pytestmark = SHARES_A_BOT

MESSAGE_ROUTES = {"callback", "followup", "edit_response", "send", "edit"}


@pytest.fixture(scope="module")
def bot_settings():
    return {"LOG_LEVEL": "DEBUG", "PRESS_LIMIT": 0}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def traffic(module_stage):
    """The requests behind one message of every kind, and behind the commands' registration."""
    stage = module_stage
    await stage.set()
    if not stage.loopback.requests.to("put_commands"):
        await stage.bot.restart()
    for tour in (tour_of_a_game, tour_of_the_coach, tour_of_the_daily, tour_of_the_admin):
        await tour(stage)
    await stage.strike()
    return stage.loopback.requests.to("put_commands", *MESSAGE_ROUTES)


async def tour_of_a_game(stage):
    ann = stage.ann
    await ann.slash("solitaire flip")
    board = await ann.slash("solitaire new", deal=write_deal(WON.deal))
    await ann.autocomplete("solitaire move", card="")
    await stage.bob.press(board, "Flip")
    with stage.switched_on(DRAWING_STALLS):
        slow = [ann.press(board, "Flip"), stage.bob.slash("solitaire play")]
        for interaction in slow:
            await interaction.acknowledged()
    for interaction in slow:
        await interaction
    menu = await ann.press(board.latest, "More")
    await ann.press(menu, "Seen cards")
    await ann.press(await ann.slash("solitaire settings"), "Table: picture")
    await ann.slash("solitaire play")
    await ann.slash("solitaire help")
    await ann.press(await ann.slash("solitaire privacy"), "Download")


async def tour_of_the_coach(stage):
    async def outcome(interaction, word):
        await interaction
        await until(lambda: word in interaction.answers[-1].text, within=2 * PATIENT)
        return interaction.answers[-1]

    cyd = stage.person("Cyd")
    await cyd.slash("solitaire new", deal=write_deal(WON.deal))
    board = await finished_board(cyd)
    for label in ("Share", "Export"):
        await cyd.press(board, label)
    await cyd.slash("solitaire stats")
    review = await outcome(cyd.press(board, "Review"), "## Review")
    await outcome(cyd.press(review, "Replay"), "Your game")
    await outcome(cyd.press(review, "Hindsight"), "## Hindsight")


async def tour_of_the_daily(stage):
    post = await first_post(stage.loopback, stage.guild.channel)
    await post_a_result(stage.loopback, stage.clock, stage.guild.channel, "everyone")
    await stage.ann.press(post, "Leaderboard")
    stage.clock.to_next_noon()
    await until(lambda: "Final standings" in post.latest.text, PATIENT)


async def tour_of_the_admin(stage):
    await stage.admin.autocomplete("solitaire-admin setup", timezone="osl")
    await stage.admin.slash("solitaire-admin exclude", member=stage.bob)
    await stage.admin.slash("solitaire-admin status")
    await stage.admin.select(
        await stage.admin.slash("solitaire-admin channels"), stage.guild.channel
    )
    await stage.admin.press(await stage.admin.slash("solitaire-admin reset-all"), "Confirm")


async def test_every_kind_of_request_passes_discords_api_description(api_description, traffic):
    assert {request.route for request in traffic} >= {"put_commands", "edit_response", "edit"}
    assert api_description.violations(traffic) == []


async def test_discord_refuses_none_of_them(traffic):
    assert traffic
    assert [request for request in traffic if request.error] == []


async def test_no_send_or_edit_allows_a_mention(traffic):
    bodies = [r.body.get("data", r.body) for r in traffic if r.route in MESSAGE_ROUTES]
    messages = [body for body in bodies if "components" in body]
    assert len(messages) > 30
    assert [body for body in messages if body.get("allowed_mentions") != {"parse": []}] == []


async def test_no_token_reaches_the_log_even_at_debug(traffic, module_stage):
    log = module_stage.bot.log
    assert " DEBUG " in log
    assert module_stage.loopback.token not in log
    assert not any(request.token in log for request in traffic if request.token)


async def test_the_invite_asks_for_exactly_what_the_post_needs(stage):
    link = re.search(r"https://discord.com/oauth2/authorize\S+", stage.bot.log)[0]
    asked = discord.Permissions(int(re.search(r"permissions=(\d+)", link)[1]))
    assert {name for name, wanted in asked if wanted} == {
        "read_messages",  # discord.py's name for View Channel
        "send_messages",
        "send_messages_in_threads",
        "attach_files",
        "read_message_history",
    }
    assert f"client_id={stage.loopback.application_id}" in link
    assert "scope=bot+applications.commands" in link


async def test_the_only_intent_is_guilds(stage):
    assert stage.loopback.gateway.sessions[0].intents == discord.Intents(guilds=True).value


async def test_only_the_players_commands_are_offered_to_user_installs(stage):
    installs = {c["name"]: c["integration_types"] for c in stage.loopback.commands[None]}
    assert installs == {"solitaire": [0, 1], "solitaire-admin": [0]}


async def test_a_user_install_in_a_server_without_the_bot_counts_as_a_dm(stage):
    elsewhere = stage.loopback.add_guild(joined=False)
    visitor = await stage.ann.at(elsewhere.channel).slash("solitaire daily")
    in_dm = await stage.bob.at(stage.bob.dm).slash("solitaire daily")
    in_server = await stage.person("Cyd").slash("solitaire daily")
    assert read_board(visitor).table == read_board(in_dm).table != read_board(in_server).table
    assert not stage.query("SELECT 1 FROM servers WHERE id = ?", elsewhere.id)


async def test_so_does_a_server_that_installed_only_the_commands(stage):
    await until(lambda: "Ready as" in stage.bot.log)
    elsewhere = stage.loopback.add_guild(joined=False)
    elsewhere.joined = True  # its interactions say so, but the gateway never announces it
    visitor = stage.person("Dee").at(elsewhere.channel)
    assert "Daily" in (await visitor.slash("solitaire daily")).text
    assert stage.query("SELECT server_id FROM games WHERE user_id = ?", visitor.id) == [(0,)]
