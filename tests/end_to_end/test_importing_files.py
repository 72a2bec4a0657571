"""Whatever an organiser keeps, given to `ledger import` and `ledger player import`."""

from collections import Counter
from pathlib import Path

import pytest

from tests.end_to_end.paperwork import (
    SAMPLES,
    chart_as_trf,
    column,
    needs_samples,
    sample_rows,
    saved,
)
from tests.formats.roster import test_fide_list as fide
from tests.formats.test_files import SAVED
from tests.formats.trf.test_reader import player
from tests.tournament import held

# The large football file has a test of its own, with the comparison of rules.
INDEX = {
    row["file"]: int(row["played_games"])
    for row in sample_rows("INDEX.tsv", delimiter="\t")
    if row["played_games"] and "football" not in row["file"]
}
UNDATED = ("club_blitz_undated", "league_no_header", "swissperfect_crosstable", "table_tennis")
FLAWED = ("ladder_winner_named", "dortmund_latin1")


def statuses(run):
    return Counter(row["status"] for row in run.rows("game", "list"))


@pytest.mark.parametrize("name", INDEX)
def test_a_sample_gives_its_games_once(run, name):
    stem = Path(name).name
    options = ["--date", "2025-01-01"] * stem.startswith(UNDATED)
    options += ["--skip-bad-rows"] * stem.startswith(FLAWED)
    run("import", SAMPLES / name, *options)
    found = statuses(run)
    no_shows = 1 if stem == "lichess_export.pgn" else 0  # which the index counts as played
    assert found["played"] == INDEX[name] - no_shows
    assert "added 0 games." in run("import", SAMPLES / name, *options).stdout


@needs_samples
def test_the_rounds_of_one_event_in_separate_files(run):
    for name in ("vega_round2.pgn", "vega_round1.pgn"):
        run("import", SAMPLES / "pgn" / name, "--yes")
    assert len(run.rows("event", "list")) == 1
    assert statuses(run)["played"] == 16 + 17


@needs_samples
def test_events_with_national_ids_share_a_ledger(run):
    names = ["trf/irish_junior_2011.tab", "trf/bunratty_masters_2011.tab"]
    run("import", *(SAMPLES / name for name in names))
    assert statuses(run)["played"] == sum(INDEX[name] for name in names)
    assert len(run.rows("player", "list")) == 34 + 34


@pytest.mark.parametrize("way", SAVED)
def test_a_season_saved_in_any_way_gives_the_same_standings(run, way):
    Path("season").write_bytes(SAVED[way])
    run("import", "season")
    # Worked out separately from the formula, with K 40.
    assert [(row["player"], row["exact"]) for row in run.rows("standings")] == [
        ("José Núñez", 1538.85),
        ("Marsh, Ben", 1518.85),
        ("Ada Quill", 1501.02),
        ("Zoë Brandt", 1441.28),
    ]


def test_standard_input(run):
    run("import", "-", input="date;white;black;result\n2026-03-17;Ada;Ben;1:0\n")
    run("player", "import", "-", input="name,rating\nCy,1720\n")
    assert column(run.rows("player", "list"), "rating") == {"Ada": 1520, "Ben": 1480, "Cy": 1720}


def test_named_columns_are_remembered_for_their_header(run):
    header = "quando,uno,due,esito,arbitro"
    saved("march.csv", header, "2026-03-17,Ada,Ben,1-0,Cy")
    assert "--columns" in run("import", "march.csv", exit_code=1).stderr
    run("import", "march.csv", "--columns", "date=quando,white=due,black=uno,result=4")
    later = run("import", saved("april.csv", header, "2026-04-14,Dee,Cy,0-1,Ada"))
    assert later.stderr == ""
    assert column(run.rows("game", "list"), "black", by="white") == {"Ben": "Ada", "Cy": "Dee"}


def test_the_order_of_dates_is_remembered_for_the_club(run):
    rows = ["date,white,black,result", "03/04/2026,Ada,Ben,1-0", "05/04/2026,Ben,Cy,0-1"]
    refusal = run("import", saved("club.csv", *rows), exit_code=1).stderr
    assert "--day-first" in refusal
    assert "--month-first" in refusal
    run("import", "club.csv", "--month-first")
    run("import", saved("other.csv", rows[0], "06/07/2026,Cy,Ada,1-0"))
    days = [row["date"] for row in run.rows("game", "list")]
    assert days == ["2026-03-04", "2026-05-04", "2026-06-07"]


def test_a_date_gives_its_year_to_dates_that_have_none(run):
    saved("club.csv", "date,winner,loser", "18 Dec,Ada,Ben", "8 Jan,Ben,Cy")
    assert "not used" not in run("import", "club.csv", "--date", "2025-12-01").stderr
    assert [row["date"] for row in run.rows("game", "list")] == ["2025-12-18", "2026-01-08"]


def test_a_rosters_encoding_serves_the_results_too(run):
    Path("members.csv").write_bytes("name,rating\nŁucja Żak,1600\n".encode("cp1250"))
    Path("night.csv").write_bytes("date,winner,loser\n2026-03-05,Łucja Żak,Ben\n".encode("cp1250"))
    assert "cp1252" in run("player", "import", "members.csv", exit_code=1).stderr
    run("player", "import", "members.csv", "--encoding", "cp1250")
    run("import", "night.csv")
    assert column(run.rows("player", "list"), "games") == {"Łucja Żak": 1, "Ben": 1}


def test_bad_rows_stop_the_import_unless_they_are_skipped(run):
    saved("a.csv", "date,white,black,result", "2026-03-17,Ada,Ben,1-0", "2026-03-17,Cy,Dee,1-1")
    assert "a.csv:3" in run("import", "a.csv", exit_code=1).stderr
    run("game", "list", exit_code=1)
    assert "a.csv:3" in run("import", "a.csv", "--skip-bad-rows").stderr
    assert statuses(run) == {"played": 1}


def test_a_pdf_gets_one_sentence(run):
    Path("results.pdf").write_bytes(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj\n")
    (sentence,) = run("import", "results.pdf", exit_code=1).stderr.splitlines()
    assert "PDF" in sentence


def test_a_later_export_updates_a_running_event(run):
    run("import", chart_as_trf("a.trf", "1 1900 2w1 3b*\n2 1800 1b0 U\n3 1700 U 1w*"))
    assert statuses(run) == {"played": 1, "pending": 1, "bye": 2}
    finished = "1 1900 2w1 3b= U\n2 1800 1b0 U 3w1\n3 1700 U 1w= 2b0"
    run("import", chart_as_trf("b.trf", finished))
    assert statuses(run) == {"played": 3, "bye": 3}
    points = column(run.rows("event", "standings", "Harbour"), "points", by="start_no")
    assert points == {1: 2.5, 2: 2, 3: 1.5}


def test_two_events_of_one_name_day_and_field_stay_apart(run):
    run("import", chart_as_trf("a.trf", held.SWISS))
    run("import", chart_as_trf("b.trf", held.ROUND_ROBIN), "--allow-repeats")
    assert [len(run.rows("event", "standings", event)) for event in ("#1", "#2")] == [16, 6]


def test_an_id_under_another_name_is_reported_and_not_merged(run):
    run("player", "add", "Zoe Brandt", "--fide-id", "4101")
    done = run("import", chart_as_trf("a.trf", "1 1900 2w1\n2 1800 1b0", ids=["4101", "4102"]))
    assert "4101" in done.output
    assert {row["player"] for row in run.rows("player", "list")} == {
        "Zoe Brandt",
        "Entrant A",
        "Entrant B",
    }


def test_a_roster(run):
    saved("members.csv", "Nombre;Elo;Partidas;Born", "Ada Quill;1850,5;45;1980", "Ben Marsh;;;2011")
    run("player", "import", "members.csv")
    rows = run.rows("player", "list")
    assert (rows[0]["exact"], rows[0]["games"]) == (1850.5, 45)
    assert column(rows, "born") == {"Ada Quill": 1980, "Ben Marsh": 2011}


def test_a_fide_list_gives_only_the_players_asked_for(run):
    Path("list.zip").write_bytes(fide.zipped(fide.LIST))
    assert "--federation" in run("player", "import", "list.zip", exit_code=1).stderr
    run("player", "add", "Ada Quill")
    run("player", "import", "list.zip")
    assert column(run.rows("player", "list"), "rating") == {"Ada Quill": 2105}
    run("player", "import", "list.zip", "--fide-id", "902")
    assert column(run.rows("player", "list"), "rating") == {"Ada Quill": 2105, "Marsh, Ben": 1840}
    run("pool", "add", "rapid")
    run("player", "import", "list.zip", "--federation", "nor", "--pool", "rapid")
    assert column(run.rows("player", "list", "--pool", "rapid"), "rating")["Ada Quill"] == 2010


def test_a_files_new_players_can_be_guests(run):
    Path("club.csv").write_text("date,white,black,result\n2026-03-01,Ada Lind,Ben Okoro,1/2\n")
    Path("open.csv").write_text("date,white,black,result\n2026-03-08,Ada Lind,Cy Varga,1-0\n")
    run("import", "club.csv")
    run("import", "open.csv", "--guests")
    listed = {row["player"]: row["exact"] for row in run.rows("standings")}
    assert listed == {"Ada Lind": 1520, "Ben Okoro": 1500}
    run("undo", "--yes")
    assert len(run.rows("player", "list")) == 2


def test_an_older_export_does_not_bring_back_old_start_numbers(run):
    def export(name, *players):
        return saved(name, "012 Harbour Open", "042 2025/05/01", *players)

    early = export(
        "a.trf", player(1, "Ada Lind", "1.0", "2 w 1"), player(2, "Ben Okoro", "0.0", "1 b 0")
    )
    late = export(
        "b.trf",
        player(1, "Cy Varga", "1.0", "0000 - Z", "2 w 1"),
        player(2, "Ada Lind", "1.0", "3 w 1", "1 b 0"),
        player(3, "Ben Okoro", "1.0", "2 b 0", "0000 - U"),
    )
    for file in (early, late, early):
        run("import", file)
    numbers = column(run.rows("event", "standings", "Harbour"), "start_no")
    assert numbers == {"Cy Varga": 1, "Ada Lind": 2, "Ben Okoro": 3}


def test_an_older_export_does_not_bring_back_an_old_penalty(run):
    def export(name, penalty, ada, ben):
        players = player(1, "Ada Lind", "", *ada), player(2, "Ben Okoro", "", *ben)
        return saved(
            name, "012 Open", "042 2025/05/01", *players, f"299          {penalty}  000    1"
        )

    early = export("a.trf", "-1.0", ["2 w 1"], ["1 b 0"])
    late = export("b.trf", "-1.5", ["2 w 1", "2 b 1"], ["1 b 0", "1 w 0"])
    appealed = export("c.trf", "-0.5", ["2 w 1", "2 b 1"], ["1 b 0", "1 w 0"])
    for file, points in ((early, 0), (late, 0.5), (early, 0.5), (appealed, 1.5)):
        run("import", file)
        assert column(run.rows("event", "standings", "Open"), "points")["Ada Lind"] == points


def test_a_year_of_birth_in_a_later_file_asks_before_it_changes_past_games(run):
    run("init", "--rules", "fide")
    for name in ("Ada Lind", "Ben Okoro"):
        run("player", "add", name, "--rating", 1800)
    run("game", "add", "Ada Lind", "Ben Okoro", "1-0", "--date", "2025-01-05")
    junior = player(1, "Ada Lind", "0.5", "2 w =", born="2012/03/04")
    june = saved(
        "june.trf", "012 Cup", "042 2025/06/01", junior, player(2, "Ben Okoro", "0.5", "1 b =")
    )
    assert "K of 1 earlier game" in run("import", june, exit_code=1).output
    run("import", june, "--yes")
    assert run.rows("history", "Ada Lind")[0]["delta"] == 20
