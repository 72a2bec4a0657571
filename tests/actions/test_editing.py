import pytest

from ledger import LedgerError, NeedsConsent
from tests.stories import games, ratings, said, sheet

CUP = [
    "2025-01-05,Ada,Ben,0-1,Cup,1",
    "2025-01-05,Cy,BYE,1-0,Cup,1",
    "2025-01-12,Ben,Cy,*,Cup,2",
    "2025-01-19,Ada,Cy,1-0 unrated,Cup,3",
]


def cup():
    return sheet(*CUP, header="date,white,black,result,event,round")


@pytest.fixture
def club(ledger):
    ledger.import_games(cup())
    return ledger


@pytest.mark.parametrize(
    ("game", "edit", "white", "status", "outcome"),
    [
        (1, {"white": "BYE"}, "Ben", "bye", "result to bye"),
        (1, {"black": "BYE", "result": "1/2"}, "Ada", "bye", "result to half-point bye"),
        (1, {"black": "?"}, "Ada", "unrated", "result to 0-1 unrated"),
        (2, {"result": "1/2"}, "Cy", "bye", "result to half-point bye"),
        (2, {"black": "?", "result": "1-0"}, "Cy", "unrated", "result to 1-0 unrated"),
        (3, {"white": "BYE"}, "Cy", "bye", "result to bye"),
    ],
)
def test_a_bye_means_in_an_edit_what_it_does_in_a_new_game(
    club, game, edit, white, status, outcome
):
    assert outcome in club.edit_game(game, **edit, yes=True).summary
    club.import_games(cup())
    rows = {row["game_id"]: row for row in club.games()}
    assert (len(rows), rows[game]["white"], rows[game]["status"]) == (4, white, status)


@pytest.mark.parametrize(
    ("game", "edit", "cause"),
    [(1, {"black": ""}, "Give a player"), (2, {"white": "?"}, "needs two players")],
)
def test_a_player_is_not_edited_away_by_a_slip(club, game, edit, cause):
    with pytest.raises(LedgerError, match=cause):
        club.edit_game(game, **edit, yes=True)


def test_an_edit_remarks_on_a_game_now_rated_and_on_a_future_date(club):
    assert '"0-1 unrated"' in said(club.edit_game(4, result="0-1", yes=True))
    assert "in the future" in said(club.edit_game(1, date="2099-01-05", yes=True))


def test_a_typed_result_names_the_pending_game_that_it_fills_in(club):
    receipt = club.add_game("Ben", "Cy", "1-0", date="2025-01-26", event="Cup", round="2")
    assert receipt.summary == "Filled in pending game 3 (Ben v Cy 1-0 on 2025-01-26)."
    assert len(games(club)) == 4


def roster(*rows):
    return sheet(*rows, header="name,rating,born", name="members.csv")


def test_a_roster_asks_before_a_year_of_birth_changes_past_games(ledger):
    ledger.init(rules="fide")
    ledger.import_players(roster("Ada,1800,", "Ben,1800,"))
    ledger.add_game("Ada", "Ben", "1-0", date="2025-01-05")
    adults = ledger.import_players(roster("Ben,1800,1980", "Cy,1700,2012"))
    assert "added 1 player; set the year of birth of 1 known player" in adults.summary
    with pytest.raises(NeedsConsent):
        ledger.import_players(roster("Ada,1800,2012"))
    ledger.import_players(roster("Ada,1800,2012"), yes=True)
    assert ratings(ledger) == {"Ada": 1820, "Ben": 1790, "Cy": 1700}
    assert "2012 by the ledger, not 2002" in said(ledger.import_players(roster("Ada,1800,2002")))


def test_an_adjustment_takes_nobody_below_zero_and_remarks_on_a_future_date(club):
    club.adjust("Ada", -1000, date="2025-02-01")
    with pytest.raises(LedgerError, match=r"480\.00 on 2025-02-02"):
        club.adjust("Ada", -1000, date="2025-02-02")
    assert "in the future" in said(club.adjust("Ben", 5, date="2099-02-02"))


def test_a_new_pool_does_not_take_the_starting_rating_for_an_earned_one(club):
    club.add_player("Dee")
    club.add_player("Eli", rating=1700)
    assert "3 players" in said(club.add_pool("rapid", rules="fide", open_from="standard"))
    assert ratings(club.in_pool("rapid")) == {"Eli": 1700, "Ben": 1520, "Ada": 1480}
    with pytest.raises(LedgerError, match="open from"):
        club.add_pool("blitz", established=True)


def test_a_merge_remarks_on_another_year_of_birth_and_on_leaving_the_lists(club):
    club.edit_player("Ada", born=2012)
    club.add_player("Adah", born=1980, guest=True)
    told = said(club.merge("Ada", "Adah", yes=True))
    assert "2012 and 1980" in told
    assert "is a guest" in told


@pytest.mark.parametrize("name", ["", "#7"])
def test_an_event_is_not_renamed_to_nothing_or_to_an_id(club, name):
    with pytest.raises(LedgerError, match="needs a name"):
        club.edit_event("Cup", name=name)


def test_an_endless_number_or_no_name_is_no_rule_set(club, tmp_path):
    (tmp_path / "club.toml").write_text("k = " + "9" * 5000)
    for name, cause in (("club.toml", "not valid TOML"), ("", "There are no rules")):
        with pytest.raises(LedgerError, match=cause):
            club.set_rules(name)


def test_new_scoring_keeps_a_bye_with_points_of_its_own(club):
    club.edit_event("Cup", scoring="3,1,0", bye="2")
    assert "with 2 for a pairing bye" in club.edit_event("Cup", scoring="4,1,0").summary
