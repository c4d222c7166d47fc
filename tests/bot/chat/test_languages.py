"""A tour of the messages in every language. SimCord refuses one that is past Discord's limits."""

import re

from oddeven.moves import REDEAL
from render import catalogues, lettering
from storage import players, servers
from tests.bot.pseudo_language import press
from tests.recorded import LOST

"""A language that we lack, and whose dates have no Latin letters."""


async def tour(world, ann, boss, code):
    for person in (ann, boss):
        await players.prefer(world.db, person.id, "language", code)
    await servers.set_language(world.db, world.guild.id, code)
    shown = [await boss.admin("setup", channel=world.channel), await boss.admin("channels")]
    for command in ("help", "settings", "privacy", "learn", "puzzle", "history", "stats", "review"):
        shown.append(await ann.slash(command))
    shown.append(await press(ann, shown[-1], "hindsight"))
    await ann.deal(LOST)
    board = await ann.jump_to(LOST, LOST.moves.index(REDEAL) + 3)
    shown += [board, await ann.slash("hint"), await ann.slash("move", card="?")]
    shown.append(await press(ann, await press(ann, board, "more"), "seen"))
    await players.prefer(world.db, ann.id, "text_board", True)
    shown += [await ann.slash("flip"), await ann.slash("resign")]
    shown.append(ended := await press(ann, shown[-1], "yes"))
    await players.prefer(world.db, ann.id, "text_board", False)
    shown.append(shared := await press(ann, ended, "share"))
    shown += [await press(ann, shared, "results"), await ann.slash("daily")]
    shown += [await ann.slash("leaderboard", period=period) for period in ("day", "month")]
    await world.db.run("DELETE FROM games WHERE number > 1")
    return [*shown, await boss.admin("status"), *world.posts()[:1]]


async def test_every_language_fits_and_nothing_bypasses_the_catalogue(
    pseudo_locale, world, boss, monkeypatch
):
    ann = world.member("Жж")
    await ann.deal(LOST)
    await ann.jump_to(LOST, 40)
    await ann.resign()
    drawn, draw = [], lettering.line
    monkeypatch.setattr(
        lettering, "line", lambda text, *more: drawn.append(text) or draw(text, *more)
    )
    for code in catalogues.sources():
        drawn.clear()
        shown = await tour(world, ann, boss, code)
        assert not lettering.missing_glyphs("".join(drawn)), code
        assert all(len(picture.description) < 1024 for each in shown for picture in each.pictures)
    texts = [*drawn]
    for each in shown:
        texts += [each.text, *each.labels, *(picture.description for picture in each.pictures)]
    for text in texts:
        text = re.sub(r"<[^>]*>|https:\S+|`[0-9A-Z]{10}`|\b[0-9A-Z]{10}\b|UTC|· setup", "", text)
        assert not re.search("[A-Za-z]{2}", text), text
