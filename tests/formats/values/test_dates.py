"""Dates and times of day, one at a time."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.core.errors import AmbiguousDates, LedgerError
from ledger.formats.values.dates import parse_date, read_date, read_time
from tests.stories import refused


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-17", "2026/3/17", "2026.03.17", "20260317", "17032026", "2026-Mar-17"),
        *("17.03.2026", "17. 03. 2026", "17.3.26", "17/03/2026", "3/17/26", "17-03-2026"),
        *("2026-03-17T19:30:00Z", "2026-03-17 19:30:00.250+01:00", "3/17/2026 7:30 PM"),
        *("17 March 2026", "March 17th, 2026", "17-Mar-26", "Tue, 17 Mar 2026", "17MAR2026"),
        *("17 de marzo de 2026", "mar. 17/03/2026", "17. März 2026", "mardi 17 mars 2026"),
        # 1 January 2026 is spreadsheet day 46023 and Unix time 1767225600; 17 March is 75 days on.
        *("46098", "46098,8125", "1773705600", " 2026‑03‑17 "),
    ],
)
def test_spellings_of_one_day(text):
    assert parse_date(text) == date(2026, 3, 17)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("1953.??.??", date(1953, 1, 1)),
        ("1953.08.??", date(1953, 8, 1)),
        ("25/12/69", date(1969, 12, 25)),
        ("25/12/68", date(2068, 12, 25)),
        ("04/04/2026", date(2026, 4, 4)),
        ("1er juillet 2026", date(2026, 7, 1)),
        ("1 juin 2026", date(2026, 6, 1)),
        ("mar, 7 abr 2026", date(2026, 4, 7)),
    ],
)
def test_particular_days(text, day):
    assert parse_date(text) == day


def test_an_ambiguous_date_needs_its_order():
    with refused("cells.ambiguous_date", AmbiguousDates, day_first=date(2026, 4, 3)):
        parse_date("03/04/2026")
    assert parse_date("03/04/2026", day_first=True) == date(2026, 4, 3)
    assert parse_date("03/04/2026", day_first=False) == date(2026, 3, 4)


def test_a_stated_order_is_never_swapped():
    with refused("cells.not_month_first"):
        parse_date("17/03/2026", day_first=False)


@pytest.mark.parametrize("text", ["2026-02-30", "31/31/2026", "0226-03-17", "2026-17-03"])
def test_impossible_dates(text):
    with refused("cells.no_such_date"):
        parse_date(text)


@pytest.mark.parametrize("text", ["", "soon", "17 March", "March 2026", "2026", "17/03/202"])
def test_text_that_is_no_whole_date(text):
    with refused("cells.bad_date", text=text):
        parse_date(text)


@pytest.mark.parametrize("text", ["19:30", "19:30:00", "7:30 pm", "19h30", "19.30", "19:30 Uhr"])
def test_times(text):
    assert read_time(text) == 70_200


def test_midnight_beside_a_date_is_no_time():
    assert read_date("2026-03-17 00:00:00").time is None
    assert read_date("2026-03-17 12:05 am").time == 300


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("0123456789-/.:? TMar,٣", max_size=22))
def test_any_text_is_a_date_or_a_refusal(text):
    try:
        assert 1400 <= parse_date(text).year <= 2999
    except LedgerError as error:
        assert error.code in ("cells.bad_date", "cells.no_such_date", "cells.ambiguous_date")
