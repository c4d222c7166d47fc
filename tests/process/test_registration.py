"""Each command is listed once, wherever DEV_GUILD_ID points and whatever it pointed at before."""

from .waiting import PATIENT

BOTH = ["solitaire", "solitaire-admin"]


def listed(loopback, guild):
    commands = [*loopback.commands.get(None, []), *loopback.commands.get(guild.id, [])]
    return sorted(command["name"] for command in commands)


async def test_switching_dev_guild_id_on_over_and_off_lists_each_command_once(loopback):
    loopback.ack_window = PATIENT
    first, second, bot = loopback.add_guild(), loopback.add_guild(), loopback.bot()
    loopback.commands[None] = [{"id": "1", "name": name} for name in BOTH]  # from an earlier run
    for dev_guild, expected in [(first, [BOTH, []]), (second, [[], BOTH]), (None, [BOTH, BOTH])]:
        bot.env["DEV_GUILD_ID"] = dev_guild and dev_guild.id
        await bot.start()
        assert [listed(loopback, guild) for guild in (first, second)] == expected
        ann = loopback.person("Ann", (dev_guild or first).channel)
        assert "/104" in (await ann.slash("solitaire play")).text
        await bot.stop()


async def test_a_dev_guild_without_the_bot_is_one_sentence_and_exit_78(loopback):
    bot = await loopback.bot(DEV_GUILD_ID=loopback.add_guild(joined=False).id).launch()
    assert await bot.exited(PATIENT) == 78
    assert bot.log.splitlines()[-1].startswith("DEV_GUILD_ID names a server")


async def test_without_user_installs_the_commands_ask_for_none(loopback):
    loopback.ack_window, loopback.user_installs = PATIENT, False
    await loopback.bot().start()
    assert [command["integration_types"] for command in loopback.commands[None]] == [[0], [0]]
    assert "/104" in (await loopback.person().slash("solitaire play")).text
