"""The journal that a crash leaves must never reach another ledger of the same name."""

import shutil
from pathlib import Path

import pytest

from ledger import Ledger
from tests.stories import ratings, refused, sheet

GAME = sheet("2026-01-05,Ada Lind,Ben Okoro,1-0")
JOURNAL = Path("club.db-journal")


@pytest.fixture(autouse=True)
def _crashed():
    """club.db and its journal as they are in the middle of a change, and an earlier backup."""
    live = Ledger("live.db")
    live.import_games(GAME)
    live.backup("backup.db")
    live.add_game("Cy Moss", "Ada Lind", "1-0", date="2026-02-02", new=True)
    with live.database.writing() as (connection, _):
        connection.exec_driver_sql("PRAGMA cache_size = 1")
        connection.exec_driver_sql("UPDATE players SET name = hex(zeroblob(100000))")
        shutil.copy("live.db", "club.db")
        shutil.copy("live.db-journal", JOURNAL)
    assert JOURNAL.read_bytes()[0]  # or SQLite would pass it over


@pytest.mark.parametrize(
    "create",
    [
        lambda: Ledger("club.db").import_games(GAME),
        lambda: Ledger("club.db").init(dry_run=True),
        lambda: Ledger("club.db").restore("export"),
        lambda: Ledger("club.db").go_back("backup.db", yes=True),
        lambda: Ledger("live.db").backup("club.db"),
    ],
)
def test_no_ledger_is_created_beside_it_and_the_advice_works(create):
    Ledger("live.db").export("export")
    Path("club.db").rename("moved.db")
    with refused("store.leftover", name="club.db"):
        create()
    assert not Path("club.db").exists()
    JOURNAL.rename("moved.db-journal")
    assert ratings(Ledger("moved.db")) == ratings(Ledger("live.db"))
    create()


def test_no_backup_replaces_the_file_that_it_belongs_to(ledger):
    ledger.import_games(GAME)
    with refused("store.leftover"):
        ledger.backup("club.db", overwrite=True)
    assert ratings(Ledger("club.db")) == ratings(Ledger("live.db"))


def test_going_back_after_a_crash_leaves_both_ledgers_sound():
    club = Ledger("club.db")
    club.go_back("backup.db", yes=True)
    assert (ratings(club), club.verify()) == (ratings(Ledger("backup.db")), [])
    assert ratings(Ledger("club.db.before-going-back-1")) == ratings(Ledger("live.db"))
    assert not JOURNAL.exists()
