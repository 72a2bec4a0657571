"""Scores, doubles and larger games in an individual table. The figures are worked separately."""

from fractions import Fraction

import pytest

from ledger.core.outcome import Outcome, Scoring, System
from ledger.tournament.codes import MODIFIERS, parse_tiebreaks
from ledger.tournament.crosstable import crosstable
from ledger.tournament.event import Event, Pairing
from ledger.tournament.explanation import explain
from ledger.tournament.ranking import rank_event
from ledger.tournament.rounds import number_rounds
from ledger.tournament.series import series
from tests.tournament.events import from_games, values

WON, LOST = Outcome.WHITE_WINS, Outcome.BLACK_WINS


def game(*sides, outcome=WON, **details) -> Pairing:
    return Pairing(sides[0][0], sides[1][0], outcome, coloured=False, sides=sides, **details)


CIRCLE = [
    Pairing(1, 2, WON, points=(1, 0)),
    Pairing(2, 3, WON, points=(5, 1)),
    Pairing(1, 3, LOST, points=(2, 4)),
]
AMERICANO = [
    game((1, 2), (3, 4), points=(10, 6)),
    game((1, 3), (2, 4), points=(9, 10), outcome=LOST),
    game((1, 4), (2, 3), points=(10, 2)),
]
BOARD_GAMES = [
    game((1,), (2,), (3,), places=(1, 2, 3), points=(50, 40, 35)),
    game((2,), (3,), (4,), (1,), places=(1, 1, 3, 4), outcome=Outcome.UNRATED_DRAWN),
    game((4,), (1,), (2,), outcome=Outcome.PENDING),
]


def lines(event, *options):
    rows = rank_event(event, *options).rows
    return [(row.player, row.points, row.points_for, row.points_against) for row in rows]


def test_the_difference_comes_first_where_games_have_points():
    table = rank_event(Event([], CIRCLE))
    assert list(map(str, table.tiebreaks)) == ["PD", "DE", "WIN", "SB", "KS"]
    assert lines(Event([], CIRCLE)) == [(2, 1, 5, 2), (1, 1, 3, 4), (3, 1, 5, 7)]
    assert [step.amount for step in explain(table, 2).workings[0].steps] == [-1, 4]
    assert values(Event([], CIRCLE), "PF") == {1: 3, 2: 5, 3: 5}


def test_an_event_without_points_has_no_difference():
    table = rank_event(from_games("1-2:1"), parse_tiebreaks("PD,WIN"))
    assert [note.code for note in table.notes] == ["ties.left_out_no_points"]
    assert table.rows[0].points_for is None


def test_decimal_points_add_up_exactly():
    games = [Pairing(1, 2, WON, points=(0.1, 0)), Pairing(1, 2, WON, points=(0.2, 0))]
    assert values(Event([], games), "PD")[1] == Fraction(3, 10)


def test_only_finished_games_of_the_rounds_counted_bring_points():
    games = [
        Pairing(1, 2, WON, round="1", points=(3, 1)),
        Pairing(1, 3, Outcome.PENDING, round="1", points=(1, 0)),
        Pairing(1, 4, WON, round="2", points=(3, 0)),
    ]
    assert values(Event([], games), "PF", after_round=1)[1] == 3


def test_partners_each_get_their_sides_points():
    assert lines(Event([], AMERICANO)) == [
        (1, 2, 29, 18),
        (4, 2, 26, 21),
        (2, 2, 22, 25),
        (3, 0, 17, 30),
    ]


def test_first_alone_wins_and_shared_first_draws():
    event = Event([], BOARD_GAMES, Scoring(Fraction(3), Fraction(1)))
    assert lines(event) == [(1, 3, 50, 37.5), (2, 1, 40, 42.5), (3, 1, 35, 45), (4, 0, 0, 0)]
    results = [(row.wins, row.draws, row.losses) for row in rank_event(event).rows]
    assert results == [(1, 0, 1), (0, 1, 1), (0, 1, 1), (0, 0, 1)]


@pytest.mark.parametrize("system", [None, *System])
def test_tiebreaks_on_opponents_are_left_out_with_a_note(system):
    event = Event([], AMERICANO + CIRCLE, system=system)
    assert list(map(str, rank_event(event).tiebreaks)) == ["PD", "WIN"]
    table = rank_event(event, parse_tiebreaks(",".join(MODIFIERS)), unrated_as=1400)
    (note,) = (note for note in table.notes if note.code == "ties.left_out_sides")
    assert " ".join(note.values["names"]) == "DE BH AOB FB SB KS ARO TPR PTP APRO APPO"


def test_a_crosstable_names_every_opponent():
    doubles = crosstable(rank_event(Event([], AMERICANO)), by_start_no=True)
    assert doubles.lines[3].cells == ["1+2-0 1+3-1 2+3-1"]
    larger = crosstable(rank_event(Event([], BOARD_GAMES)), by_start_no=True)
    assert larger.lines[1].cells == ["1/3-0 3/4/1-½u 4/1-"]


def test_the_working_names_every_opponent():
    steps = explain(rank_event(Event([], AMERICANO)), 4).workings[0].steps
    assert [step.opponents for step in steps] == [(1, 2), (1, 3), (2, 3)]


def test_a_partner_is_busy_in_that_round():
    assert number_rounds([game((1, 2), (3, 4)), Pairing(2, 5, WON)]) == [1, 2]


def test_a_series_counts_everybody_on_a_side():
    events = [rank_event(Event([], games)).rows for games in (AMERICANO, BOARD_GAMES)]
    assert {row.player: row.total for row in series(events)} == {1: 3, 2: 2.5, 3: 0.5, 4: 2}
