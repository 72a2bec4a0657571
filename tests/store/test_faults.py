"""Faults of the disk, the network and the pipe: one clear sentence, and nothing lost."""

import gc
import os
import re
import socket
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from ledger import Ledger, LedgerError
from ledger.core.messages import Message
from tests.databases import SERVER
from tests.store.processes import Process, needs_fork
from tests.stories import refused, sheet

pytestmark = needs_fork
MANY = sheet(*(f"2026-01-05,Team {n % 50},Team {n % 101 + 50},1-0" for n in range(5000)))


def one_sentence(process):
    code, output = process.finish()
    assert (code, output.count("\n")) == (1, 1), output
    return output


def says(process, *codes):
    """Whether the one sentence is that of any of these codes, about the process's ledger."""
    output = one_sentence(process)
    return any(Message(code, name="") in output for code in codes)


def disk_holds(size):
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_a_full_disk_loses_nothing(tmp_path):
    Ledger("club.db").import_games(sheet("2025-01-05,Ada,Ben,1-0"))
    Path("many.csv").write_bytes(MANY[1])
    before = Path("club.db").read_bytes()
    process = Process("club.db", "import", "many.csv", prepare=disk_holds(len(before) + 8192))
    assert says(process, "store.disk_full", "store.disk_fault")
    assert Ledger("club.db").verify() == []
    assert Path("club.db").read_bytes() == before


@pytest.mark.parametrize("command", [("backup", "out.db"), ("game", "list", "-o", "out.csv")])
def test_a_full_disk_leaves_an_earlier_output_as_it_was(tmp_path, command):
    Ledger("club.db").import_games(MANY)
    Path(command[-1]).write_text("earlier")
    one_sentence(Process("club.db", *command, "--yes", prepare=disk_holds(50_000)))
    assert Path(command[-1]).read_text() == "earlier"
    assert len(list(tmp_path.iterdir())) == 2


def test_a_full_disk_leaves_no_half_made_ledger(tmp_path):
    Path("many.csv").write_bytes(MANY[1])
    assert says(
        Process("new.db", "import", "many.csv", prepare=disk_holds(50_000)),
        "store.disk_full",
        "store.disk_fault",
    )
    assert [each.name for each in tmp_path.iterdir()] == ["many.csv"]


def test_a_read_only_ledger_can_be_read_but_not_changed(run):
    def give_up_root():
        if os.geteuid() == 0:
            os.setuid(65534)

    with tempfile.TemporaryDirectory() as folder:
        run.db = path = Path(folder, "club.db")
        run("player", "add", "Ada")  # also loads the code, which the other user may not read
        run("standings")
        Path(folder).chmod(0o755)
        path.chmod(0o444)
        assert says(Process(path, "player", "add", "Ben", prepare=give_up_root), "store.read_only")
        code, output = Process(path, "standings", prepare=give_up_root).finish()
    assert (code, "Ada" in output) == (0, True)


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[: len(data) // 2], lambda data: data[:4096] + b"?" * (len(data) - 4096)],
)
@pytest.mark.parametrize("command", [("standings",), ("verify",), ("player", "add", "Zoe")])
def test_a_damaged_file_is_named_and_left_alone(damage, command):
    Ledger("club.db").import_games(MANY)
    Path("club.db").write_bytes(damaged := damage(Path("club.db").read_bytes()))
    assert Message("store.damaged", name="club.db") in one_sentence(Process("club.db", *command))
    assert Path("club.db").read_bytes() == damaged


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://ada:s3cret@127.0.0.1:{port}/club",
        "postgres://ada@127.0.0.1:{port}/club?password=s3cret",
        "postgresql://ada:s3cret@127.0.0.1:{port}/club?no_such_setting=1",
        "postgresql://ada:very@s3cret@127.0.0.1:{port}/club",
        "postgresql://ada:s3cret/club",
        "postgresql:/ada:s3cret@127.0.0.1:{port}/club",
        "mysql://ada:s3cret@127.0.0.1:{port}/club",
        "host=127.0.0.1 port={port} password=s3cret",
    ],
)
def test_an_unusable_server_is_one_sentence_with_no_password(address):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        db = address.format(port=unanswered.getsockname()[1])
        assert "s3cret" not in one_sentence(Process(db, "standings"))


@pytest.mark.skipif(not SERVER, reason="needs PostgreSQL")
@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("RAISE disk_full USING MESSAGE = 'no space left'", "no space left"),
        ("PERFORM pg_terminate_backend(pg_backend_pid())", "terminating connection|server closed"),
    ],
    ids=["full disk", "lost connection"],
)
def test_a_server_that_fails_while_games_are_copied_in_loses_nothing(ledger, fault, words, caplog):
    ledger.import_games(sheet("2025-01-05,Ada,Ben,1-0"))
    with ledger.database.writing() as (connection, _):
        connection.exec_driver_sql(
            f"CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {fault}; "
            "RETURN NEW; END $$; "
            "CREATE TRIGGER fail BEFORE INSERT ON games FOR EACH ROW EXECUTE FUNCTION fail()"
        )
        connection.commit()
    with refused("store.server_fault") as raised:
        ledger.import_games(sheet("2025-01-06,Ada,Cy,1-0"))
    assert re.search(words, raised.value.message.values["detail"])
    assert (len(ledger.games()), len(ledger.players()), caplog.text) == (1, 2, "")


def test_a_closed_pipe_is_a_quiet_end():
    Ledger("club.db").import_games(MANY)
    command = [sys.executable, "-m", "ledger", "--db", "club.db", "game", "list"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"Games"
        process.stdout.close()
        assert process.stderr.read() == b""


def test_too_old_an_sqlite_is_named(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 26, 0))
    with refused("store.old_sqlite"):
        Ledger("club.db").init()


@pytest.mark.parametrize("was_on", [True, False])
def test_a_refusal_leaves_the_callers_garbage_collector_as_it_was(ledger, was_on):
    ledger.init()
    (gc.enable if was_on else gc.disable)()
    try:
        with pytest.raises(LedgerError):
            ledger.history("Nobody")
        assert gc.isenabled() is was_on
    finally:
        gc.enable()
