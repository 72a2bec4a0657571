"""The command line's conventions, with no terminal."""

import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ledger import Ledger
from tests import replay
from tests.manual.reference import every_command
from tests.stories import sheet

SAMPLES = Path(__file__).parents[3] / "shared" / "samples" / "tables"
WEEK = ["2025-01-05,Ada,Ben,1-0", "2025-01-12,Ben,Cy,1/2-1/2", "2025-01-19,Dee,Cy,0-1"]


def write(*rows, **options):
    name, contents = sheet(*rows, **options)
    Path(name).write_bytes(contents)
    return name


@pytest.fixture
def club(run):
    assert "Created the ledger" in run("import", write(*WEEK)).stdout
    return run


def test_calc_needs_no_ledger(run):
    text = run("calc", 1500, 1600, "win").stdout
    assert all(figure in text for figure in ("0.3599", "36.0%", "+12.80", "1512.80", "1513"))
    assert "no ledger" in run("standings", exit_code=1).stderr


def test_refusals_and_dry_runs_leave_no_ledger_behind(run, tmp_path):
    run.db = tmp_path / "new" / "club.db"
    run.db.parent.mkdir()
    for arguments in (
        ["import", "missing.csv"],
        ["import", write("2025-01-05,Ada,Ada,1-0", name="bad.csv")],
        ["import", write("Ada,Ben,1-0", header="white,black,result", name="undated.csv")],
        ["game", "add", "Ada", "Ben", "1-0"],
        ["player", "add", "Ada", "--born", "85"],
        ["init", "--rules", "glicko"],
        ["restore", "nowhere"],
        ["undo"],
        ["backup", "copy.db"],
        ["export", "folder"],
        ["period", "publish", "2025-01"],
    ):
        result = run(*arguments, exit_code=1)
        assert result.stderr and not result.stdout
    assert "Created" not in run("import", write(*WEEK), "--dry-run").stdout
    assert list(run.db.parent.iterdir()) == []
    assert not Path("copy.db").exists() and not Path("folder").exists()


def test_wrong_usage_exits_2(run):
    for arguments in (["rate"], ["calc", "x", 1, "win"], ["standings", "--format", "pdf"]):
        assert "Usage" in run(*arguments, exit_code=2).stderr


def test_rewriting_the_past_is_previewed_and_needs_yes(club):
    copy = write("2025-01-05,Ada,Ben,0-1", *WEEK[1:])
    for arguments in (
        ["game", "edit", 1, "--result", "0-1"],
        ["game", "void", 1],
        ["player", "merge", "Dee", "Ada"],
        ["player", "edit", "Ada", "--rating", 1600],
        ["player", "anonymise", "Ada"],
        ["rules", "set", "classic"],
        ["import", copy],
        ["undo"],
    ):
        refused = club(*arguments, exit_code=1)
        assert "--yes" in refused.stderr and "Ada" in refused.stdout
        assert club(*arguments, "--dry-run").stdout == refused.stdout
    assert len(club.rows("log")) == 1
    preview = club("game", "edit", 1, "--result", "0-1", "--dry-run").stdout
    done = club("game", "edit", 1, "--result", "0-1", "--yes", "--reason", "Checked").stdout
    assert preview.startswith("Would change") and done.startswith("Changed")
    assert preview.splitlines()[1:] == done.splitlines()[1:]
    assert "-40.00" in done
    assert club.rows("log")[-1]["reason"] == "Checked"


def test_adding_facts_needs_no_consent_and_dashes_are_not_options(club):
    club("game", "add", "Ada", "Eli", "-/+", "--date", "2025-01-01", "--new")
    club("player", "adjust", "Ada", "-10", "--date", "2025-01-20")
    assert club.rows("game", "list")[0]["status"] == "forfeit"
    assert club.rows("player", "show", "Ada")[0]["exact"] == 1510


def test_impossible_values_are_refused_and_change_nothing(club):
    for arguments in (
        ["game", "edit", 10**30, "--result", "1-0"],
        ["game", "edit", 1],
        ["game", "edit", 1, "--white", "Ben"],
        ["game", "edit", 1, "--result", "bye"],
        ["game", "edit", 1, "--date", "2025-02-30"],
        ["game", "void", 99],
        ["game", "add", "Ada", "ADA", "1-0"],
        ["game", "add", "Ada", "Bem", "1-0"],
        ["game", "add", "Ada", "Ben", "1-0", "--pool", "blitz"],
        ["player", "add", "BYE"],
        ["player", "add", "Eli", "--rating", "nan"],
        ["player", "edit", "Ada", "--games", "-1"],
        ["player", "edit", "Ada", "--spelling", "Ben"],
        ["player", "adjust", "Ada", "inf", "--date", "2025-01-20"],
        ["player", "merge", "Ada", "#1"],
        ["player", "split", "Ada", "--game", 3],
        ["undo", 10**30],
        ["init"],
    ):
        assert club(*arguments, "--yes", exit_code=1).stderr.strip()
    assert len(club.rows("log")) == 1


def test_every_report_has_its_keys_in_every_format(club):
    for command, keys in {
        "standings": "rank player player_id rating exact games k peak provisional last_played",
        "history Ben": "game_id date event round opponent colour score opponent_rating "
        "games_before rating_before k expected delta rating_after",
        "explain Ben": "kind delta detail",
        "game list": "game_id date event round white black result status",
        "period list": "period games revision",
        "period show 2025-01": "rank player rating exact games period_games change k",
        "player list": "player player_id",
        "player show Ben": "peak",
        "log": "entry at action reason",
    }.items():
        arguments, rows = command.split(), club.rows(*command.split())
        assert rows[0].keys() >= set(keys.split())
        table = list(csv.DictReader(io.StringIO(club(*arguments, "--format", "csv").stdout)))
        assert (len(table), table[0].keys()) == (len(rows), rows[0].keys())
        assert "| " in club(*arguments, "--format", "markdown").stdout
        assert max(map(len, club(*arguments).stdout.splitlines())) <= 80


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample files are not here")
def test_a_real_ladder_equals_the_plain_replay(run, ledger):
    run("import", SAMPLES / "club_ladder.csv")
    replay.assert_agrees(ledger, replay.replay(*replay.stored_facts(ledger)))
    assert "added 0 games" in run("import", SAMPLES / "club_ladder.csv").stdout


def test_a_missing_output_folder_is_named(run):
    run("import", write(*WEEK))
    assert "no folder lists" in run("standings", "-o", "lists/may.csv", exit_code=1).stderr


def test_a_letter_that_the_code_page_lacks_becomes_its_plain_one(db, ledger):
    ledger.add_player("Łucja Søndergård")
    command = [sys.executable, "-m", "ledger", "--db", db, "player", "list"]
    shown = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp437"})
    assert "Lucja Sondergård" in shown.decode("cp437")


def test_players_are_listed_in_the_order_of_their_names_as_written(ledger):
    for name in ("Lind, Ada", "Bea Kwan", "Zoë Ames"):
        ledger.add_player(name)
    assert [row["player"] for row in ledger.players()] == ["Bea Kwan", "Lind, Ada", "Zoë Ames"]


def test_a_lone_k_is_compared_with_the_current_rules(run):
    run("import", write(*WEEK))
    rows = run.rows("rules", "compare", "--k", "32")
    assert [row["rules"] for row in rows] == ["K 32", "current rules"]


def test_verify_gives_its_faults_as_rows(run):
    run("game", "add", "Ada", "Ben", "1-0", "--date", "2026-01-05", "--new")
    assert run.rows("verify") == []
    with Ledger(run.db).database.writing() as (connection, _):
        connection.exec_driver_sql("UPDATE game_changes SET white_delta = 1")
        connection.commit()
    assert "white_delta is 1, not 2000" in run("verify", "--format", "json", exit_code=1).stdout


def test_one_rule_set_is_not_called_the_best(run):
    run("game", "add", "Ada", "Ben", "1-0", "--date", "2026-01-05", "--new")
    [row] = run.rows("rules", "compare", "elo")
    assert (row["brier"], row["verdict"]) == (0.25, "nothing to compare with")


def test_an_error_that_ctrl_c_caused_is_no_traceback(run, monkeypatch):
    def interrupted(*_, **__):
        try:
            raise KeyboardInterrupt
        finally:
            raise RuntimeError("while tidying up")

    monkeypatch.setattr(Ledger, "standings", interrupted)
    assert run("standings", exit_code=1).stderr.strip() == "Aborted!"


def test_an_empty_name_is_not_taken_for_this_folder_or_the_default(club):
    before = set(Path().iterdir())
    for arguments in (
        ["site", ""],
        ["export", ""],
        ["backup", ""],
        ["standings", "--output", ""],
        ["standings", "--pool", ""],
        ["--db", "", "standings"],
        ["serve", "--host", "", "--port", "-1"],
    ):
        assert "cannot be empty" in club(*arguments, exit_code=2).stderr
    assert set(Path().iterdir()) == before


@pytest.mark.parametrize("command", ["backup", "export", "site"])
def test_commands_that_write_files_take_every_writers_options(club, command):
    tried = club(command, "out", "--dry-run", "--reason", "Monthly", "--yes")
    assert tried.stdout.startswith("Would") and not Path("out").exists()
    club(command, "out", "--reason", "Monthly", "--yes")
    assert Path("out").exists()


def test_a_dry_run_begins_and_ends_by_saying_so(club):
    lines = club("import", write("2025-02-02,Ada,Cy,1-0"), "--dry-run").output.splitlines()
    assert "would add" in lines[0] and "nothing was changed" in lines[-1]


@pytest.mark.skipif(os.name != "posix", reason="closes a file descriptor in the child")
def test_a_closed_standard_input_is_an_empty_one(db):
    command = [sys.executable, "-m", "ledger", "--db", db, "import", "-"]
    done = subprocess.run(command, preexec_fn=lambda: os.close(0), capture_output=True, text=True)
    assert done.returncode == 1 and "empty" in done.stderr


def test_a_fault_in_many_rows_is_explained_once(run):
    rows = [*WEEK, *[",Ada,Ben,1-0"] * 12, "2025-01-26,Ada,Cy,1-1"]
    lines = run("import", write(*rows), exit_code=1).stderr.splitlines()
    assert lines[0].startswith("results.csv:5: the game has no date")
    assert lines[1].startswith("The same in 11 more rows: results.csv:6, 7, 8,")
    assert lines[2].startswith("results.csv:17: result")
    assert lines[3].startswith("Nothing was imported")


def test_a_mistyped_command_gets_a_suggestion(run):
    assert "Did you mean 'standings'?" in run("stadings", exit_code=2).stderr


def test_help_fits_80_columns_and_shows_no_arbitrary_bound(run):
    for context in every_command():
        text = run(*context.command_path.split()[1:], "--help").stdout
        assert max(map(len, text.splitlines())) <= 80 and "1000000000" not in text
    assert "range" in run("standings", "--limit", 0, exit_code=2).stderr
