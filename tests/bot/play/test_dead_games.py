from oddeven.dead_games import is_proved_lost
from oddeven.solver import Result, solve
from storage import dailies
from tests.recorded import LOST

OFFERS = ["Back to last chance", "Resign and review", "Play on"]
DEAD = len(LOST.moves) - 8


def is_told(board):
    return "can no longer be won" in board.text or "Play on" in board.labels


async def dead_board(player):
    assert is_proved_lost(LOST.up_to(DEAD).table)
    await player.deal(LOST)
    return await player.play(await player.jump_to(LOST, DEAD - 1), LOST.moves[DEAD - 1 : DEAD])


async def test_a_dead_game_says_so_and_goes_back_to_a_table_that_can_be_won(ann):
    board = await ann.play(await dead_board(ann), LOST.moves[DEAD : DEAD + 1])
    assert ("can no longer be won" in board.text, board.labels[-3:]) == (True, OFFERS)
    board = await ann.press(board, "Back to last chance")
    stored = await ann.stored()
    assert (is_told(board), stored.helped) == (False, True)
    assert solve(stored.game.position).result is Result.WINNABLE


async def test_playing_on_is_not_nagged_and_reviewing_ends_the_game(ann, bob):
    board = await ann.press(await dead_board(ann), "Play on")
    assert not is_told(await ann.play(board, LOST.moves[DEAD : DEAD + 1]))
    assert "Review" in (await bob.press(await dead_board(bob), "Resign and review")).text
    assert (await bob.stored()).state == "resigned"


async def test_neither_the_daily_nor_a_player_who_has_switched_it_off_is_told(world, ann, bob):
    await ann.prefer(loss_warning="off")
    assert not is_told(await dead_board(ann))
    closes_at = int(world.env.now().timestamp()) + 3600
    await dailies.add(world.db, world.guild.id, 1, world.env.now().date(), closes_at, LOST.deal, ())
    await bob.slash("daily")
    assert not is_told(await bob.play(await bob.jump_to(LOST, DEAD), LOST.moves[DEAD : DEAD + 1]))
