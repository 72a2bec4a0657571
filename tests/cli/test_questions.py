"""What is asked in a terminal."""

from pathlib import Path

import pytest

from tests.stories import games, sheet

WEEK = ["2025-01-05,John Smith,Ben,1-0", "2025-01-12,Ben,Cy,1-0", "2025-01-19,Dee,Cy,0-1"]


@pytest.fixture(autouse=True)
def _terminal(monkeypatch, ledger):
    ledger.import_games(sheet(*WEEK))
    monkeypatch.setattr("ledger.cli.console.is_interactive", lambda: True)


def write(*rows, **options):
    Path("new.csv").write_bytes(sheet(*rows, **options)[1])
    return "new.csv"


def test_only_yes_rewrites_the_past(run, ledger):
    for answer in ("n\n", "\n", ""):
        assert "+18.85" in run("game", "void", 1, input=answer, exit_code=1).stdout
    assert len(ledger.log()) == 1
    assert "entry 2" in run("game", "void", 1, input="y\n").stdout


@pytest.mark.parametrize(("answer", "name"), [("y\n", "John Smith"), ("n\n", "Jon Smith")])
def test_a_close_name_is_asked_about_once(run, ledger, answer, name):
    assert "same person" in run("import", write("2025-02-02,Jon Smith,Cy,1-0"), input=answer).output
    assert "same person" not in run("import", write("2025-02-09,Jon Smith,Cy,1-0")).output
    assert [row["white"] for row in ledger.games()][3:] == [name, name]


def test_a_typed_player_or_a_roster_is_asked_about_too(run, ledger):
    run("player", "add", "Jon Smith", "--born", 1990, input="y\n")
    run("player", "import", write("John Smyth,123", header="name,fide id"), input="y\n")
    assert len(ledger.players()) == 4
    assert [(row["born"], row["fide_id"]) for row in ledger.player("John Smith")] == [(1990, "123")]


@pytest.mark.parametrize(("answer", "count"), [("1\n", 5), ("2\n", 6), ("new\n", 6)])
def test_possible_rematches(run, ledger, answer, count):
    run("import", write(WEEK[2], "2025-02-02,Ben,Dee,1-0", "2025-02-09,Ben,Cy,1-0"), input=answer)
    assert len(ledger.games()) == count


@pytest.mark.parametrize(
    ("typed", "told"), [("y\n", "Dee beat Ben"), ("n\ndate\nloser\nWinner\n", "Ben beat Dee")]
)
def test_columns_in_doubt_are_shown_and_asked_about_once(run, ledger, typed, told):
    asked = run("import", write("2025-02-02,Dee,Ben", header="pvm,eka,toka"), input=typed).output
    assert "2025-02-02 | Dee | Ben" in asked
    assert f"new.csv:2 reads: {told} on 2025-02-02" in asked
    run("import", write("2025-02-09,Cy,Ben", header="pvm,eka,toka"))
    assert len(ledger.games()) == 5


def test_columns_can_be_left_unanswered(run):
    file = write("2025-02-02,Dee,Ben", header="pvm,eka,toka")
    assert "--columns" in run("import", file, input="n\n\n\n\n", exit_code=1).stderr


def test_a_rosters_columns_are_asked_about(run, ledger):
    run("player", "import", write("Eli Voss,1610", header="nimi,luku"), input="name\nrating\n\n")
    assert [row["rating"] for row in ledger.player("Eli Voss")] == [1610]


def test_a_missing_date_and_a_namesake(run, ledger):
    ledger.add_player("Ben", namesake=True)
    run("import", write("Ben,Cy,1-0", header="white,black,result"), input="2025-03-01\n5\n")
    assert (games(ledger)[-1], ledger.games()[-1]["white_id"]) == ("2025-03-01,Ben,Cy,1-0", 5)


def test_a_remembered_namesake_comes_with_the_way_to_name_the_other(run, ledger):
    ledger.add_player("Ben", namesake=True)
    asked = run("import", write("2025-03-01,Ben,Cy,1-0"), input="2\n").output
    assert "#2 Ben, last game 2025-01-12\n  #5 Ben\n" in asked
    assert "later files too" in asked
    assert '"Ben #5"' in run("import", write("2025-03-08,Ben,Cy,1-0")).output
    run("import", write("2025-03-15,Ben #5,Cy,1-0"))
    assert [row["white_id"] for row in ledger.games()][3:] == [2, 2, 5]
