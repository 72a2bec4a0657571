from fractions import Fraction

from ledger.core.outcome import Outcome, Scoring, System
from ledger.tournament.crosstable import crosstable
from ledger.tournament.event import Event, Pairing
from ledger.tournament.ranking import rank_event
from tests.tournament import held
from tests.tournament.events import from_chart, from_games


def cells(event: Event, **options) -> dict:
    return {line.row.player: line.cells for line in crosstable(rank_event(event), **options).lines}


def test_a_wall_chart_by_start_number():
    chart = cells(from_chart(held.SWISS), by_start_no=True)
    assert chart[9] == ["1b0", "10w0", "-½", "11b-", "-1"]
    assert chart[12] == ["4w0", "-1", "14w+", "-0", "-0"]


def test_a_wall_chart_names_opponents_by_their_line():
    assert cells(from_chart(held.SWISS))[2] == ["16b1", "13w1", "4b½", "5w1", "2b½"]


def test_an_untidy_wall_chart():
    event = from_games(
        "1-2:1@1 1-?:u@1 3:U@1 1-3:*@2",
        system=System.SWISS,
        scoring=Scoring(pairing_bye=Fraction(1, 2)),
    )
    assert cells(event) == {1: ["3w1 ?w1u", "2w"], 3: ["-½", "1b"], 2: ["1b0", ""]}


def test_an_unknown_colour_is_a_dash():
    event = Event([], [Pairing(1, 2, Outcome.WHITE_WINS, coloured=False, round="1")])
    assert cells(event) == {1: ["2-1"], 2: ["1-0"]}


def test_a_round_robin_grid():
    grid = cells(from_chart(held.ROUND_ROBIN), by_start_no=True)
    assert grid[5] == ["½", "0", "0", "1", "*", "-"]
    assert grid[6] == ["0", "0", "0", "½", "+", "*"]


def test_an_unfinished_double_round_robin_with_a_bye():
    event = from_games("1-2:1 2-1:= 1-3:1 3-1:* 1:F", system=System.ROUND_ROBIN)
    assert crosstable(rank_event(event)).columns == ["1", "2", "3", "Other"]
    assert cells(event)[1] == ["*", "1 ½", "1 ?", "-1"]
    assert cells(event)[3] == ["0 ?", "", "*", ""]


def test_a_large_ladder_lists_each_players_games():
    event = Event([], [Pairing(n, n + 1, Outcome.DRAWN) for n in range(1, 40)])
    assert cells(event, by_start_no=True)[2] == ["1b½ 3w½"]
