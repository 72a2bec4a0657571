"""Day, month or year first; dates with no year; which way a table runs."""

from datetime import date

import pytest

from ledger.core.errors import AmbiguousDates, MissingDates
from ledger.core.questions import Answers, Unanswered
from ledger.formats.files import read_results
from ledger.formats.records import ReadOptions
from tests.formats.messages import noted
from tests.stories import refused

SPRING = ["03/04/2026,Ada,Ben,1-0", "10/04/2026,Ben,Cy,0-1", "01/05/2026,Cy,Ada,1-0"]


def read(rows, **options):
    text = "\n".join(["date,white,black,result", *rows, ""])
    return read_results("club.csv", text.encode(), ReadOptions(**options))


def days(reading):
    return [str(day) for day in reading.games.day]


def test_one_row_settles_the_column():
    assert days(read([*SPRING, "17/04/2026,Ada,Cy,1-0"]))[0] == "2026-04-03"
    assert days(read([*SPRING, "04/17/2026,Ada,Cy,1-0"]))[0] == "2026-03-04"


def test_with_no_such_row_the_organiser_is_asked():
    with refused("cells.date_could_be", AmbiguousDates, place="club.csv:2", text="03/04/2026"):
        read(SPRING)


def test_rows_that_contradict_each_other():
    rows = ["17/04/2026,Ada,Ben,1-0", "04/18/2026,Ada,Ben,1-0"]
    with refused(
        "cells.mixed_orders", AmbiguousDates, place="club.csv:2", other_place="club.csv:3"
    ):
        read(rows)
    (problem,) = read([*rows, "24/04/2026,Ada,Ben,1-0"]).problems
    assert problem.place == "club.csv:3"


def test_an_option_that_a_row_contradicts():
    (problem,) = read([*SPRING, "17/04/2026,Ada,Cy,1-0"], day_first=False).problems
    assert problem.message.code == "cells.not_month_first"


def on(*dates):
    return [f"{day},Ada,Ben {number},1-0" for number, day in enumerate(dates, 1)]


@pytest.mark.parametrize("dates", [("26/03/05", "26/03/19"), ("26/03/05",)])
def test_short_dates_that_may_start_with_the_year(dates):
    with refused("cells.or_year_first", Unanswered, day=date(2026, 3, 5)):
        read(on(*dates), remembered={"date order": "day-first"})
    kept = read(on(*dates), answers=Answers(["year-first"])).to_remember
    assert days(read(on("26/03/26", "26/04/02"), remembered=kept)) == ["2026-03-26", "2026-04-02"]
    assert days(read(on("05/03/26", "19/03/26"), remembered=kept)) == ["2026-03-05", "2026-03-19"]
    kept = read(on(*dates), day_first=True).to_remember
    assert days(read(on(*dates), remembered=kept))[0] == "2005-03-26"


@pytest.mark.parametrize("dates", [("260305", "260319"), ("050326", "190326")])
def test_dates_of_six_digits(dates):
    assert days(read(on(*dates))) == ["2026-03-05", "2026-03-19"]


def test_the_answer_holds_for_the_club():
    kept = read(SPRING, day_first=False).to_remember
    assert kept == {"date order": "month-first"}
    other = read(on("05/06/2026"), remembered=kept)
    assert (days(other), other.notes, other.to_remember) == (["2026-05-06"], [], {})


def test_an_answer_against_the_clubs_holds_for_that_file_alone():
    kept = {"date order": "month-first"}
    abroad = read(SPRING, day_first=True, remembered=kept)
    assert noted(abroad) == ["cells.club_stays_month_first"]
    kept |= abroad.to_remember
    assert days(read([*SPRING, *on("08/05/2026")], remembered=kept))[0] == "2026-04-03"
    assert days(read(on("05/06/2026"), remembered=kept)) == ["2026-05-06"]
    kept |= read(SPRING, day_first=False, remembered=kept).to_remember
    assert days(read(SPRING, remembered=kept))[0] == "2026-03-04"


def test_a_row_that_settles_it_outweighs_the_clubs_order():
    later = read([*SPRING, "17/04/2026,Ada,Cy,1-0"], remembered={"date order": "month-first"})
    assert days(later)[0] == "2026-04-03"
    assert (later.notes, later.to_remember) == ([], {})


def test_a_file_in_which_only_fixtures_have_dates():
    reading = read([",Ada,Ben,1-0", "2026-05-07,Ben,Cy,"])
    assert (days(reading), reading.problems) == (["None", "2026-05-07"], [])


def test_dates_that_a_spreadsheet_may_have_swapped():
    rows = on("2026-03-04", "2026-10-04", "17/04/2026")
    with refused("tables.swapped_dates", Unanswered):
        read(rows)
    kept = read(rows, answers=Answers(["swapped"])).to_remember
    later = read([*rows, *on("2026-01-05")], remembered=kept)
    assert days(later) == ["2026-04-03", "2026-04-10", "2026-04-17", "2026-05-01"]
    assert days(read(on("2026-04-03", "2026-04-10", "17/04/2026")))[1] == "2026-04-10"


@pytest.mark.parametrize(
    "dates",
    [("19-Nov", "3 Dec", "Feb 4"), ("19/11", "3/12", "4/2"), ("19.11.", "3.12.", "4.2.")],
)
def test_dates_with_no_year_start_at_the_given_day(dates):
    with refused("tables.no_years", MissingDates, place="club.csv:2"):
        read(on(*dates))
    first = read(on(*dates[:2]), day=date(2025, 11, 1))
    assert (days(first), first.took_year) == (["2025-11-19", "2025-12-03"], True)
    assert days(read(on(*dates), remembered=first.to_remember))[2] == "2026-02-04"


def test_dates_with_no_year_must_fit_into_one():
    with refused("tables.not_one_year"):
        read(on("19-Nov", "3-Dec", "4-Feb"), day=date(2025, 12, 1))
    mixed = read(on("2025-11-19", "3-Dec"), day=date(2025, 11, 1))
    assert [problem.place for problem in mixed.problems] == ["club.csv:3"]


def lines(*dates, **options):
    return list(read(on(*(f"2026-03-{day:02}" for day in dates)), **options).games.line)


def test_a_newest_first_table_is_read_from_the_bottom():
    assert lines(12, 12, 5, 5) == [5, 4, 3, 2]
    assert lines(19, 12, 12, 5) == [5, 4, 3, 2]
    assert lines(4, 26, 19, 12, 5, 5) == [7, 6, 5, 4, 3, 2]


@pytest.mark.parametrize(
    "dates", [(12, 12, 5), (12, 5, 5), (5, 5), (5, 19, 12, 12), (19, 5, 26, 12, 12)]
)
def test_late_rows_turn_no_table_round(dates):
    assert lines(*dates) == list(range(2, 2 + len(dates)))


@pytest.mark.parametrize(
    ("dates", "line", "meant"),
    [
        (("2026-03-05", "2062-03-12", "2026-03-19"), 3, "2026-03-12"),
        (("2025-12-11", "2025-12-18", "2025-01-08"), 4, "2026-01-08"),
        (("2026-03-19", "2016-03-12", "2026-03-05", "2026-02-26"), 3, "2026-03-12"),
    ],
)
def test_a_lone_date_a_year_out_of_order_is_asked_about_once(dates, line, meant):
    with refused("tables.far_date", Unanswered, place=f"club.csv:{line}"):
        read(on(*dates))
    for answer, expected in ((meant, meant), ("as-written", dates[line - 2])):
        kept = read(on(*dates), answers=Answers([answer])).to_remember
        games = read(on(*dates, dates[0]), remembered=kept).games
        assert str(games.day[games.line.index(line)]) == expected


def test_far_dates_that_are_in_order_or_have_none_to_break():
    read(on("2019-03-05", "2026-03-12", "2026-03-19", "2026-03-12"))
    read([*on("2026-03-05"), "2031-03-12,Ada,Cy,", *on("2026-03-19")])
    read(on(*["2026-03-05", "2021-03-05"] * 4))
