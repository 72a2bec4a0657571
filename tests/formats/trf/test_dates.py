"""The many ways in which TRF files write their dates."""

from datetime import date

import pytest

from ledger.core.errors import AmbiguousDates
from ledger.core.questions import Answers, Unanswered
from ledger.formats.records import ReadOptions
from ledger.formats.trf.reader import read_trf
from tests.stories import refused

THREE_ROUNDS = [
    "001    1      Quill, Ada".ljust(89) + "     2 w 1" * 3,
    "001    2      Marsh, Ben".ljust(89) + "     1 b 0" * 3,
]


def read(*header, **options):
    return read_trf("open.trf", "\n".join([*header, *THREE_ROUNDS]), ReadOptions(**options))


def round_dates(*texts):
    return "132".ljust(91) + "".join(text.ljust(10) for text in texts)


@pytest.mark.parametrize(
    ("start", "end", "rounds", "days", "notes"),
    [
        ("2026-03-14", "2026-03-28", ("26/03/14", "26/03/21", "26/03/28"), "03-14 03-21 03-28", 0),
        ("14. 3. 2026", "28.03.2026", ("26.14.03", "26.21.03", "26.28.03"), "03-14 03-21 03-28", 0),
        ("Mar 14, 2026", "", ("14.03.26", "", "28.03.26"), "03-14 03-14 03-28", 0),
        ("", "", ("2026/03/14", "2026/03/21", "2026/03/28"), "03-14 03-21 03-28", 0),
        ("03/04/2026", "05/04/2026", ("26/04/03", "26/04/04", "26/04/05"), "04-03 04-04 04-05", 0),
        ("03/04/2026", "03/06/2026", ("26/03/04", "26/03/05", "26/03/06"), "03-04 03-05 03-06", 0),
        ("26.03.14", "26.03.28", (), "03-14 03-14 03-14", 0),
        ("14.03.26", "28.03.26", (), "03-14 03-14 03-14", 0),
        ("03.04.2026", "05.04.2026", (), "04-03 04-03 04-03", 0),
        ("03/04/2026", "01/05/2026", (), "04-03 04-03 04-03", 0),
        ("03/04/2026", "03/14/2026", (), "03-04 03-04 03-04", 0),
        ("26.03.14", "26.03.15", (), "03-14 03-14 03-14", 0),
        ("2026/03/04", "", ("03/04/26", "03/11/26"), "03-04 03-11 03-11", 0),
        ("2026/03/27", "", ("27/03/26",), "03-27 03-27 03-27", 0),
        ("", "", ("03.04.26", "10.04.26"), "04-03 04-10 04-10", 0),
        ("2026/03/14", "2026/03/28", ("19/01/01", "19/01/02", "19/01/03"), "03-14 03-14 03-14", 1),
        ("2026/03/14", "2026/03/28", ("26/03/14", "26/03/21", "62/03/28"), "03-14 03-21 03-21", 1),
        ("2026/03/14", "2025/03/28", (), "03-14 03-14 03-14", 1),
        ("2026/03/14", "soon", (), "03-14 03-14 03-14", 1),
    ],
)  # fmt: skip
def test_dates(start, end, rounds, days, notes):
    reading = read(f"042 {start}", f"052 {end}", round_dates(*rounds))
    assert [str(day) for day in reading.games.day] == [f"2026-{day}" for day in days.split()]
    assert len(reading.notes) == notes


def test_round_dates_take_the_century_of_the_event():
    reading = read("042 1962/03/14", round_dates("62/03/15"))
    assert reading.games.day[0] == date(1962, 3, 15)


def test_the_organiser_can_say_that_the_month_comes_first():
    reading = read("042 03/04/2026", day_first=False)
    assert (reading.games.event[0].start, reading.notes) == (date(2026, 3, 4), [])


@pytest.mark.parametrize(
    ("header", "code", "day_first"),
    [
        (["042 03/04/2026", "052 05/04/2026"], "trf.start_could_be", date(2026, 4, 3)),
        (["042 14/03/26", "052 14/03/26"], "cells.or_year_first", date(2026, 3, 14)),
        (["132 03/04/2026 10/04/2026"], "trf.round_could_be", date(2026, 4, 3)),
    ],
)
def test_dates_that_nothing_settles_are_asked_about(header, code, day_first):
    with refused(code, AmbiguousDates) as refusal:
        read(*header)
    assert day_first in refusal.value.message.parts()
    assert read(*header, day_first=True).games.day[0] == day_first


def test_the_clubs_order_serves_every_event():
    kept = read("012 Open", "042 03/04/2026", day_first=False).to_remember
    assert kept == {"date order": "month-first"}
    assert read("012 Cup", "042 05/06/2026", remembered=kept).games.day[0] == date(2026, 5, 6)
    assert read("132 03/04/2026 10/04/2026", remembered=kept).games.day[1] == date(2026, 10, 4)


@pytest.mark.parametrize(
    ("answer", "last"), [("round-dates", date(2026, 4, 4)), ("event-dates", date(2026, 3, 21))]
)
def test_a_round_after_the_end_is_asked_about_once(answer, last):
    header = "042 2026/03/14", "052 2026/03/28", round_dates("26/03/14", "26/03/21", "26/04/04")
    with refused("trf.round_outside", Unanswered, round=3, day=date(2026, 4, 4)):
        read(*header)
    kept = read(*header, answers=Answers([answer])).to_remember
    assert read(*header, remembered=kept).games.day[2] == last
