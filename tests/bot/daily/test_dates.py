import re
from contextlib import suppress
from datetime import date, timedelta

import pytest
from babel.dates import format_date
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.refusals import Refusal
from bot.daily.dates import When, read_date
from render.language import Language

TODAY = date(2026, 3, 14)


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        *((text, "2026-03-05") for text in ("2026-03-05", "2026/3/5", "20260305", "5 March 2026")),
        *((text, "2026-03-05") for text in ("Mar 5th, 2026", "5 mar", "MARCH 5", " 2026.03.05 ")),
        *((text, "2026-12-24") for text in ("24.12.2026", "12/24/2026", "12/24/26", "24 Dec 26")),
        *((text, "2025-12-24") for text in ("24th of December", "the 24th dec", "24.12.", "12/24")),
        ("Sept 3", "2025-09-03"),
        ("03/03/2026", "2026-03-03"),
        ("Thu, 5 March", "2026-03-05"),
        ("Monday", "2026-03-09"),
        ("Yesterday", "2026-03-13"),
        ("", "2026-03-14"),
    ],
)
def test_a_day_is_read_as_people_type_it(typed, day):
    assert read_date(typed, TODAY) == When(date.fromisoformat(day))


@pytest.mark.parametrize("typed", ["November 2025", "2025-11", "11/2025", "nov", "2025 Nov."])
def test_a_month_is_read_as_one(typed):
    assert read_date(typed, TODAY) == When(date(2025, 11, 1), is_month=True)


@pytest.mark.parametrize("code", ["en", "es", "pt_BR", "fr", "de", "ru", "tr", "ja"])
def test_a_language_reads_the_dates_that_it_writes_and_english_ones(code):
    lang = Language(code)
    for days_ago in range(0, 360, 13):
        day = TODAY - timedelta(days=days_ago)
        written = [lang.date(day, form) for form in ("yMMMMEEEEd", "yMMMd", "MMMMd", "MMMd")]
        written += [lang.date(day, form) for form in ("yMMMEd", "MMMEd")]
        written += [format_date(day, width, lang.locale) for width in ("medium", "long", "full")]
        if code != "en":  # which is written with the day first and with the month first
            written += [lang.date(day, form) for form in ("yMd", "yMEd", "Md", "MEd")]
            written.append(format_date(day, "short", lang.locale))
        for typed in (*written, f"{day:%d %B}"):
            assert read_date(typed, TODAY, lang) == When(day), typed
        assert read_date(lang.date(day, "yMMMM"), TODAY, lang) == (day.replace(day=1), True)
    assert read_date("yesterday", TODAY, lang) == When(date(2026, 3, 13))


@pytest.mark.parametrize(
    ("code", "typed"),
    [("fr", "1er fevrier"), ("pt_BR", "1º de fev"), ("tr", "1 SUBAT"), ("ja", "２月１日")],
)
def test_accents_and_ordinals_make_no_difference(code, typed):
    assert read_date(typed, TODAY, Language(code)) == When(date(2026, 2, 1))


@pytest.mark.parametrize(
    ("code", "typed", "day"),
    [
        *(("de", text, "2026-03-09") for text in ("9. Mrz 2026", "9. Maerz", "Mo, den 9.3.")),
        *(("de", text, "2026-12-24") for text in ("Do., 24.12.2026", "12/24/2026")),
        *(("ja", text, "2025-12-24") for text in ("12月24日(水)", "2025ー12ー24", "１２・２４")),
        *(("ja", text, "2026-03-08") for text in ("3月8日（日）", "3/8日曜日", "日曜")),
        *(("es", text, "2026-03-10") for text in ("mar, 10 mar", "el martes", "mar 10/3")),
        *(("fr", text, "2026-03-01") for text in ("le 1er mars", "1° mars", "dim. 01/03")),
        *(("pt_BR", text, "2026-03-09") for text in ("segunda-feira", "dia 9 de março")),
        *(("ru", text, "2026-03-09") for text in ("9 марта 2026 года", "пн, 09.03", "9-го марта")),
        ("tr", "9 Mart Pzt", "2026-03-09"),
    ],
)
def test_a_day_is_read_as_its_speakers_type_it(code, typed, day):
    assert read_date(typed, TODAY, Language(code)) == When(date.fromisoformat(day))


def test_a_weekday_beside_a_date_must_be_the_right_one():
    assert read_date("12月24日(木)", date(2026, 12, 29), Language("ja")).day == date(2026, 12, 24)
    with pytest.raises(Refusal, match="not a date that I can be sure of"):
        read_date("12月24日(金)", date(2026, 12, 29), Language("ja"))


def test_a_name_of_both_a_month_and_a_weekday_is_refused_alone():
    with pytest.raises(Refusal, match="could mean marzo de 2026 or 10 mar 2026"):
        read_date("mar", TODAY, Language("es"))


@pytest.mark.parametrize("typed", ["01/02/2026", "3/5", "25.12.26"])
def test_a_date_with_two_readings_is_refused_with_a_way_to_write_each(typed):
    with pytest.raises(Refusal) as refused:
        read_date(typed, TODAY)
    ways = re.search(r"could mean (.+) or (.+)\. Write", str(refused.value)).groups()
    assert len({read_date(way, TODAY) for way in ways}) == 2


@pytest.mark.parametrize(
    "typed", ["2026-02-30", "0001-01-01", "soon", "1-2-3", "2026", "Friday 5 March", "?", "0 May"]
)
def test_what_is_no_date_is_refused_with_examples(typed):
    with pytest.raises(Refusal, match="Write it like 2026-03-14, 14 March or yesterday"):
        read_date(typed, TODAY)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text() | st.text("0123456789-/. +:marchutc٣月"))
def test_any_text_is_a_date_or_a_refusal(typed):
    with suppress(Refusal):
        assert read_date(typed, TODAY).day.year >= 2000
