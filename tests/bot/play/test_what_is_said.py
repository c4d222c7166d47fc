"""Every command and button of a game, in every state of one, against the table of what is said.

After a deliberate change, RENEW_WHAT_IS_SAID=1 writes tests/data/what-is-said/ afresh. Read it.
"""

import os
import re
from pathlib import Path

import pytest

from storage import dailies
from tests.bot.simulated import forge
from tests.recorded import LOST, WON

FOLDER = Path(__file__).parents[2] / "data" / "what-is-said"
COMMANDS = (
    "play",
    "new",
    "take",
    "flip",
    "redeal",
    "undo",
    "hint",
    "resign",
    "daily",
    "export",
    "history",
)
BUTTONS = (
    *(f"act:{{game}}:{{revision}}:{action}" for action in ("2", "f", "leave", "undo", "finish")),
    *("act:{game}:0:f", "act:{game}:{revision}:last-chance", "giveup:{game}:0"),
    *("more:{game}", "seen:{game}", "again:{game}", "share:{game}", "export:{game}"),
    *("retry:{game}:{revision}:0", "resign:{game}", "back", "keep", "play"),
)


async def fresh(player, boss):
    await player.deal(LOST)


async def under_way(player, boss):
    await player.deal(LOST)
    await player.slash("flip")


async def lost(player, boss, game=LOST):
    await player.deal(game)
    await player.play(await player.jump_to(game, len(game.moves) - 1), game.moves[-1:])


async def won(player, boss):
    await lost(player, boss, WON)


async def resigned(player, boss):
    await under_way(player, boss)
    await player.resign()


async def reset(player, boss):
    await under_way(player, boss)
    await boss.admin("reset", member=player)


async def in_the_daily(player, boss):
    await player.slash("daily")
    await player.slash("flip")


async def waiting(player, boss):
    await under_way(player, boss)
    stored = await player.stored()
    await player.slash("daily")
    return stored


async def daily_resigned(player, boss):
    await in_the_daily(player, boss)
    await player.resign()


async def daily_closed(player, boss):
    await in_the_daily(player, boss)
    await player.world.db.run("UPDATE dailies SET closes_at = closes_at - 3600 WHERE number = 1")


async def without_a_game(player, boss):
    await player.deal(LOST)


def said(shown):
    """Its first lines, without what differs from run to run."""
    lines = [line for line in shown.words.splitlines() if not line.startswith("-# ")][:4]
    text = " / ".join(lines) + f" [{', '.join(shown.labels[:5])}]"
    text = re.sub(r"\*\*Hint:\*\*.* \[", "**Hint:** … [", text)
    return re.sub(r"<t:\d+:\w>", "<time>", text)


async def copy_of(db):
    names = ("players", "deal_codes", "dailies", "members", "games", "attempts", "totals")
    return {name: await db.run(f"SELECT * FROM {name}") for name in names}


async def put_back(db, copy):
    async with db.transaction() as tx:
        for name in ("players", "dailies"):
            await tx.run(f"DELETE FROM {name}")
        for name, rows in copy.items():
            for row in rows:
                places = ", ".join(f"${n + 1}" for n in range(len(row)))
                await tx.run(f"INSERT INTO {name} VALUES ({places}) ON CONFLICT DO NOTHING", *row)


@pytest.mark.parametrize(
    "state",
    [
        without_a_game,
        fresh,
        under_way,
        lost,
        won,
        resigned,
        reset,
        in_the_daily,
        waiting,
        daily_resigned,
        daily_closed,
    ],
)
async def test_what_is_said(world, ann, boss, state):
    now = world.env.now()
    await dailies.add(
        world.db, world.guild.id, 1, now.date(), int(now.timestamp()) + 3600, 0, LOST.deal, ()
    )
    stored = await state(ann, boss) or await ann.stored()
    if state is without_a_game:
        await world.db.run("DELETE FROM games")
    before, lines = await copy_of(world.db), []
    for command in (*COMMANDS, "move"):
        options = {"card": "2c"} if command == "move" else {}
        lines.append(f"/{command}: {said(await ann.slash(command, **options))}")
        await put_back(world.db, before)
    for button in BUTTONS:
        answer = await forge(world, ann, button.format(game=stored.id, revision=stored.revision))
        lines.append(f"{button}: {said(answer)}")
        await put_back(world.db, before)
    table, pinned = "\n".join(lines) + "\n", FOLDER / f"{state.__name__}.txt"
    if os.environ.get("RENEW_WHAT_IS_SAID"):
        pinned.write_text(table, encoding="utf-8")
    assert table == pinned.read_text(encoding="utf-8")
