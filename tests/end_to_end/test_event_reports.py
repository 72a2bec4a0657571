"""Event standings, crosstables, series and the season, from the command line."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from ledger.core.messages import Message
from ledger.formats.workbook.book import open_workbook
from tests.end_to_end.paperwork import (
    SAMPLES,
    chart_as_csv,
    chart_as_trf,
    column,
    needs_samples,
    number_of,
    sample_rows,
    saved,
)
from tests.tournament import held
from tests.tournament.events import figures

STANDINGS = ("event", "standings", "Harbour")
WRITERS = pytest.mark.parametrize("write", [chart_as_trf, chart_as_csv])
RESULTS = "date,event,white,black,result"


def assert_published(run, table, *options):
    expected = figures(table)
    rows = run.rows(*STANDINGS, "--tiebreaks", ",".join(expected), *options)
    for code, values in expected.items():
        found = {number_of(row["player"]): row[code] for row in rows}
        assert found == {n: value and float(value) for n, value in values.items()}, code


def order(rows):
    return [number_of(row["player"]) for row in rows]


@WRITERS
def test_helds_swiss_in_both_editions(run, write):
    run("import", write("open", held.SWISS))
    for edition, table in (("2024", held.SWISS_2024), ("2026", held.SWISS_2026)):
        assert_published(run, table, "--edition", edition)
        assert_published(run, held.SWISS_BOTH, "--edition", edition)


@WRITERS
def test_helds_round_robin_in_both_editions(run, write):
    run("import", write("open", held.ROUND_ROBIN))
    for edition in ("2024", "2026"):
        assert_published(run, held.ROUND_ROBIN_BOTH, "--edition", edition)
    rows = run.rows(*STANDINGS, "--tiebreaks", "DE")
    assert (order(rows), [row["rank"] for row in rows]) == ([1, 2, 3, 6, 5, 4], [1, 2, 2, 4, 5, 6])
    assert (
        Message("reports.inferred_system", system=Message("ties.round_robin"))
        in run(*STANDINGS).stdout
    )
    assert "DE, WIN, SB, KS" in run(*STANDINGS).stdout


@pytest.mark.parametrize(("start", "middle"), [("2026-02-28", [11, 8]), ("2026-03-01", [8, 11])])
def test_the_start_date_chooses_the_edition(run, start, middle):
    run("import", chart_as_csv("open", held.SWISS, start))
    assert order(run.rows(*STANDINGS)) == [2, 3, 4, 1, 16, 6, *middle, 5, 15, 12, 14, 7, 13, 9, 10]


@needs_samples
@pytest.mark.parametrize("name", ["club_cup_rules2024", "club_open_rules2026"])
@pytest.mark.parametrize("as_csv", [False, True])
def test_values_that_a_club_published(run, name, as_csv):
    published = {int(row.pop("start_no")): row for row in sample_rows(f"answers/{name}.csv")}
    run("import", SAMPLES / "answers" / f"{name}.trf")
    numbers = column(run.rows("event", "standings", "#1"), "start_no")
    if as_csv:
        run("game", "list", "--output", "games.csv")
        run("pool", "add", "copy")
        run("import", "games.csv", "--pool", "copy")
    codes = ",".join(list(published[1])[1:])
    rows = run.rows("event", "standings", "#2" if as_csv else "#1", "--tiebreaks", codes)
    assert len(rows) == len(published)
    for row in rows:
        for key, text in published[numbers[row["player"]]].items():
            assert int(10 * row[key] + 0.5) == 10 * Fraction(text)  # printed to one decimal


def test_a_line_of_the_standings_and_an_earlier_round(run):
    run("import", chart_as_trf("open", "1 1600 2w1 3b= \n2 1600 1b0 U\n3 1620 H 1w="))
    keys = ("rank", "start_no", "points", "wins", "draws", "losses", "performance", "change")
    # 75% against a mean of 1610 is 193 above it. The win gains 20, and the draw is between equals.
    assert [run.rows(*STANDINGS)[0][key] for key in keys] == [1, 1, 1.5, 1, 1, 0, 1803, 20]
    assert "1/1/0" in run(*STANDINGS).stdout
    early = run.rows(*STANDINGS, "--after-round", 1)
    assert column(early, "points", by="start_no") == {1: 1, 3: 0.5, 2: 0}


def test_an_unrated_entrant_needs_a_stand_in(run):
    run("player", "add", "Entrant C", "--rating", 2000)
    run("import", chart_as_trf("open", "1 1600 2w1 3b=\n2 1500 1b0 U\n3 0 U 1w="))
    without = run(*STANDINGS, "--tiebreaks", "ARO,WIN", "--format", "json")
    assert "ARO" not in json.loads(without.stdout)[0]
    assert "--unrated-as" in without.stderr
    rows = run.rows(*STANDINGS, "--tiebreaks", "ARO", "--unrated-as", 1400)
    assert column(rows, "ARO", by="start_no") == {1: 1450, 2: 1600, 3: 1600}


@WRITERS
@pytest.mark.parametrize("day", ["2025-04-30", "2025-05-01"])
def test_a_file_without_ratings_is_ranked_on_the_ledgers_at_its_start(run, write, day):
    run("game", "add", "Entrant A", "Zoe", "1-0", "--date", day, "--new")
    run("import", write("open", "1 0 2w0 2b0\n2 0 1b1 1w1"))
    rows = run.rows(*STANDINGS, "--tiebreaks", "RTNG")
    assert column(rows, "RTNG") == {"Entrant A": 1520, "Entrant B": 1500}


def test_an_edit_is_stored(run):
    run("import", chart_as_trf("open", "1 1600 2w1 3b=\n2 1500 1b0 U\n3 1400 U 1w="))
    run("event", "edit", "Harbour", "--bye", "½", "--tiebreaks", "WON,TPN", "--system", "swiss")
    done = run("event", "edit", "Harbour", "--scoring", "3-1-0")
    assert Message("ties.scoring", win=3, draw=1, loss=0, bye=1) in done.stdout
    rows = run.rows(*STANDINGS)
    assert [(row["points"], row["WON"], row["TPN"]) for row in rows] == [
        (4, 1, 1),
        (2, 0, 3),
        (1, 0, 2),
    ]
    assert Message("ties.scoring", win=3, draw=1, loss=0, bye=1) in run(*STANDINGS).stdout


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--tiebreaks", "XY"], "XY"),
        (["--scoring", "1,2,3"], "a win, a draw and a loss"),
        (["--start", "2025-05-02"], "a game on 2025-05-01"),
        (["--end", "2025-04-30"], "before it starts"),
    ],
)
def test_a_senseless_edit_is_refused(run, options, cause):
    run("import", chart_as_trf("open", "1 1600 2w1\n2 1500 1b0"))
    assert cause in run("event", "edit", "Harbour", *options, exit_code=1).stderr


def test_why_shows_the_working_and_what_decided(run):
    run("import", chart_as_trf("open", held.SWISS))
    run("player", "add", "Zoe")
    rows = [row for row in run.rows(*STANDINGS, "--why", "Entrant K") if row["tiebreak"] == "BH/C1"]
    assert [(row["amount"], row["counted"]) for row in rows] == [
        *((score, True) for score in (3.5, 3.5, 2.5, 2.5)),
        (1.5, False),
    ]
    assert (
        Message("ties.decided_by", place=7, tiebreak="SB")
        in run(*STANDINGS, "--why", "Entrant K").stdout
    )
    assert "Zoe" in run(*STANDINGS, "--why", "Zoe", exit_code=1).stderr


@pytest.mark.parametrize(
    ("chart", "cells"),
    [
        (held.SWISS, ["1b0", "10w0", "-½", "11b-", "-1"]),
        (held.ROUND_ROBIN, ["0", "0", "0", "½", "+", "*"]),
    ],
    ids=["wall chart", "grid"],
)
def test_a_crosstable_in_every_format(run, chart, cells):
    run("import", chart_as_trf("open", chart))
    command = "event", "crosstable", "Harbour", "--by-start-no"
    at = 8 if chart is held.SWISS else 5
    assert list(run.rows(*command)[at].values())[3:-3] == cells
    run(*command, "--output", "chart.xlsx")
    (sheet,) = open_workbook("chart.xlsx", Path("chart.xlsx").read_bytes(), None).sheets
    assert sheet.head[at + 1][3:-3] == cells
    for format_ in ("table", "csv", "markdown", "html"):
        run(*command, "--format", format_, "--output", "chart")
        text = Path("chart").read_text(encoding="utf-8").replace("\\", "")
        assert all(cell in text for cell in cells), format_


def test_prize_categories(run):
    run("import", chart_as_trf("open", held.SWISS))
    rows = run.rows(*STANDINGS, "--under", 1600)
    assert (order(rows), [row["rank"] for row in rows]) == ([16, 15, 14], [1, 2, 3])
    # Number 14 rose from 1550 past 1600 in the event itself.
    assert order(run.rows(*STANDINGS, "--under", 1600, "--list", "2025-05")) == [16, 15]
    for name, born in (("Entrant J", 2010), ("Entrant E", 2012), ("Entrant A", 2009)):
        run("player", "edit", name, "--born", born)
    assert order(run.rows(*STANDINGS, "--born-since", 2010)) == [5, 10]


def test_a_series(run):
    games = ["2026-01-06,One,Ada,Ben,1-0", "2026-01-06,One,Ada,Cy,1-0", "2026-01-06,One,Ben,Cy,1-0"]
    games += ["2026-02-03,Two,Ben,Cy,=", "2026-03-03,Three,Cy,Ada,1-0"]
    run("import", saved("a.csv", RESULTS, *games))

    def totals(*options):
        return column(run.rows("series", "One", "Two", "Three", *options), "points")

    assert totals() == {"Ada": 2, "Ben": 1.5, "Cy": 1.5}
    assert totals("--place-points", "10,6,3") == {"Ada": 16, "Ben": 14, "Cy": 21}
    assert totals("--place-points", "10,6,3", "--best", 2) == {"Ada": 16, "Ben": 14, "Cy": 18}
    assert "1e400" in run("series", "One", "--place-points", "1e400", exit_code=1).stderr
    assert Message("reports.series_repeats") in run("series", "One", "#1", exit_code=1).stderr


def test_the_season(run):
    roster = "name,rating,games", "Ada,1500,50", "Ben,1500,0", "Cy,1900,50", "Dee,1500,50"
    run("init", "--rules", "classic")
    run("player", "import", saved("members.csv", *roster))
    games = ["2026-01-06,,Ada,Cy,1-0", "2026-01-13,,Ben,Dee,1-0", "2026-01-20,,Ada,Dee,1-0"]
    games += ["2026-01-27,,Ada,Ben,=", "2026-02-03,,Dee,Ada,1-0"]
    run("import", saved("a.csv", RESULTS, *games))
    rows = run.rows("season", "--to", "2026-01-31", "--min-games", 2, "--limit", 1)
    # With K 30: Ada gains 29 and 12 and loses 1; Ben gains 15 and 1.
    assert [(row["category"], row["player"], row["value"]) for row in rows] == [
        ("most improved", "Ada", 40),
        ("most improved, provisional", "Ben", 16),
        ("most active", "Ada", 3),
        ("biggest upset", "Ada", 400),
        ("longest winning streak", "Ada", 2),
        ("longest unbeaten streak", "Ada", 3),
    ]
    fewer = run.rows("season", "--to", "2026-01-31", "--min-games", 3)
    assert "most improved, provisional" not in {row["category"] for row in fewer}
