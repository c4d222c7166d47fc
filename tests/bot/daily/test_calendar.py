from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.daily.calendar import SHORTEST_DAY, day_at
from storage.dailies import Daily

ZONES = [
    "UTC",
    "Etc/GMT+12",
    "Pacific/Kiritimati",
    "America/Havana",
    "America/Santiago",
    "Australia/Lord_Howe",
    "Asia/Kathmandu",
    "Europe/Berlin",
]


def at(iso_time):
    return int(datetime.fromisoformat(iso_time).timestamp())


def stored(day):
    return Daily(1, 1, *day)


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("America/New_York", "2026-03-08", 23),
        ("America/New_York", "2026-11-01", 25),
        ("America/Havana", "2026-03-08", 23),  # midnight itself is skipped
        ("America/Santiago", "2026-04-04", 25),  # the hour before midnight comes twice
        ("Australia/Lord_Howe", "2026-10-04", 23.5),
    ],
)
def test_a_clock_change_stretches_its_day(zone, day, hours):
    noon = int(datetime.fromisoformat(f"{day}T12:00").replace(tzinfo=ZoneInfo(zone)).timestamp())
    before = day_at(noon - 24 * 3600, zone, None)
    changing = day_at(before.closes_at, zone, stored(before))
    assert (changing.number, changing.date.isoformat()) == (2, day)
    assert changing.closes_at - before.closes_at == hours * 3600


def test_a_change_of_zone_applies_from_the_next_day():
    first = day_at(at("2026-01-01T10:00Z"), "UTC", None)
    assert day_at(at("2026-01-01T23:59Z"), "Asia/Tokyo", stored(first)) == first
    second = day_at(first.closes_at, "Asia/Tokyo", stored(first))
    assert second == (2, date(2026, 1, 2), at("2026-01-03T00:00+09:00"))


@settings(max_examples=200)
@given(
    st.integers(0, 365), st.lists(st.tuples(st.sampled_from(ZONES), st.floats(0, 1)), max_size=12)
)
def test_no_change_of_zone_repeats_a_date_or_breaks_the_run(start, changes):
    day = day_at(at("2026-01-01T12:00Z") + start * 86400, "UTC", None)
    for zone, lateness in changes:
        following = day_at(day.closes_at, zone, stored(day))
        length = following.closes_at - day.closes_at
        assert following.number == day.number + 1
        assert following.date > day.date
        assert length >= SHORTEST_DAY.total_seconds()
        # It is the same day whenever its first player arrives.
        assert day_at(day.closes_at + int(lateness * (length - 1)), zone, stored(day)) == following
        day = following
