"""Day first or month first, settled for a whole file."""

import pytest

from ledger.errors import AmbiguousDates
from ledger.importers.files import read_results
from ledger.importers.records import ReadOptions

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
    with pytest.raises(AmbiguousDates, match=r"club\.csv:2: .*--day-first or --month-first"):
        read(SPRING)


def test_rows_that_contradict_each_other():
    rows = ["17/04/2026,Ada,Ben,1-0", "04/18/2026,Ada,Ben,1-0"]
    with pytest.raises(AmbiguousDates, match=r"club\.csv:2: .* club\.csv:3"):
        read(rows)
    (problem,) = read([*rows, "24/04/2026,Ada,Ben,1-0"]).problems
    assert problem.place == "club.csv:3"


def test_an_option_that_a_row_contradicts():
    (problem,) = read([*SPRING, "17/04/2026,Ada,Cy,1-0"], day_first=False).problems
    assert "read month first" in problem.message


def test_short_dates_that_may_start_with_the_year():
    with pytest.raises(AmbiguousDates, match="2026-03-05, with the year first"):
        read(["26/03/05,Ada,Ben,1-0", "26/03/19,Ada,Ben,1-0"])
    assert days(read(["05/03/26,Ada,Ben,1-0", "19/03/26,Ada,Ben,1-0"]))[1] == "2026-03-19"


def test_the_answer_is_remembered_for_later_copies_only():
    kept = read(SPRING, day_first=False).to_remember
    assert "ada" not in str(kept).casefold()
    later = read(["05/06/2026,Di,Ada,1-0", SPRING[2], "03/04/2026,Ada,Ben,0-1"], remembered=kept)
    assert days(later) == ["2026-05-06", "2026-01-05", "2026-03-04"]
    assert "--month-first" in later.notes[0]
    with pytest.raises(AmbiguousDates):
        read(["03/04/2026,Di,Ed,1-0"], remembered=kept)


def test_a_later_answer_replaces_the_earlier_for_a_grown_file():
    season = [f"03/04/2026,Ada,Ben {number},1-0" for number in range(200)]
    kept = read(season[:30], day_first=False).to_remember
    kept |= read(season, day_first=True, remembered=kept).to_remember
    assert days(read(season, remembered=kept))[0] == "2026-04-03"


def test_a_row_that_settles_it_outweighs_the_remembered_answer():
    kept = read(SPRING, day_first=False).to_remember
    later = read([*SPRING, "17/04/2026,Ada,Cy,1-0"], remembered=kept)
    assert days(later)[0] == "2026-04-03"
    assert "earlier copy was read month first" in later.notes[0]


def test_a_file_in_which_only_fixtures_have_dates():
    reading = read([",Ada,Ben,1-0", "2026-05-07,Ben,Cy,"])
    assert (days(reading), reading.problems) == (["None", "2026-05-07"], [])


def test_dates_that_a_spreadsheet_may_have_swapped():
    rows = ["2026-03-04,Ada,Ben,1-0", "2026-10-04,Ada,Ben,1-0", "17/04/2026,Ada,Ben,1-0"]
    assert "swapped day and month" in read(rows).notes[0]
