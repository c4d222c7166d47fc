from oddeven.dead_games import is_proved_lost
from oddeven.solver import Result, solve
from storage import dailies
from tests.recorded import THROWN

OFFERS = ["Back to last chance", "Resign and review", "Play on"]
DEAD = len(THROWN.moves) - 8


def is_told(board):
    return "can no longer be won" in board.text or "Play on" in board.labels


async def dead_board(player):
    assert is_proved_lost(THROWN.up_to(DEAD).table)
    await player.deal(THROWN)
    return await player.play(await player.jump_to(THROWN, DEAD - 1), THROWN.moves[DEAD - 1 : DEAD])


async def test_a_dead_game_says_so_and_goes_back_to_a_table_that_can_be_won(ann):
    board = await ann.play(await dead_board(ann), THROWN.moves[DEAD : DEAD + 1])
    assert ("can no longer be won" in board.text, board.labels[-3:]) == (True, OFFERS)
    board = await ann.press(board, "Back to last chance")
    stored = await ann.stored()
    assert (is_told(board), stored.helped) == (False, True)
    assert solve(stored.game.position).result is Result.WINNABLE


async def test_playing_on_is_not_nagged_and_reviewing_ends_the_game(ann, bob):
    board = await ann.press(await dead_board(ann), "Play on")
    assert not is_told(await ann.play(board, THROWN.moves[DEAD : DEAD + 1]))
    assert "Review" in (await bob.press(await dead_board(bob), "Resign and review")).text
    assert (await bob.stored()).state == "resigned"


async def test_neither_the_daily_nor_a_player_who_has_switched_it_off_is_told(world, ann, bob):
    await ann.prefer(loss_warning="off")
    assert not is_told(await dead_board(ann))
    now = world.env.now()
    closes_at = int(now.timestamp()) + 3600
    await dailies.add(world.db, world.guild.id, 1, now.date(), closes_at, THROWN.deal, ())
    await bob.slash("daily")
    board = await bob.jump_to(THROWN, DEAD)
    assert not is_told(await bob.play(board, THROWN.moves[DEAD : DEAD + 1]))
