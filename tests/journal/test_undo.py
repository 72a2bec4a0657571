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


def event_ratings(ledger):
    return {row["player"]: row["rating"] for row in ledger.event_standings("Cup")}


def test_an_undone_import_takes_its_entrants_and_ids_from_an_event_that_stays(ledger):
    header = f"{RATED},WhiteFideId"
    ledger.import_games(sheet("2025-01-05,Ada,Ben,1-0,Cup,1600,1700,", header=header))
    ledger.import_games(sheet("2025-01-12,Ada,Cy,1-0,Cup,1600,2800,77001", header=header))
    ledger.undo(yes=True)
    assert [(row["player"], row["fide_id"]) for row in ledger.players()] == [
        ("Ada", None),
        ("Ben", None),
    ]
    ledger.import_games(sheet("2025-01-12,Ada,Cy,1-0,Cup,1600,1800,", header=header))
    assert event_ratings(ledger) == {"Ada": 1600, "Ben": 1700, "Cy": 1800}


def test_entrants_and_ids_stay_while_a_later_file_has_the_player(ledger):
    header = f"{RATED},WhiteFideId"
    ledger.import_games(sheet("2025-01-05,Ada,Ben,1-0,Cup,1600,1700,77001", header=header))
    ledger.import_games(sheet("2025-01-12,Ada,Cy,1-0,Cup,1600,1800,77001", header=header))
    ledger.undo(1, yes=True)
    assert event_ratings(ledger) == {"Ada": 1600, "Cy": 1800}
    assert [row["fide_id"] for row in ledger.players()] == ["77001", None]
    ledger.undo(2, yes=True)
    assert (ledger.players().rows, ledger.events().rows) == ([], [])


def test_a_merge_keeps_what_an_event_said_of_the_duplicate_alone(ledger):
    rows = ["2025-01-05,Jon Smith,Ben,1-0,Cup,1600,1700", "2025-01-12,John Smith,Cy,1-0,Cup,,1800"]
    ledger.import_games(sheet(*rows, header=RATED))
    ledger.merge("Jon Smith", "John Smith", yes=True)
    assert event_ratings(ledger) == {"John Smith": 1600, "Ben": 1700, "Cy": 1800}
    ledger.undo(yes=True)
    assert event_ratings(ledger)["John Smith"] is None


def test_a_merge_does_not_return_past_what_the_duplicate_has_gained(club):
    club.merge("Jon Smith", "John Smith", yes=True)
    club.undo(yes=True)
    club.adjust("Jon Smith", 10, date="2025-01-20")
    with pytest.raises(LedgerError, match="entry 4: Adjusted"):
        club.undo(3, yes=True)


def test_a_name_that_returns_finds_its_player(club):
    club.add_player("Eli Stone")
    club.edit_player("Eli Stone", name="Eli Marsh")
    club.edit_player("Eli Marsh", drop_spellings=["Eli Stone"])
    club.undo(3, yes=True)
    receipt = club.import_games(sheet("2025-02-02,Eli Stone,Ada,1-0"))
    assert receipt.counts["new_players"] == 0


def test_a_pools_name_does_not_return_once_another_has_it(club):
    club.edit_pool(name="classical")
    club.add_pool("Standard")
    with pytest.raises(LedgerError, match="entry 3"):
        club.undo(2, yes=True)


def test_fides_rules_never_end_up_with_weekly_periods(ledger):
    ledger.init(period="weekly")
    ledger.edit_pool(period="monthly")
    ledger.set_rules("fide", yes=True)
    with pytest.raises(LedgerError, match="entry 3"):
        ledger.undo(2, yes=True)
    ledger.set_rules("elo", yes=True)
    ledger.edit_pool(period="weekly")
    with pytest.raises(LedgerError, match="entry 5"):
        ledger.undo(4, yes=True)


def test_a_list_does_not_return_to_other_periods(club):
    club.publish("2025-01")
    club.undo(yes=True)
    club.edit_pool(period="weekly", yes=True)
    with pytest.raises(LedgerError, match="entry 4"):
        club.undo(3, yes=True)


def test_one_pools_list_does_not_fix_the_periods_of_another(club):
    club.add_pool("blitz")
    club.in_pool("blitz").edit_pool(period="weekly")
    club.publish("2025-01")
    club.undo(3, yes=True)
    assert [row["periods"] for row in club.pools()] == ["monthly", "monthly"]
