import pytest

from bot.daily import days, redating
from bot.daily.periods import Period
from tests.bot.club import DAY, SERVER


@pytest.mark.parametrize(("frozen_days", "date"), [(0, "2026-03-03"), (3, "2026-03-05")])
async def test_a_daily_from_the_future_keeps_its_results_and_the_days_go_on(
    club, frozen_days, date
):
    ann = club.visit(1)
    await club.win_daily(ann)
    club.time += 200 * DAY
    await club.win_daily(ann)
    club.time += (frozen_days - 200) * DAY

    for _ in range(2):
        await redating.bring_back(club.app)
    assert str((await days.today(club.app, SERVER)).day) == date
    assert await club.table() == [(1, 1, 104)]
    for period in (Period.WEEK, Period.MONTH, Period.ALL):
        assert await club.table(period) == [(1, 1, 308)]
    assert len(await club.db.run("SELECT * FROM totals")) == 3
    club.time += 2 * DAY
    assert str((await days.today(club.app, SERVER)).day) > date
