from contextlib import ExitStack

from oddeven.dead_games import is_proved_lost
from oddeven.solver import Result, solve
from storage import dailies
from tests.bot.simulated import forge
from tests.recorded import THROWN

OFFERS = ["Play it out", "Play on", "Back to last chance", "Resign and review"]
DEAD = len(THROWN.moves) - 8


def is_told(board):
    return "can no longer be won" in board.text or "Play on" in board.labels


async def dead_board(player):
    assert is_proved_lost(THROWN.up_to(DEAD).table)
    await player.deal(THROWN)
    return await player.play(await player.jump_to(THROWN, DEAD - 1), THROWN.moves[DEAD - 1 : DEAD])


async def test_a_dead_game_says_so_and_goes_back_to_a_table_that_can_be_won(ann):
    board = await ann.play(await dead_board(ann), THROWN.moves[DEAD : DEAD + 1])
    assert ("can no longer be won" in board.text, board.labels[5:9]) == (True, OFFERS)
    board = await ann.press(board, "Back to last chance")
    stored = await ann.stored()
    assert (is_told(board), stored.helped) == (False, True)
    assert solve(stored.game.position).result is Result.WINNABLE


async def test_playing_on_is_not_nagged_and_reviewing_ends_the_game(ann, bob):
    board = await ann.press(await dead_board(ann), "Play on")
    assert not is_told(await ann.play(board, THROWN.moves[DEAD : DEAD + 1]))
    assert "Review" in (await bob.press(await dead_board(bob), "Resign and review")).text
    assert (await bob.stored()).state == "resigned"


async def test_a_player_who_has_switched_it_off_is_not_told(ann):
    await ann.prefer(loss_warning="off")
    assert not is_told(await dead_board(ann))


async def test_a_lost_board_goes_back_to_its_last_chance_and_undo_then_names_what_it_undoes(ann):
    board = await ann.press(await ann.press(await dead_board(ann), "Play on"), "Play it out")
    assert (await ann.stored()).state == "lost"
    board = await ann.press(board, "Back to last chance")
    assert solve((await ann.stored()).game.position).result is Result.WINNABLE
    assert "last press" not in (await ann.press(board, "Undo")).text


async def test_play_it_out_is_never_refused_by_a_busy_coach(world, ann):
    board, pool = await dead_board(ann), world.env.bot.app.workers.quick
    with ExitStack() as queue:
        for user_id in [ann.id, *range(pool.capacity - 1)]:
            queue.enter_context(pool.job(user_id))
        await ann.press(board, "Play it out")
    assert (await ann.stored()).state == "lost"


async def test_a_dead_daily_is_played_out_to_one_score_for_all_and_keeps_the_streak(
    world, ann, bob
):
    now, ends = world.env.now(), set()
    closes_at = int(now.timestamp()) + 3600
    await dailies.add(world.db, world.guild.id, 1, now.date(), closes_at, 0, THROWN.deal, ())
    for player in ann, bob:
        await player.slash("daily")
        stored = await player.stored()
        assert "did nothing" in (await forge(world, player, f"act:{stored.id}:0:play-out")).text
        board = await player.play(await player.jump_to(THROWN, DEAD), THROWN.moves[DEAD : DEAD + 1])
        assert (is_told(board), "Back to last chance" in board.labels) == (True, False)
        back = board.button("Play it out").custom_id.replace("play-out", "last-chance")
        assert "did nothing" in (await forge(world, player, back)).text
        board = await player.press(board, "Play it out")
        assert ("Rank **1**" in board.text, "Back to last chance" in board.labels) == (True, False)
        assert "here:** 1" in (await player.slash("stats")).text
        ends.add((await player.stored()).game.table.score)
    assert len(ends) == 1
    assert ends.pop() >= THROWN.table.score


async def test_a_lost_game_waits_for_the_daily_and_can_then_be_undone(ann):
    lost = await ann.press(await dead_board(ann), "Play it out")
    assert "Your lost game waits" in (await ann.slash("daily")).text
    assert "put by for a daily" in (await ann.press(lost, "Undo")).text
    await ann.slash("flip")
    board = await ann.press(await ann.resign(), "Back to your other game")
    await ann.press(board, "Undo")
    assert ((await ann.stored()).state, (await ann.stored()).number) == ("playing", 1)
