"""A ledger stored by any version opens, whole, in this one."""

import json
import sqlite3
from contextlib import closing

import pytest

from ledger import Ledger
from ledger.store.database import HEAD_REVISION
from ledger.store.models import Base
from tests.store.future import become_later_release
from tests.stored.record import FOLDER, NIGHTS, reports

REVISIONS = sorted(path.stem for path in FOLDER.glob("*.sql"))


def stored(revision):
    with closing(sqlite3.connect("stored.db")) as connection:
        connection.executescript((FOLDER / f"{revision}.sql").read_text(encoding="utf-8"))
    return Ledger("stored.db")


def assert_whole(club, revision):
    """Later versions may add keys to a report, but not take any away or change a value."""
    found = reports(club)
    for name, rows in json.loads((FOLDER / f"{revision}.json").read_text()).items():
        assert [{key: row[key] for key in rows[0]} for row in found[name]] == rows, name
    assert club.verify() == []
    assert club.import_games(NIGHTS).counts["added"] == 0
    club.undo(yes=True)
    assert club.games()[2]["status"] == "played"


def test_the_current_format_is_kept_with_a_row_in_every_table():
    dump = (FOLDER / f"{HEAD_REVISION}.sql").read_text(encoding="utf-8")
    assert [name for name in Base.metadata.tables if f'INSERT INTO "{name}"' not in dump] == []


@pytest.mark.parametrize("revision", REVISIONS)
def test_it_gives_the_same_reports_and_can_be_carried_on(revision):
    assert_whole(stored(revision), revision)


@pytest.mark.parametrize("revision", REVISIONS)
def test_it_survives_a_migration_that_rebuilds_tables(revision, monkeypatch, tmp_path):
    club = stored(revision)
    become_later_release(monkeypatch, tmp_path)
    assert_whole(club, revision)


def test_it_moves_to_the_other_engine_and_back(db):
    stored(HEAD_REVISION).export("there")
    Ledger(db).restore("there")
    Ledger(db).backup("back.db")
    assert_whole(Ledger(db), HEAD_REVISION)
    assert_whole(Ledger("back.db"), HEAD_REVISION)
