import pytest

from ledger import LedgerError, NeedsConsent
from tests.stories import games, ratings, sheet

WEEK = ["2025-01-05,Ada,Ben,1-0", "2025-01-12,Jon Smith,Ben,1-0", "2025-01-19,John Smith,Cy,0-1"]
RATED = "date,white,black,result,event,WhiteElo,BlackElo"


@pytest.fixture
def club(ledger):
    ledger.import_games(sheet(*WEEK))
    return ledger


def test_an_undone_import_leaves_nothing_and_can_be_imported_again(club):
    before = ratings(club)
    with pytest.raises(NeedsConsent):
        club.undo()
    club.undo(yes=True, reason="Wrong file")
    assert (games(club), club.players().rows, club.periods().rows) == ([], [], [])
    club.import_games(sheet(*WEEK))
    assert ratings(club) == before
    assert [row["game_id"] for row in club.games()] == [4, 5, 6]
    assert [(row["action"], row["reason"], row["undone_by"]) for row in club.log()] == [
        ("import", None, 2),
        ("undo", "Wrong file", None),
        ("import", None, None),
    ]
    with pytest.raises(LedgerError, match="entry 3"):
        club.undo(2, yes=True)


def test_plain_undo_walks_back_through_the_journal(club):
    club.edit_game(1, result="0-1", yes=True)
    club.void_game(2, yes=True)
    for _ in range(3):
        club.undo(yes=True)
    assert [row["undoes"] for row in club.log()] == [None, None, None, 3, 2, 1]
    with pytest.raises(LedgerError, match="nothing to undo"):
        club.undo(yes=True)


def test_an_earlier_import_goes_while_a_later_one_keeps_its_players(club):
    club.import_games(sheet("2025-02-02,Ada,Dee,1-0"))
    club.undo(1, yes=True)
    assert ratings(club) == {"Ada": 1520, "Dee": 1480}
    assert len(club.players()) == 2


def test_entries_that_depend_on_it_are_named(club):
    club.edit_game(1, result="0-1", yes=True)
    club.add_player("Eli")
    club.import_games(sheet(*WEEK, "2025-02-02,Ada,Dee,1-0"))
    with pytest.raises(LedgerError, match=r"(?s)entry 4: Imported.*entry 2: Changed") as refusal:
        club.undo(1, yes=True)
    assert "entry 3" not in str(refusal.value)
    for entry in (4, 2, 1):
        club.undo(entry, yes=True)
    assert [row["player"] for row in club.players()] == ["Eli"]


def test_a_merge_is_undone_past_imports_that_do_not_depend_on_it(ledger):
    rows = ["2025-01-05,Jon Smith,Ben,1-0,Cup,1600,1700", "2025-01-12,John Smith,Cy,1-0,Cup,1650,"]
    ledger.import_games(sheet(*rows, header=RATED))
    before = ratings(ledger)
    ledger.merge("Jon Smith", "John Smith", yes=True)
    ledger.import_games(sheet("2025-06-01,Dee,Eli,1/2-1/2,Open,1500,1500", header=RATED))
    ledger.undo(2, yes=True)
    assert ratings(ledger) == before | {"Dee": 1500, "Eli": 1500}


def test_a_merge_stands_once_games_have_been_read_through_it(club):
    club.merge("Jon Smith", "John Smith", yes=True)
    club.import_games(sheet("2025-02-02,Jon Smith,Dee,1-0"))
    with pytest.raises(LedgerError, match=r"(?s)entry 3.*player split"):
        club.undo(2, yes=True)


def test_a_correction_is_undone_beneath_a_later_merge(club):
    club.edit_game(2, result="0-1", yes=True)
    club.merge("Jon Smith", "John Smith", yes=True)
    club.undo(2, yes=True)
    assert games(club)[1] == "2025-01-12,John Smith,Ben,1-0"


def test_a_revision_stands_while_a_later_one_does(club):
    club.publish("2025-01")
    club.void_game(1, yes=True)
    club.publish("2025-01")
    with pytest.raises(LedgerError, match="entry 4"):
        club.undo(2, yes=True)
    club.undo(4, yes=True)
    assert club.periods()[0]["revision"] == 1


def test_consent_to_one_preview_does_not_cover_another(club):
    preview = club.void_game(1, dry_run=True)
    club.add_game("Ada", "Cy", "1-0", date="2025-01-20")
    with pytest.raises(NeedsConsent) as need:
        club.void_game(1, agreed=preview.fingerprint)
    assert club.void_game(1, agreed=need.value.preview.fingerprint).entry == 3
