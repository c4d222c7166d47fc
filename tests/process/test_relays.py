"""Relays in real processes, pressed by everybody at once and killed meanwhile."""

from tests.loopback import until
from tests.process.pair import Pair

from .crowd import playing
from .inspection import query
from .relayers import RELAYS, TURNS, Team
from .waiting import PATIENT


async def play_until_killed(teams, bot, tables):
    def counts():
        return [sum(map(len, team.shown.values())) for team in teams]

    goals = [count + tables for count in counts()]
    async with playing([player for team in teams for player in team.players]):
        await until(lambda: all(map(int.__ge__, counts(), goals)), 2 * PATIENT)
        await bot.kill()
        await bot.start()


async def test_a_relay_outlives_kills_and_the_audit_would_notice_if_it_did_not(loopback):
    loopback.ack_window = PATIENT
    team, bot = Team(loopback, 3), await loopback.bot(PRESS_LIMIT=0).start()
    for _ in range(2):
        await play_until_killed([team], bot, tables=5)
    await bot.kill()
    assert team.discrepancies(loopback.database) == []
    assert " ERROR " not in bot.log

    rows = query(loopback.database, RELAYS.format(team.channel.guild.id))
    turns = query(loopback.database, TURNS)
    assert any("shown, and lost" in line for line in team.audit(rows, turns[:2]))
    (relay_id, first, _), (*_, choice) = turns[:2]
    team.asked[relay_id, 1, first, choice].append(loopback.clock.now())
    turns[1] = relay_id, first, choice
    assert f"relay {relay_id}: {first} chose twice running" in team.audit(rows, turns)


async def test_each_shard_keeps_its_relay_on_one_postgres(postgres_url, loopback):
    teams = [Team(loopback, 3, shard=(shard, 2)) for shard in (0, 1)]
    pair = await Pair(loopback, postgres_url).start()
    for bot in pair.bots:
        await play_until_killed(teams, bot, tables=4)
    for bot in pair.bots:
        await bot.kill()
        assert " ERROR " not in bot.log
    turns = await pair.rows(TURNS)
    for team in teams:
        assert team.audit(await pair.rows(RELAYS.format(team.channel.guild.id)), turns) == []
