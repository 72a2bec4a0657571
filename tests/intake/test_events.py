"""Which event imported games belong to."""

import pytest

from ledger import LedgerError
from tests.intake.nights import NEXT_NIGHT, NIGHT, ROUNDS, WEEKS
from tests.stories import ratings, sheet


def events_of(ledger):
    return [row["event_id"] for row in ledger.games()]


def test_a_name_continues_an_event_until_a_long_gap_or_its_rounds_start_again(ledger):
    for row in (
        "2024-12-15,Ada,Ben,1-0,Cup,1",
        "2025-01-12,Ada,Cy,1-0,Cup,2",
        "2025-02-09,Ada,Dee,1-0,Cup,1",
        "2025-05-10,Ada,Eli,1-0,Cup,2",
    ):
        ledger.import_games(sheet(row, header=ROUNDS))
    assert events_of(ledger) == [1, 1, 2, 3]


def test_several_files_make_one_event(ledger):
    ledger.import_games(
        sheet(*NIGHT, name="w1.csv"), sheet(*NEXT_NIGHT, name="w2.csv"), event="Champ"
    )
    assert events_of(ledger) == [1] * 6


def test_a_file_can_be_made_an_event_afterwards(club):
    club.import_games(sheet(*WEEKS), event="Champ")
    assert events_of(club) == [1] * 5


def test_two_events_are_merged_and_stay_so(ledger):
    first, second = sheet(*NIGHT, name="w1.csv"), sheet(*NEXT_NIGHT, name="w2.csv")
    ledger.import_games(first, event="Club Champ")
    ledger.import_games(second, event="Club Championship")
    ledger.edit_event(1, scoring="3,1,0")
    before = ratings(ledger)
    ledger.merge_events("#1", "#2")
    ledger.import_games(first, event="Club Champ")
    assert (events_of(ledger), ratings(ledger)) == ([2] * 6, before)
    assert ledger.event_standings(2)[0]["points"] == 6
    with pytest.raises(LedgerError):
        ledger.merge_events(2, 2)
    ledger.undo(yes=True)
    assert (events_of(ledger), ledger.verify()) == ([1, 1, 1, 2, 2, 2], [])
