"""A ledger of 0001 that took in a growing sheet, an undone file, a cup and an undated log."""

import pytest

from tests.intake.nights import LATER, NEXT_NIGHT, NIGHT, UNDATED, WEEKS, edited
from tests.stored.test_stored_ledgers import stored
from tests.stories import asked, games, rated, ratings, sheet, topic

SHEET = [*edited(0, "2025-01-05,Ada,Ben,0-1"), *LATER]
# As 0.1.0 gave them. It rated "Losers 1" before "Winners 2".
RATINGS = {
    "Dee": 1537.56,
    "Ben": 1514.78,
    "Eli": 1500.0,
    "Fay": 1500.0,
    "Cy": 1495.18,
    "Ada": 1452.48,
}


@pytest.fixture
def club():
    return stored("sheets/0001")


def test_its_imports_have_become_sources(club):
    assert (ratings(club), club.verify()) == (RATINGS, [])
    sources = [(row["source"], row["games"]) for row in club.sources()]
    assert sources == [("results.csv", 8), ("cup.csv", 2), ("log.csv", 3)]


def test_its_files_add_nothing(club):
    log = sheet(*(row[11:] for row in NIGHT), header=UNDATED)
    assert [club.import_games(file).entry for file in (sheet(*SHEET), log)] == [None, None]
    assert topic(asked(club.import_games, sheet(*WEEKS))) == "old"


def test_the_next_version_is_merged_and_the_ledgers_correction_stands(club):
    receipt = club.import_games(sheet(*SHEET[:-1], *NEXT_NIGHT), yes=True)
    assert (receipt.counts["added"], receipt.counts["withdrawn"]) == (3, 1)
    assert club.games()[2]["result"] == "1-0"


def test_its_entries_can_be_undone_and_redone(club):
    for entry in (7, 5):
        club.undo(entry, yes=True)
    assert rated(club)[-3:] == NEXT_NIGHT
    for entry in (9, 6, 3, 2):
        club.undo(entry, yes=True)
    assert (games(club), club.import_games(sheet(*WEEKS)).entry) == (WEEKS, None)
    club.undo(1, yes=True)
    assert (len(club.games()), len(club.sources()), club.verify()) == (0, 0, [])


def test_weekly_files_of_one_name_and_an_import_that_was_redone():
    """Two nights that share a row came as results.csv. Then s.csv grew, was undone and redone."""
    club = stored("sheets/0001-redone")
    club.undo(yes=True)
    assert club.import_games(sheet(*WEEKS, name="s.csv")).counts["added"] == 1
    club.import_games(sheet(NIGHT[2], *NEXT_NIGHT), yes=True)
    assert rated(club) == WEEKS + NIGHT + NEXT_NIGHT
