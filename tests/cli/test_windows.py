"""What Windows does differently, simulated."""

import mimetypes
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import click
import pytest

import ledger.cli
from ledger import Ledger
from ledger.cli import console, windows
from ledger.store.engines import file_uri
from ledger.web.app import create_app
from tests.stories import games, sheet


@pytest.fixture
def typed(monkeypatch):
    """Runs `ledger` with arguments that no shell has expanded, and gives its exit code."""
    monkeypatch.setattr(windows, "IS_WINDOWS", True)
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    # `main` would change these for the rest of the test run, and then end it.
    monkeypatch.setattr(ledger.cli, "gc", SimpleNamespace(disable=lambda: None))
    monkeypatch.setattr(ledger.cli, "os", SimpleNamespace(_exit=sys.exit))
    monkeypatch.setattr(console, "prepare_streams", lambda: None)
    monkeypatch.setitem(sys.modules, "pygments", sys.modules.get("pygments"))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["ledger", *arguments])
        with pytest.raises(SystemExit) as done:
            ledger.cli.main()
        return done.value.code

    return run


def test_only_files_to_read_are_patterns(typed):
    for day, name in enumerate(["a.csv", "b.csv", "[a].txt", "a.txt"], 1):
        Path(name).write_bytes(sheet(f"2026-01-0{day},Ada Lind,Ben Okoro,1-0")[1])
    assert typed("import", "*.csv", "[a].txt", "--reason", "*") == 0
    assert typed("game", "add", "Ada Lind", "Ben Okoro", "*", "--date", "2026-01-09") == 0
    club = Ledger("ledger.db")
    assert [(game[9], game[-1]) for game in games(club)] == [*zip("1239", "000*", strict=True)]
    assert club.log()[0]["reason"] == "*"
    assert typed("import", "*.pgn") == 1


def test_a_roster_is_one_file_and_a_tilde_is_home(typed, monkeypatch, tmp_path):
    Path("home").mkdir()
    Path("home", "members.csv").write_text("name,rating\nAda Lind,1700\n")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    assert typed("player", "import", "~/m*.csv") == 0
    Path("home", "more.csv").touch()
    assert typed("player", "import", "~/m*.csv") == 2


@pytest.mark.skipif(os.name != "posix", reason="there, the same text is a file's name")
def test_sqlite_is_handed_a_unc_path_as_it_is():
    path = PureWindowsPath(r"\\clubhouse\shared files\100% Åsa #1.db")
    with closing(sqlite3.connect(file_uri(path, "rwc"), uri=True)) as connection:
        connection.execute("CREATE TABLE games (id)")
    assert [file.name for file in Path().iterdir()] == [str(path)]


def test_the_registry_does_not_decide_what_a_script_is(ledger):
    for suffix in (".js", ".css", ".svg"):
        mimetypes.add_type("text/plain", suffix)
    client = create_app(ledger, "secret").test_client()
    kinds = [client.head(f"/static/{n}").mimetype for n in ("forms.js", "style.css", "icon.svg")]
    assert kinds == ["text/javascript", "text/css", "image/svg+xml"]


def test_no_file_that_stays_is_made_in_an_owner_only_folder(run, monkeypatch):
    """Windows gives a folder made with mode 700 an ACL, which its files keep when moved."""
    make_folder, modes = os.mkdir, []

    def noting(path, mode=0o777, **options):
        modes.append(mode)
        make_folder(path, mode, **options)

    run("player", "add", "Ada Lind")
    monkeypatch.setattr(os, "mkdir", noting)
    for command in ("backup", "export", "site"):
        run(command, command)
    assert set(modes) == {0o777}
