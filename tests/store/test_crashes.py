"""Stopped at any moment, a command leaves the ledger as before or as after."""

import os
import random
import shutil
import signal
import time
from pathlib import Path

import pytest

from ledger import Ledger
from ledger.store.database import NoLedger
from tests.databases import fresh_database
from tests.store.future import become_later_release
from tests.store.processes import Process, needs_fork

pytestmark = needs_fork
KILLS = int(os.environ.get("LEDGER_TEST_KILLS", "6"))  # for each command


def write_season(path, year):
    rng = random.Random(year)
    rows = [
        f"{year}-{n * 12 // 1500 + 1:02}-15,Team {a},Team {b},{rng.choice(['1-0', '0-1'])}"
        for n in range(1500)
        for a, b in [rng.sample(range(40), 2)]
    ]
    Path(path).write_text("\n".join(["date,white,black,result", *rows, ""]))


def contents(db):
    try:
        ledger = Ledger(db)
        with ledger.database.writing():
            pass  # a server may still be acting on a dead client's last COMMIT
        assert ledger.verify() == []
        return ledger.standings(all=True).rows, ledger.periods().rows, len(ledger.log())
    except NoLedger:
        return None


@pytest.mark.parametrize("job", ["first import", "import", "correction", "upgrade"])
def test_a_killed_command_is_all_or_nothing(job, monkeypatch, tmp_path):
    write_season("old.csv", 2024)
    write_season("new.csv", 2023)
    Ledger("base.db").import_games("old.csv")
    Ledger("base.db").export("base")
    command = {
        "correction": ("game", "void", *range(1, 30), "--yes"),
        "upgrade": ("pool", "list"),
    }.get(job, ("import", "new.csv"))
    before = None if job == "first import" else contents("base.db")

    def attempt(stop_after=None, stop_with=None):
        with fresh_database() as db, monkeypatch.context() as patch:
            if before:
                Ledger(db).restore("base")
            if job == "upgrade":
                shutil.rmtree(tmp_path / "later-migrations", ignore_errors=True)
                become_later_release(patch, tmp_path, is_file="://" not in db)
            started, process = time.monotonic(), Process(db, *command)
            if stop_with:
                time.sleep(stop_after)
                os.kill(process.pid, stop_with)
            code, output = process.finish()
            return time.monotonic() - started, code, output, contents(db)

    duration, code, output, after = attempt()
    assert code == 0, output
    assert after != before or job == "upgrade"
    rng = random.Random(job)
    for number in range(KILLS):
        stop_with = (signal.SIGKILL, signal.SIGINT)[number % 2]
        _, code, output, found = attempt(rng.uniform(0, 1.1 * duration), stop_with)
        assert "Traceback" not in output
        assert found == after or (code != 0 and found == before)
