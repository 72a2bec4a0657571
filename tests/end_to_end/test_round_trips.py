"""What the ledger writes, read again: by a fresh ledger, by the same one and by FIDE's checker."""

from pathlib import Path

import pytest
from gacrux.trf2json import trf2json

from ledger.core.outcome import System
from tests.conftest import Command
from tests.databases import fresh_database
from tests.end_to_end.paperwork import chart_as_csv, column, number_of, saved
from tests.tournament import held, oracle
from tests.tournament.events import figures

HEADER = "date,time,event,round,white,black,result,status"
UNTIDY = [
    "2026-03-03,19:30,Cup,R16,'=1+1,''=x,1-0,",
    '2026-03-03,19:05,Cup,R16,a|b,"Vale, Dee",+/-,',
    "2026-03-03,,Cup,R16,Player,,half-point bye,",
    "2026-03-10,,Cup,QF,''=x,a|b,1/2-1/2,unrated",
    "2026-03-24,,Cup,QF,Player,'=1+1,0-1,",
    '2026-03-17,,Cup,QF,"Vale, Dee",?,1-0,',
    "2026-03-31,,Cup,F,'=1+1,a|b,1/2-0,",
    "2026-03-31,,Cup,F,a|b,'=1+1,-/-,",
    "2026-04-07,,Cup,,Player,a|b,1-0,",
    ",,Cup,F,''=x,Player,*,",
]
FACTS = ("date", "time", "event", "round", "white", "black", "result", "status", "coloured")


@pytest.fixture
def other():
    with fresh_database() as target:
        yield Command(target)


def games(run):
    rows = [row for row in run.rows("game", "list") if row["status"] != "void"]
    for row in rows:
        row["coloured"] &= row["status"] != "bye"
    return sorted(([row[key] for key in FACTS] for row in rows), key=str)


def import_untidy_event(run):
    run("import", saved("cup.csv", HEADER, *UNTIDY))
    winners = "date,event,winner,loser", "2026-04-14,Cup,a|b,Player", "2026-04-21,Cup,Player,a|b"
    run("import", saved("ladder.csv", *winners))
    run("game", "void", 12, "--yes")


def assert_nothing_new(run, file):
    assert ": added 0 games." in run("import", file).stdout


@pytest.mark.parametrize("file", ["games.csv", "games.xlsx"])
def test_the_game_list(run, other, file):
    import_untidy_event(run)
    run("game", "list", "--output", file)
    other("import", file)
    assert len(games(other)) == 11
    assert games(other) == games(run)
    assert column(other.rows("standings"), "exact") == column(run.rows("standings"), "exact")
    assert_nothing_new(run, file)


@pytest.mark.parametrize("file", ["games.csv", "games.xlsx"])
def test_namesakes_in_the_game_list_stay_two_people(run, other, file):
    rows = "2026-01-05,Jo Li,Al,1-0,11,13", "2026-01-06,Jo Li,Al,=,12,13"
    run("import", saved("a.csv", "date,white,black,result,WhiteFideId,BlackFideId", *rows))
    run("game", "list", "--output", file)
    other("import", file)
    assert [row["white"] for row in other.rows("game", "list")] == ["Jo Li #1", "Jo Li #3"]
    assert_nothing_new(run, file)


def test_a_trf_keeps_rounds_dates_and_times_that_it_has_no_columns_for(run, other):
    import_untidy_event(run)
    run("event", "export", "Cup", "cup.trf")
    other("import", "cup.trf")
    assert games(other) == games(run)
    assert column(other.rows("standings"), "exact") == column(run.rows("standings"), "exact")
    assert_nothing_new(run, "cup.trf")


def test_fides_checker_gets_the_published_values_from_an_export(run):
    run("import", chart_as_csv("open.csv", held.SWISS))
    reader = trf2json()
    reader.parse_file(run("event", "export", "Harbour").stdout, 0)
    checked = oracle.check(reader.get_tournament(1), System.SWISS, ["BH", "SB"])
    published = figures(held.SWISS_2024)
    assert {n: values[1:] for n, (_, values) in checked.items()} == {
        n: [published["BH"][n], published["SB"][n]] for n in range(1, 17)
    }


@pytest.mark.parametrize("report", [["standings"], ["player", "list"]])
@pytest.mark.parametrize("file", ["list.csv", "list.xlsx"])
def test_a_rating_list_as_a_roster(run, other, report, file):
    import_untidy_event(run)
    run(*report, "--output", file)
    other("player", "import", file)
    written = {row["player"]: (row["exact"] or 1500, row["games"]) for row in run.rows(*report)}
    read = {row["player"]: (row["exact"], row["games"]) for row in other.rows("player", "list")}
    assert {"=1+1", "'=x", "a|b", "Player"} <= written.keys()
    assert read == written


@pytest.mark.parametrize("file", ["chart.csv", "chart.xlsx"])
def test_a_wall_chart(run, other, file):
    run("import", chart_as_csv("open.csv", held.SWISS))
    run("event", "crosstable", "Harbour", "--output", file)
    other("import", file, "--date", "2025-05-01")
    rows = other.rows("event", "standings", "#1", "--tiebreaks", "BH,ARO")
    assert {number_of(row["player"]): row["BH"] for row in rows} == figures(held.SWISS_2024)["BH"]
    assert {number_of(row["player"]): row["ARO"] for row in rows} == figures(held.SWISS_BOTH)["ARO"]


@pytest.mark.parametrize("file", ["grid.csv", "grid.xlsx"])
def test_a_grid_with_two_games_in_a_square(run, other, file):
    results = ["Ada,Name,1-0,", "Name,Ada,+/-,", "Ada,Cy,1-0,unrated", "Cy,Ada,=,"]
    results += ["Name,Cy,0-1,", "Cy,Name,*,"]
    saved("rr.csv", "white,black,result,status", *results)
    run("import", "rr.csv", "--date", "2026-03-03", "--event", "Trio")
    run("event", "crosstable", "Trio", "--output", file)
    other("import", file, "--date", "2026-03-03")
    statuses = sorted(row["status"] for row in other.rows("game", "list"))
    assert statuses == ["forfeit", "pending", "played", "played", "played", "unrated"]
    points = column(other.rows("event", "standings", "#1"), "points")
    assert points == {"Ada": 2.5, "Cy": 1.5, "Name": 1}


def test_a_chart_that_cannot_be_read_back_is_refused_by_its_cell(run, other):
    import_untidy_event(run)
    run("event", "crosstable", "Cup", "--output", "chart.csv")
    assert "?w1u" in Path("chart.csv").read_text(encoding="utf-8")
    assert '"?w1u"' in other("import", "chart.csv", "--date", "2026-03-03", exit_code=1).stderr
