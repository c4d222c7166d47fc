import asyncio
import random
import re
from dataclasses import replace

import pytest

from bot.account import privacy, stats
from bot.core.refusals import QUESTION_SECONDS, NoGame, Question, Refusal
from bot.core.tables import Aid
from bot.daily import entry
from bot.games.finding import Damaged, revealed_game
from bot.play import dealing, moves
from oddeven.choices import Choice
from oddeven.grading import Difficulty
from oddeven.moves import FLIP
from oddeven.notation import NotationError, write_deal
from oddeven.position import IllegalMoveError, Position
from oddeven.strategies import greedy, play_out
from oddeven.wording import Phrase
from storage.games import Kind, State
from tests.bot.club import OTHER_SERVER, asked, confirmed, resign, said
from tests.bot.interrupted import Interrupted
from tests.recorded import LOST, WON


@pytest.fixture
def ann(club):
    return club.visit(1)


async def record_of(club, visit):
    return await stats.of_player(club.app, visit, visit.user_id)


async def test_a_player_has_one_game_wherever_they_go(club, ann):
    places = (ann, club.visit(1, OTHER_SERVER), club.visit(1, 0)) * 2
    boards = await asyncio.gather(*(dealing.play(club.app, visit) for visit in places))
    assert len({board.game_id for board in boards}) == 1


async def test_simultaneous_presses_apply_once(club, ann):
    board = await dealing.play(club.app, ann)
    answers = await asyncio.gather(
        *(moves.press(club.app, ann, board.game_id, board.revision, FLIP) for _ in range(5))
    )
    assert {answer.table.stock_size for answer in answers} == {94}
    assert (await club.stored(ann)).game.moves == (FLIP,)


async def test_the_revision_rises_on_undo_so_an_old_press_stays_stale(club, ann):
    first = await dealing.play(club.app, ann)
    await moves.command(club.app, ann, FLIP)
    undone = await moves.command(club.app, ann, Aid.UNDO)
    assert (undone.table, undone.revision) == (first.table, 2)
    stale = await moves.press(club.app, ann, first.game_id, first.revision, FLIP)
    assert stale.table == first.table


async def test_one_press_is_one_undo_step_however_many_cards_it_moves(club, ann):
    start = await club.deal(ann, LOST)
    await moves.command(club.app, ann, Choice.LEAVE)
    stored = await club.stored(ann)
    assert (len(stored.game.steps), stored.revision) == (1, 1)
    assert len(stored.game.moves) > 1
    assert (await moves.command(club.app, ann, Aid.UNDO)).table == start.table


async def test_nobody_can_press_for_another(club, ann):
    board = await dealing.play(club.app, ann)
    with pytest.raises(Refusal, match="someone else's game"):
        await moves.press(club.app, club.visit(2), board.game_id, board.revision, FLIP)


async def test_a_lost_game_can_be_undone_until_another_begins(club, ann):
    await club.deal(ann, LOST)
    lost = await club.play(ann, LOST.moves)
    assert (lost.state, (await record_of(club, ann)).overall.played) == (State.LOST, 1)
    assert (await moves.command(club.app, ann, Aid.UNDO)).state is State.PLAYING
    assert (await record_of(club, ann)).overall.played == 0
    lost = await moves.command(club.app, ann, LOST.moves[-1])
    assert (await dealing.play(club.app, ann)).game_id == lost.game_id
    fresh = await dealing.again(club.app, ann, lost.game_id, None)
    answer = await moves.press(club.app, ann, lost.game_id, lost.revision, Aid.UNDO)
    assert (answer.game_id, answer.is_aside) == (fresh.game_id, True)
    assert (await record_of(club, ann)).overall.played == 1


async def test_a_won_or_resigned_game_cannot_be_undone(club, ann):
    await club.deal(ann, WON)
    await club.play(ann, WON.moves)
    assert (await moves.command(club.app, ann, Aid.UNDO)).state is State.WON
    await dealing.play(club.app, ann)
    await moves.command(club.app, ann, FLIP)
    await club.resign(ann)
    assert (await moves.command(club.app, ann, Aid.UNDO)).state is State.RESIGNED


async def test_an_untouched_game_is_replaced_without_a_question_or_a_loss(club, ann):
    first = await dealing.play(club.app, ann)
    second = await dealing.new(club.app, ann, Difficulty.RANDOM, None)
    assert second.game_id != first.game_id
    assert (await record_of(club, ann)).overall.played == 0


async def test_abandoning_is_a_loss_and_confirming_twice_deals_once(club, ann):
    await dealing.play(club.app, ann)
    await moves.command(club.app, ann, FLIP)
    question = await asked(dealing.new, club.app, ann, Difficulty.RANDOM)
    assert "counts as a loss" in str(question)
    boards = await asyncio.gather(
        *(dealing.new(club.app, ann, Difficulty.RANDOM, question.consent) for _ in range(3))
    )
    boards.append(await dealing.new(club.app, ann, Difficulty.RANDOM, question.consent))
    assert {board.game_id for board in boards} == {(await club.stored(ann)).id}
    record = await record_of(club, ann)
    assert (record.overall.played, record.overall.won) == (1, 0)


async def test_a_question_is_asked_again_if_the_game_moved_or_it_grew_old(club, ann):
    await dealing.play(club.app, ann)
    question = await asked(resign, club.app, ann)
    await moves.command(club.app, ann, FLIP)
    with pytest.raises(Question, match="have changed") as second:
        await resign(club.app, ann, question.consent)
    club.time += QUESTION_SECONDS + 1
    with pytest.raises(Question, match="expired"):
        await resign(club.app, ann, second.value.consent)
    assert (await club.stored(ann)).state is State.PLAYING


@pytest.mark.parametrize("aid", [Aid.UNDO, Aid.HINT])
async def test_games_with_undo_or_hints_are_counted_apart(club, ann, aid):
    await dealing.play(club.app, ann)
    await moves.command(club.app, ann, FLIP)
    await moves.command(club.app, ann, aid)
    await moves.command(club.app, ann, FLIP)
    await club.resign(ann)
    record = await record_of(club, ann)
    assert (record.overall.played, record.overall.won_unaided) == (1, 0)


async def test_statistics_keep_the_grades_apart(club, ann):
    await dealing.new(club.app, ann, Difficulty.EASY, None)
    won = await club.play(ann, play_out((await club.stored(ann)).game.position, greedy))
    assert (await dealing.again(club.app, ann, won.game_id, None)).kind is Kind.EASY
    await dealing.new(club.app, ann, Difficulty.HARD, None)
    await club.resign(ann)
    record = await record_of(club, ann)
    counts = {kind: (s.played, s.won) for kind, s in record.by_kind.items() if s.played}
    assert counts == {Kind.EASY: (1, 1), Kind.HARD: (1, 0)}
    assert (record.overall.mean, record.overall.best) == (52, 104)


async def test_a_deal_code_works_however_it_is_typed(club, ann):
    await dealing.play(club.app, ann)
    deal, code = (await club.stored(ann)).game.deal, (await club.resign(ann)).code
    slips = code.lower().replace("0", "o").replace("1", "l")
    for typed in (
        code,
        f" `{slips[:5]}-{slips[5:]}` ",
        f"deal: {code}",
        f"Deal code {code}",
        f"{code[:5]}ー{code[5:]}",
    ):
        assert await dealing.code_for(club.app, typed) == code
    await dealing.chosen(club.app, club.visit(2), code, None)
    assert (await club.stored(club.visit(2))).game.deal == deal
    with pytest.raises(Refusal, match="No deal has the code"):
        await dealing.chosen(club.app, ann, "0123456789", None)


async def test_any_text_is_a_deal_a_code_or_a_refusal(club, ann):
    rng, outcomes = random.Random(6), set()
    noise = "0oIlUu AS,TH-`'\"#:;%$\\\0\n\u202e\ufe0f♠ßİ٣²😀"
    for _ in range(200):
        typed = rng.choice(["", "0123456789", write_deal(WON.deal)])
        place = rng.randint(0, len(typed))
        added = "".join(rng.choices(noise, k=rng.choice([0, 1, 3, 6000])))
        typed = typed[:place] + added + typed[place + rng.randint(0, 1) :]
        try:
            code = await dealing.code_for(club.app, typed)
            assert re.fullmatch("[0-9A-Z]{10}", code)
            await dealing.chosen(club.app, ann, code, None)
        except (Refusal, NotationError) as refusal:
            outcome, said = type(refusal), str(refusal)
        else:
            outcome, said = (await club.stored(ann)).game.deal, code
        outcomes.add(outcome)
        assert (said.isprintable(), len(said) < 250) == (True, True), ascii(typed[:50])
    assert outcomes == {Refusal, NotationError, WON.deal}


async def test_only_a_finished_game_gives_up_its_cards(club, ann):
    board = await club.deal(ann, LOST)
    for game_id in (None, board.game_id):
        with pytest.raises(Refusal, match="finished"):
            await revealed_game(club.app, ann, game_id)
    await club.play(ann, LOST.moves)
    await dealing.new(club.app, ann, Difficulty.RANDOM, None)
    assert (await revealed_game(club.app, ann, None)).game.moves == LOST.moves


async def test_a_retry_starts_unranked_from_the_chosen_move(club, ann):
    await club.deal(ann, LOST)
    lost = await club.play(ann, LOST.moves)
    await dealing.new(club.app, ann, Difficulty.RANDOM, None)
    await moves.command(club.app, ann, FLIP)
    retry = await confirmed(dealing.retry, club.app, ann, lost.game_id, lost.revision, 40)
    assert (retry.kind, retry.table) == (Kind.RETRY, LOST.up_to(40).table)
    with pytest.raises(Refusal, match="has changed"):
        await dealing.retry(club.app, ann, lost.game_id, lost.revision, 10**6, None)


async def test_a_damaged_game_harms_only_itself(club, ann):
    bob = club.visit(2)
    board = await dealing.play(club.app, ann)
    await dealing.play(club.app, bob)
    await club.db.run("UPDATE games SET steps = 'oops' WHERE user_id = 1")
    assert (await moves.command(club.app, bob, FLIP)).table.stock_size == 94
    fresh = await dealing.play(club.app, ann)
    assert (fresh.state, "damaged" in said(fresh)) == (State.PLAYING, True)
    with pytest.raises(Damaged):
        await moves.press(club.app, ann, board.game_id, 0, FLIP)
    assert (await club.stored(ann)).id == fresh.game_id
    assert (await record_of(club, ann)).overall.played == 0


async def test_a_command_without_a_game_says_how_to_get_one(club, ann):
    with pytest.raises(NoGame, match="/solitaire play"):
        await moves.command(club.app, ann, FLIP)


async def test_a_programming_error_is_not_taken_for_damage(club, ann, monkeypatch):
    won = await club.win_daily(ann)
    with monkeypatch.context() as patch:
        patch.setattr("storage.encoding.decode_steps", lambda text: text + 1)
        with pytest.raises(TypeError):
            await entry.enter(club.app, ann)
    assert (await entry.enter(club.app, ann)).game_id == won.game_id
    assert await club.table() == [(1, 1, 104)]


async def test_a_bug_in_the_rules_costs_no_game_once_it_is_mended(club, ann, monkeypatch):
    def forbid(*_):
        raise IllegalMoveError(Phrase("a bug"))

    await entry.enter(club.app, ann)
    board = await moves.command(club.app, ann, FLIP)
    with monkeypatch.context() as patch:
        patch.setattr(Position, "after", forbid)
        with pytest.raises(Damaged):
            await moves.press(club.app, ann, board.game_id, board.revision, FLIP)
        with pytest.raises(Damaged):
            await entry.enter(club.app, ann)
    board = await moves.press(club.app, ann, board.game_id, board.revision, FLIP)
    assert (board.table.stock_size, board.counts_for_rank) == (93, True)
    assert await club.table() == []


async def test_setting_a_finished_game_aside_keeps_its_row_and_its_result(club, ann):
    await club.win_daily(ann)
    await club.db.run("UPDATE games SET steps = steps || ',zz'")
    kept = "SELECT deal, steps, state, score, code FROM games WHERE number = 1"
    before = list(map(tuple, await club.db.run(kept)))
    assert "result still counts" in said(await dealing.play(club.app, ann))
    assert list(map(tuple, await club.db.run(kept))) == before
    assert ((await record_of(club, ann)).overall.won, await club.table()) == (1, [(1, 1, 104)])


async def test_an_untouched_retry_gives_way_to_another_and_is_not_exported(club, ann):
    await club.deal(ann, LOST)
    lost = await club.play(ann, LOST.moves)
    for count in (40, 60):
        await dealing.retry(club.app, ann, lost.game_id, lost.revision, count, None)
    assert (await record_of(club, ann)).overall.played == 1
    assert (await revealed_game(club.app, ann, None)).game.moves == LOST.moves


async def test_undoing_to_the_deal_does_not_spare_the_loss(club, ann):
    await dealing.play(club.app, ann)
    for action in (FLIP, Aid.UNDO):
        await moves.command(club.app, ann, action)
    await confirmed(dealing.new, club.app, ann, Difficulty.RANDOM)
    assert (await record_of(club, ann)).overall.played == 1


async def test_the_same_deal_pasted_again_stores_no_second_code(club):
    codes = {await dealing.code_for(club.app, write_deal(WON.deal)) for _ in range(5)}
    assert len(codes) == len(await club.db.run("SELECT code FROM deal_codes")) == 1


async def test_new_game_on_an_old_board_spares_a_lost_game_that_can_be_undone(club, ann):
    await dealing.play(club.app, ann)
    await moves.command(club.app, ann, FLIP)
    question = await asked(dealing.new, club.app, ann, Difficulty.RANDOM)
    old = await club.resign(ann)
    await club.deal(ann, LOST)
    lost = await club.play(ann, LOST.moves)
    assert (await dealing.again(club.app, ann, old.game_id, None)).game_id == lost.game_id
    with pytest.raises(Question, match="no longer be undone"):
        await dealing.new(club.app, ann, Difficulty.RANDOM, question.consent)
    assert (await moves.command(club.app, ann, Aid.UNDO)).state is State.PLAYING


async def test_a_damaged_latest_game_does_not_hide_the_one_before(club, ann):
    for game in (WON, LOST):
        await club.deal(ann, game)
        await club.play(ann, game.moves)
    await club.db.run("UPDATE games SET steps = 'oops' WHERE number = 2")
    assert (await revealed_game(club.app, ann, None)).game.moves == WON.moves


async def test_a_deal_that_is_being_found_does_not_bring_a_deleted_player_back(club, ann):
    db = Interrupted(club.db, 5, lambda: confirmed(privacy.erase, club.app, ann))
    with pytest.raises(Refusal, match="has been deleted"):
        await dealing.new(replace(club.app, db=db), ann, Difficulty.EASY, None)
    assert await club.db.run("SELECT * FROM players") == []
