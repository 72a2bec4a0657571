from fractions import Fraction

import pytest

from ledger.core.outcome import Outcome
from ledger.tournament.event import Pairing
from ledger.tournament.teams.details import TeamDetails, UnplayedMatch
from ledger.tournament.teams.matches import matches_of
from tests.tournament.teams.leagues import card, league

WON, DRAWN = "1-3:1 2-4:1", "1-3:= 2-4:="


def matches(*cards, **details):
    return matches_of(league(*cards), TeamDetails(**details))


def test_a_card_is_in_board_order_and_in_the_order_of_its_teams():
    games = [
        Pairing(4, 2, Outcome.WHITE_WINS, round="1.2", teams=("b", "A"), board=2, points=(3, 1)),
        Pairing(1, 3, Outcome.DRAWN, round="01.1", teams=("A", "B"), board=1),
    ]
    (match,) = matches(games)
    assert (match.team, match.opponent, match.round) == ("A", "b", "1")
    assert (match.board_points, match.match_points) == ((0.5, 1.5), (0, 2))
    assert match.boards == [
        (1, 1, ((1,), (3,)), Outcome.DRAWN, (0.5, 0.5), (), True),
        (2, 0, ((2,), (4,)), Outcome.BLACK_WINS, (0, 1), (1, 3), False),
    ]


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ({"day": 1}, {"day": 8}, 2),
        ({"round": "1"}, {"round": "2"}, 2),
        ({"day": 1, "round": "SF"}, {"day": 8, "round": "SF"}, 2),
        ({}, {}, 2),
        ({"day": 1}, {"day": 1}, 1),
        ({"round": "1"}, {"round": "1"}, 1),
    ],
)
def test_a_return_match_is_told_from_two_games_on_each_board(first, second, count):
    assert len(matches(card("A-B", WON, **first), card("B-A", "3-1:1 4-2:1", **second))) == count


def test_a_postponed_board_stays_in_its_round():
    (match,) = matches(card("A-B", WON, 1, "1")[:1], card("A-B", WON, 9, "1")[1:])
    assert (match.day.day, match.board_points) == (1, (2, 0))


@pytest.mark.parametrize(
    ("games", "outcome", "match_points", "board_points"),
    [
        ("1-3:= 2-?:+", "1-0", (2, 0), (1.5, 0.5)),
        ("1-3:0 2:F", "1/2-1/2", (1, 1), (1, 1)),
        ("1-3:+ 2-4:+", "+/-", (2, 0), (2, 0)),
        ("1-3:- 2-4:-", "-/+", (0, 2), (0, 2)),
        ("1-3:+ 2-4:-", "1/2-1/2", (1, 1), (1, 1)),
        ("1-3:x 2-4:x", "0-0", (0, 0), (0, 0)),
        ("1-3:1 2-4:*", "*", (0, 0), (1, 0)),
    ],
)
def test_the_boards_decide_the_match(games, outcome, match_points, board_points):
    (match,) = matches(card("A-B", games))
    assert (match.outcome, match.match_points) == (outcome, match_points)
    assert match.board_points == board_points


def test_a_doubles_rubber_is_a_board():
    *singles, rubber = card("A-B", "1-3:1 2-4:0 1-3:0")
    (match,) = matches(singles, [rubber._replace(sides=((1, 2), (3, 4)))])
    assert (match.board_points, match.boards[2].players) == ((1, 2), ((1, 2), (3, 4)))


@pytest.mark.parametrize(
    ("outcome", "stated", "points"),
    [
        (Outcome.PAIRING_BYE, {}, (1, 1)),
        (Outcome.PAIRING_BYE, {"bye_board_points": Fraction(3, 2)}, (1, 1.5)),
        (Outcome.FULL_BYE, {}, (2, 2)),
        (Outcome.HALF_BYE, {"boards": 6}, (1, 3)),
        (Outcome.ZERO_BYE, {}, (0, 0)),
    ],
)
def test_what_a_bye_brings(outcome, stated, points):
    bye = UnplayedMatch("C", None, outcome, "1")
    _, match = matches(card("A-B", WON, round="1"), unplayed=[bye], **stated)
    assert (match.match_points[0], match.board_points[0]) == points


@pytest.mark.parametrize(
    ("games", "board_points"),
    [("", (2, 0)), ("1-3:* 2-4:*", (2, 0)), (WON, (2, 0)), ("1-3:-", (1, 0))],
)
def test_a_match_forfeited_as_a_whole(games, board_points):
    forfeit = UnplayedMatch("B", "A", Outcome.WHITE_BY_FORFEIT, "1")
    cards = card("A-B", games, round="1"), card("A-B", DRAWN, round="2")
    match, _ = matches(*cards, unplayed=[forfeit])
    assert (match.team, match.match_points, match.board_points) == ("B", (2, 0), board_points)
