from contextlib import suppress
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.refusals import Refusal
from bot.daily.zones import read_zone, suggest_zones, zone_choices, zone_label
from bot.games.offsets import tzinfo_of
from render.language import Language, available

NOW = int(datetime.fromisoformat("2026-01-02T13:05Z").timestamp())


def offset(zone):
    return datetime.fromtimestamp(NOW, tzinfo_of(zone)).utcoffset() / timedelta(hours=1)


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("europe/BERLIN", "Europe/Berlin"),
        (" utc ", "UTC"),
        ("GMT", "GMT"),
        ("CET", "CET"),
        ("america / new york", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("Zürich", "Europe/Zurich"),
        ("Zuerich", "Europe/Zurich"),
        ("İstanbul", "Europe/Istanbul"),
        ("St. John's", "America/St_Johns"),
        ("India", "Asia/Kolkata"),
        ("UK", "Europe/London"),
        ("united kingdom", "Europe/London"),
        ("Germany", "Europe/Berlin"),
        ("Samoa", "Pacific/Apia"),
        ("UTC+2", "Etc/GMT-2"),
        ("Etc/GMT+2", "Etc/GMT+2"),
    ],
)
def test_a_zone_is_read_as_people_type_it(typed, zone):
    assert read_zone(typed) == zone


@pytest.mark.parametrize(
    ("code", "typed", "zone"),
    [
        ("de", "Österreich", "Europe/Vienna"),
        ("de", "Oesterreich", "Europe/Vienna"),
        ("de", "Suedkorea", "Asia/Seoul"),
        ("ja", "ニューヨーク", "America/New_York"),
        ("ja", "にゅーよーく", "America/New_York"),
        ("ja", "パリ", "Europe/Paris"),
        ("es", "Londres", "Europe/London"),
        ("ru", "Москва", "Europe/Moscow"),
        ("ja", "日本", "Asia/Tokyo"),
        ("ja", "India", "Asia/Kolkata"),
    ],
)
def test_a_place_may_be_named_in_the_admins_language(code, typed, zone):
    assert read_zone(typed, Language(code)) == zone


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        *((text, 5.5) for text in ("UTC+5:30", "+0530", "gmt + 5.5", "UTC+530", "utc+05.30")),
        *(("GMT+2", 2), ("gmt -05:00", -5), ("UTC−3:30", -3.5), ("+5.75", 5.75), ("UTC+0", 0)),
        *(
            ("UTC+10", 10),
            ("UTC+14", 14),
            ("-1200", -12),
            ("UTCー5", -5),
            ("ＵＴＣｰ３：３０", -3.5),
        ),
    ],
)
def test_an_offset_is_stored_and_suggested_the_right_way_round(typed, hours):
    suggested = suggest_zones(typed, NOW)
    assert {offset(zone) for zone in (read_zone(typed), *suggested)} == {hours}
    assert suggested[0].startswith("UTC")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("IST", ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"]),
        ("EST", ["America/New_York"]),
        ("pst", ["America/Los_Angeles", "Asia/Manila"]),
        ("Pacific Time", ["America/Los_Angeles"]),
        ("USA", ["America/New_York", "America/Chicago", "America/Los_Angeles"]),
        ("Spain", ["Europe/Madrid", "Atlantic/Canary"]),
    ],
)
def test_what_could_mean_several_zones_offers_them(typed, offered):
    with pytest.raises(Refusal, match="can't be sure") as refused:
        read_zone(typed)
    assert all(zone in str(refused.value) for zone in offered)
    assert set(offered) <= set(suggest_zones(typed, NOW)[:4])


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("new y", "America/New_York"),
        ("India", "Asia/Kolkata"),
        ("UK", "Europe/London"),
        ("IST", "Asia/Kolkata"),
        ("Ista", "Europe/Istanbul"),
        ("züri", "Europe/Zurich"),
        ("zuer", "Europe/Zurich"),
        ("AEST", "Australia/Sydney"),
        ("europe/be", "Europe/Berlin"),
        ("GMT", "GMT"),
    ],
)
def test_the_likeliest_zone_is_suggested_first(typed, first):
    assert suggest_zones(typed, NOW)[0] == first


@pytest.mark.parametrize("typed", ["Mars/Olympus", "../../etc/passwd", "", "UTC+99", "Europe"])
def test_an_unknown_zone_is_refused_with_a_way_forward(typed):
    with pytest.raises(Refusal, match=r"I know no time zone called .* Try the .*country"):
        read_zone(typed)


def test_bali_is_not_paris():
    with pytest.raises(Refusal):
        read_zone("バリ", Language("ja"))


@pytest.mark.parametrize("city", ["Delhi", "Beijing"])
def test_a_city_without_a_zone_of_its_own_is_told_to_try_the_country(city):
    advice = f"I know no time zone called “{city}”. Try the name of the country."
    assert zone_choices(city, NOW, Language()) == {city: advice}
    with pytest.raises(Refusal, match=advice):
        read_zone(city)


def test_that_advice_fits_a_suggestion_in_every_language():
    for lang in available():
        [(value, label)] = zone_choices("x" * 200, NOW, lang).items()
        assert max(len(value), len(label)) <= 100


@pytest.mark.parametrize(
    ("zone", "label"),
    [
        ("Asia/Tokyo", "Asia/Tokyo · UTC+9 · now Fri 22:05"),
        ("Etc/GMT-2", "UTC+2 · now Fri 15:05"),
        ("Etc/GMT+2", "UTC-2 · now Fri 11:05"),
        ("UTC+5:30", "UTC+5:30 · now Fri 18:35"),
        ("UTC", "UTC · now Fri 13:05"),
    ],
)
def test_a_label_shows_the_offset_and_the_time_and_can_be_sent_back(zone, label):
    assert zone_label(zone, NOW) == label
    assert read_zone(label) == zone


def test_zones_already_stored_keep_their_meaning():
    for zone in available_timezones():
        assert tzinfo_of(zone) is ZoneInfo(zone)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.text() | st.text("0123456789-/. +:aeutcgms٣", max_size=6))
def test_any_text_is_a_zone_or_a_refusal_and_every_suggestion_is_taken(typed):
    with suppress(Refusal):
        assert -12 <= offset(read_zone(typed)) <= 14
    suggested = suggest_zones(typed, NOW)
    assert len(suggested) <= 25
    for zone in suggested:
        assert offset(read_zone(zone)) == offset(zone)
        assert len(zone_label(zone, NOW)) <= 100
