from oddeven.engine import Budget
from oddeven.engine.beam import beam_search
from oddeven.engine.free_cells import FreeCells, line_for
from oddeven.engine.rollouts import improve
from tests.oddeven.games import dealt, wins


def test_a_beam_wins_a_deal_that_mending_one_line_does_not():
    start = dealt(482)
    state = FreeCells.of(start.table, start.stock)
    assert improve(state, 1, Budget(1_000_000))[0] < 104
    ((score, plan),) = beam_search(state, 30, Budget(1_000_000))
    assert score == 104
    assert wins(start, line_for(start, plan))


def test_each_losing_plan_reaches_its_score():
    start = dealt(2531)
    state = FreeCells.of(start.table, start.stock)
    plans = beam_search(state, 4, Budget(1_000_000))
    assert len(plans) == 4
    for score, plan in plans:
        end = state
        for decision in plan:
            end = end.after(decision)
        assert end.score == score < 104
