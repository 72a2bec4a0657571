"""One night's games, reaching the ledger paired, typed and in a sheet."""

import pytest

from tests.stories import asked, sheet, topic

DAY = "2026-10-06"
SCORES = "Date,Player 1,Player 2,Score"


@pytest.fixture
def paired(ledger):
    ledger.init()
    ledger.pair_event("Night", ["Ann", "Bob"], new=True, colours=False, date=DAY, yes=True)
    return ledger


def winners(ledger):
    return [{"1-0": row["white"], "0-1": row["black"]}.get(row["result"]) for row in ledger.games()]


def test_a_sheet_gives_its_score_to_a_game_that_had_none(ledger):
    ledger.add_game("Ann", "Bob", "1-0", date=DAY, new=True)
    ledger.import_games(
        sheet(f"{DAY},Bob,Ann,5-11 6-11", header=SCORES), answers=["same"], yes=True
    )
    assert [(row["white"], row["score"]) for row in ledger.games()] == [("Ann", "11-5 11-6")]


def test_a_card_gives_its_teams_to_games_that_were_typed(ledger):
    ledger.add_games([("Ann", "Bob", "1-0"), ("Cy", "Di", "1-0")], date=DAY, new=True)
    rows = f"{DAY},Mill,Hill,1,Bob,0-1,Ann", f"{DAY},Mill,Hill,2,Di,0-1,Cy"
    header = "Date,Home Team,Away Team,Board,Home Player,Result,Away Player"
    ledger.import_games(sheet(*rows, header=header), event="League", yes=True)
    table = ledger.event_standings("League", teams=True)
    assert [(row["team"], row["board_points"]) for row in table] == [("Hill", 2), ("Mill", 0)]


@pytest.mark.parametrize("again", ["0-2", "5-11 7-11"])
def test_the_same_win_with_its_score_put_otherwise_is_asked_about(ledger, again):
    ledger.add_game("Ann", "Bob", "11-5 11-6", date=DAY, new=True)
    assert topic(asked(ledger.add_game, "Bob", "Ann", again, date=DAY)) == "stored"


def test_a_rematch_fills_its_own_pending_game(paired):
    paired.add_game("Ann", "Bob", "1-0", date=DAY)
    paired.pair_event("Night", date=DAY, yes=True)
    paired.add_game("Ann", "Bob", "1-0", date=DAY, answers=["new"])
    assert winners(paired) == ["Ann", "Ann"]


def test_another_result_for_a_round_is_asked_about(paired):
    of_round = {"date": DAY, "event": "Night", "round": "1"}
    paired.add_game("Ann", "Bob", "1-0", **of_round)
    assert topic(asked(paired.add_game, "Ann", "Bob", "0-1", **of_round)) == "stored"
    paired.add_game("Ann", "Bob", "0-1", answers=["same"], yes=True, **of_round)
    assert winners(paired) == ["Bob"]


def test_a_fixture_may_be_played_early(paired):
    early = {"date": "2026-10-04", "event": "Night"}
    assert topic(asked(paired.add_game, "Ann", "Bob", "3-1", **early)) == "fixture"
    paired.add_game("Ann", "Bob", "3-1", answers=["same"], **early)
    assert [(str(row["date"]), row["round"]) for row in paired.games()] == [("2026-10-04", "1")]
