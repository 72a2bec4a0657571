import pytest

from ledger.tournament.ranking import rank_event
from ledger.tournament.teams.board_prizes import board_players
from ledger.tournament.teams.eligibility import breaches
from tests.stories import refused
from tests.tournament.events import from_games
from tests.tournament.teams.leagues import THREE_CLUBS, card, league

RATINGS = {1: 1500, 2: 1580, 3: 1560, 4: 1700, 5: None, 6: 1400}
MATCH = league(card("A-B", "1-4:1 2-5:0 3-6:="))


def found(event, **rules):
    return [
        (each.seat.player, each.seat.team, each.excess, each.below and each.below.player)
        for each in breaches(event, RATINGS, **rules)
    ]


def test_a_boards_table():
    rows = rank_event(THREE_CLUBS).among(board_players(THREE_CLUBS, 2))
    assert [(row.player, row.points) for row in rows] == [(2, 1.5), (4, 1.5), (6, 0)]


def test_a_player_belongs_to_their_usual_board_or_the_higher_of_two():
    games = "1-5:1 2-6:1", "2-6:1 3-5:1", "1-7:1 2-8:1", "3-7:* 1-8:*", "3-7:* 1-8:*"
    event = league(*(card("A-B", each, day) for day, each in enumerate(games, 1)))
    assert (board_players(event, 1), board_players(event, 2)) == ({1, 5, 6, 7}, {2, 3, 8})


def test_a_board_that_nobody_played_is_refused():
    with refused("team_ties.no_board", boards=[1, 2]):
        board_players(THREE_CLUBS, 3)
    with refused("team_ties.no_boards"):
        board_players(from_games("1-2:1"), 1)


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
