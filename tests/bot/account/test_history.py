import json
import re

from oddeven.notation import read_record
from tests.recorded import LOST, WON


async def finish(player, game):
    board = await player.jump_to(game, len(game.moves) - 1)
    return await player.play(board, game.moves[-1:])


def numbers(page):
    return [int(number) for number in re.findall(r"(?m)^\*\*(\d+)\.", page.text)]


async def test_finished_games_are_paged_and_any_can_be_exported_or_played_again(world, ann):
    assert "no finished game" in (await ann.slash("history")).text
    await ann.deal(WON)
    first = await ann.stored()
    await finish(ann, WON)
    for _ in range(11):
        await ann.slash("play")
        await ann.resign()
    page = await ann.slash("history")
    older = await ann.press(page, "Older")
    assert (numbers(page), numbers(older)) == (list(range(12, 2, -1)), [2, 1])
    assert "104/104 · Chosen deal" in older.text
    game = await ann.choose(older, [str(first.id)], "past")
    assert numbers(await ann.press(older, "Newer")) == numbers(page)
    assert game.labels == ["Review", "Replay", "Export", "Play again"]
    assert (
        read_record((await world.file(await ann.press(game, "Export"))).decode()).moves == WON.moves
    )
    await ann.press(game, "Play again")
    assert (await ann.stored()).game.deal == WON.deal


async def test_an_open_daily_can_be_reviewed_at_once_but_not_exported_or_replayed(ann):
    await ann.deal(LOST)
    await ann.jump_to(LOST, 3)
    await ann.resign()
    await ann.slash("review")
    await ann.slash("daily")
    older = (await ann.slash("review")).text
    assert ("3/104" in older, "not your current one" in older) == (True, True)
    await ann.slash("leave")
    review = await ann.press(await ann.resign(), "Review")
    assert (review.private, review.labels, "stay secret" in review.text) == (True, [], True)
    assert (await ann.slash("review")).text == review.text
    assert "**Game 1** · Chosen deal" in (await ann.slash("export")).text
    page = await ann.slash("history")
    assert re.search(
        r"/104 · Daily · accuracy \d+\n.*3/104 · Chosen deal · accuracy \d+", page.text
    )
    daily = await ann.choose(page, [str((await ann.stored()).id)], "past")
    assert ("stay secret" in daily.text, daily.labels) == (True, ["Review"])


async def test_a_shared_deal_lists_first_attempts_and_marks_only_real_help(world, ann, bob):
    await ann.deal(WON)
    shared = await ann.press(await finish(ann, WON), "Share")
    assert ("with help" in shared.text, "first attempt is listed" in shared.text) == (False, True)
    board = await bob.press(shared, "Play this deal")
    assert "your result is listed" in board.text
    assert "Bob" not in (await ann.press(shared, "Results")).text
    await bob.press(await bob.press(board, "Flip"), "Undo")
    await bob.resign()
    assert "your result is listed" not in (await bob.press(shared, "Play this deal")).text
    await finish(bob, WON)
    results = (await ann.press(shared, "Results")).text
    assert re.search(r"104/104 🏆 \d+ turned · Ann\n0/104 · with help · Bob\n-#", results)


async def test_someone_who_had_played_a_shared_deal_is_listed_by_that_attempt(ann, bob):
    await bob.deal(WON)
    await bob.jump_to(WON, 1)
    await bob.resign()
    await ann.deal(WON)
    shared = await ann.press(await finish(ann, WON), "Share")
    assert "played this deal before" in (await bob.press(shared, "Play this deal")).text
    assert re.search(r"\n[01]/104 · Bob\n", (await ann.press(shared, "Results")).text)


async def test_typing_a_shared_code_lists_no_earlier_game_unannounced(ann, bob):
    await bob.deal(WON)
    await bob.jump_to(WON, 1)
    await bob.resign()
    await ann.deal(WON)
    shared = await ann.press(await finish(ann, WON), "Share")
    (code,) = re.findall(r"`(\w+)`", shared.text)
    board = await bob.slash("solitaire new", deal=code)
    assert "played this deal before" in board.text
    await bob.press(board, "Flip")
    assert "Bob" not in (await ann.press(shared, "Results")).text
    await bob.press(await bob.press(shared, "Play this deal"), "Confirm")
    assert "Bob" in (await ann.press(shared, "Results")).text


async def test_shared_squares_follow_the_passes_of_each_game(ann, bob):
    rows = []
    for player, game in ((ann, WON), (bob, LOST)):
        await player.deal(game)
        shared = await player.press(await finish(player, game), "Share")
        rows.append(re.findall("(?m)^[🟩🟨⬜🟥]+$", shared.text))
        counts = re.findall(r"(\d+) (?:up|left)", shared.text)
        assert sum(map(int, counts)) == 104
    assert ([len(each) for each in rows], rows[0][:2] != rows[1][:2]) == ([2, 3], True)


async def test_a_second_attempt_is_not_shared_as_a_first(ann):
    said = []
    for _ in range(2):
        await ann.deal(WON)
        said.append((await ann.press(await finish(ann, WON), "Share")).text)
    assert ["not a first attempt" in each for each in said] == [False, True]
    assert all("a chosen deal" in each for each in said)


async def test_leaving_a_shared_deal_unplayed_reveals_no_card_and_sheds_no_help(world, ann, bob):
    await ann.deal(WON)
    shared = await ann.press(await finish(ann, WON), "Share")
    await bob.press(await bob.press(shared, "Play this deal"), "Hint")
    await bob.slash("new")
    data = await world.file(await bob.press(await bob.slash("privacy"), "Download my data"))
    assert [game["deal"] for game in json.loads(data)["games"]] == [None, None]
    await bob.press(shared, "Play this deal")
    assert "with help" in (await bob.press(await finish(bob, WON), "Share")).text
    assert "with help · Bob" in (await ann.press(shared, "Results")).text
