import random
from datetime import date, datetime, timedelta
from itertools import product
from zoneinfo import ZoneInfo

import pytest

from bot.games.calendar import SHORTEST_DAY, closing_times, day_at
from storage.servers import Server
from tests.bot.daily.history import ZONES


def at(iso_time):
    return int(datetime.fromisoformat(iso_time).timestamp())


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
    before = day_at(noon - 24 * 3600, Server(1, zone), None)
    changing = day_at(before.closes_at, Server(1, zone), before)
    assert (changing.number, changing.date.isoformat()) == (2, day)
    assert changing.closes_at - before.closes_at == hours * 3600


def test_a_change_of_zone_applies_from_the_next_day():
    first = day_at(at("2026-01-01T10:00Z"), Server(1, "UTC"), None)
    assert day_at(at("2026-01-01T23:59Z"), Server(1, "Asia/Tokyo"), first) == first
    second = day_at(first.closes_at, Server(1, "Asia/Tokyo"), first)
    assert second == (2, date(2026, 1, 2), at("2026-01-03T00:00+09:00"), 0)


@pytest.mark.parametrize(
    ("hour", "now", "day", "closes"),
    [
        (9, "2026-01-02T08:59+01:00", "2026-01-01", "2026-01-02T09:00+01:00"),
        (9, "2026-01-02T09:00+01:00", "2026-01-02", "2026-01-03T09:00+01:00"),
        (2, "2026-03-29T01:59+01:00", "2026-03-28", "2026-03-29T03:00+02:00"),  # there is no 2:00
        (2, "2026-10-25T01:59+02:00", "2026-10-24", "2026-10-25T02:00+02:00"),  # there are two
        (2, "2026-10-25T02:00+01:00", "2026-10-25", "2026-10-26T02:00+01:00"),
    ],
)
def test_a_day_has_the_date_on_which_its_hour_came(hour, now, day, closes):
    found = day_at(at(now), Server(1, "Europe/Berlin", hour=hour), None)
    assert found == (1, date.fromisoformat(day), at(closes), 0)


@pytest.mark.parametrize("zone", ZONES)
def test_at_every_hour_a_year_has_each_date_once(zone):
    for hour in range(24):
        server = Server(1, zone, hour=hour)
        day = day_at(at("2026-01-01T12:00Z"), server, None)
        for _ in range(365):
            following = day_at(day.closes_at, server, day)
            assert following[:2] == (day.number + 1, day.date + timedelta(days=1))
            assert 22 * 3600 <= following.closes_at - day.closes_at <= 26 * 3600
            day = following


@pytest.mark.parametrize("seed", range(5))
def test_no_change_of_zone_or_hour_repeats_a_date_or_breaks_the_run(seed):
    """Each run lasts some ten years, and so meets many changes of summer time."""
    rng, server = random.Random(seed), Server(1)
    day = day_at(at("2026-01-01T12:00Z"), server, None)
    for _ in range(3000):
        zone = rng.choice([server.timezone, rng.choice(ZONES)])
        server = Server(1, zone, hour=rng.choice([server.hour, rng.randrange(24)]))
        assert day_at(day.closes_at - 1, server, day) == day
        following = day_at(day.closes_at, server, day)
        assert following.number == day.number + 1
        assert following.date > day.date
        assert following.closes_at - day.closes_at >= SHORTEST_DAY.total_seconds()
        assert [*closing_times([day, following])] == [day.closes_at, following.closes_at]
        # It is the same day whenever its first player arrives.
        for moment in (rng.randrange(day.closes_at, following.closes_at), following.closes_at - 1):
            assert day_at(moment, server, day) == following
        day = following


@pytest.mark.parametrize("zone", ["UTC", "Europe/Berlin"])
def test_one_missed_day_is_one_whatever_the_change_of_hour(zone):
    for old, new in product(range(24), repeat=2):
        played = day_at(at("2026-10-23T12:00Z"), Server(1, zone, hour=old), None)
        server = Server(1, zone, hour=new)
        missed = day_at(played.closes_at, server, played)
        following = day_at(missed.closes_at, server, played)
        assert len([*closing_times([played, following])]) == 3, (old, new)
