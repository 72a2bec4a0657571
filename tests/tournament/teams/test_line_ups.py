import pytest

from ledger.tournament.teams.eligibility import breaches
from tests.tournament.events import from_games
from tests.tournament.teams.leagues import card, league

RATINGS = {1: 1500, 2: 1580, 3: 1560, 4: 1700, 5: None, 6: 1400}
MATCH = league(card("A-B", "1-4:1 2-5:0 3-6:="))


def found(event, **rules):
    return [
        (each.seat.player, each.seat.team, each.excess, each.below and each.below.player)
        for each in breaches(event, RATINGS, **rules)
    ]


@pytest.mark.parametrize(
    ("tolerance", "expected"),
    [(0, [(2, "A", 80, 1), (3, "A", 60, 1)]), (60, [(2, "A", 80, 1)]), (80, [])],
)
def test_each_player_is_compared_with_all_above_them(tolerance, expected):
    assert found(MATCH, tolerance=tolerance) == expected


def test_a_rating_at_the_limit_is_allowed():
    assert found(MATCH, limit=1580, tolerance=100) == [(4, "B", 120, None)]


def test_the_limit_holds_without_teams_and_for_partners():
    (game,) = from_games("1-3:1").pairings
    event = league([game._replace(sides=((1, 4), (3, 6)))])
    assert found(event, limit=1600) == [(4, None, 100, None)]


def test_somebody_who_defaulted_did_not_play():
    assert found(league(card("A-B", "1-6:1 2-4:+")), limit=1600) == [(2, "A", 80, 1)]


def test_an_order_of_play_is_no_board_order():
    assert found(league(card("A-B", "1-6:1 2-4:1 1-4:1 2-6:1"))) == []
