from fractions import Fraction

import pytest

from ledger.tournament.event import Entrant, Event
from ledger.tournament.ranking import rank_event
from ledger.tournament.series import parse_place_points, series
from tests.stories import refused
from tests.tournament.events import pairings

# Player 9 enters every event and never plays.
EVENTS = [
    rank_event(Event([Entrant(9)], pairings(games)), []).rows
    for games in ("1-2:1 1-3:1 2-3:=", "2-3:1 3-4:1 4-2:1", "2-1:1")
]


def totals(**options) -> list:
    return [(row.rank, row.player, row.total) for row in series(EVENTS, **options)]


def test_game_points_add_up():
    assert totals() == [(1, 2, 2.5), (2, 1, 2), (3, 3, 1.5), (4, 4, 1)]


def test_players_who_share_places_share_their_points():
    third = Fraction(16, 3)
    assert totals(place_points=parse_place_points("10, 6")) == [
        (1, 2, 3 + third + 10),
        (2, 1, 16),
        (3, 3, 3 + third),
        (4, 4, third),
    ]


def test_only_the_best_events_count():
    assert totals(best=1) == [(1, 1, 2), (2, 2, 1), (2, 3, 1), (2, 4, 1)]
    first, second, *_ = series(EVENTS, best=1)
    assert first.scores == (2, None, 0)
    assert second.counted == (False, True, False)


@pytest.mark.parametrize("text", ["", "ten", "1,2,3", "3,-1", "1/0"])
def test_senseless_place_points_are_refused(text):
    with refused("ties.bad_place_points", text=text):
        parse_place_points(text)


def test_the_best_none_is_refused():
    with refused("ties.bad_best", best=0):
        series(EVENTS, best=0)
