import pytest

from ledger.core.errors import LedgerError
from ledger.tournament.codes import parse_tiebreaks
from ledger.tournament.explanation import explain
from ledger.tournament.table import standings
from tests.tournament import held
from tests.tournament.events import from_chart


def test_the_working_shows_the_dummy_and_the_cut():
    working = explain(standings(from_chart(held.SWISS)), 4).workings[0]
    assert [(s.round, s.opponent, s.result, s.amount, s.counted) for s in working.steps] == [
        ("1", 12, "1", 3, True),
        ("2", None, "½", 2.5, False),
        ("3", 13, "1", 1.5, True),
        ("4", 3, "½", 3.5, True),
        ("5", 1, "½", 3.5, True),
    ]
    assert "closing byes as draws" in working.steps[0].detail
    assert "capped at 2.5" in working.steps[1].detail
    assert (working.value, working.above, working.below) == (11.5, [3], [1, 16])


@pytest.mark.parametrize(
    ("player", "verdict"),
    [
        (2, "Place 1 was decided on points."),
        (4, "Level on points with 3 other players. Place 3 was decided by BH/C1."),
        (16, "Level on points with 3 other players. Place 5 was decided by SB."),
    ],
)
def test_the_deciding_tiebreak_is_named(player, verdict):
    assert explain(standings(from_chart(held.SWISS)), player).verdict == verdict


def test_direct_encounter_is_shown_each_time_it_is_applied():
    why = explain(standings(from_chart(held.ROUND_ROBIN), parse_tiebreaks("DE")), 2)
    assert [(s.opponent, s.amount) for s in why.workings[0].steps] == [(1, 0), (3, 0.5), (3, 0.5)]
    assert why.shared_with == [3]
    assert why.verdict.endswith("shared with 1 player: no tie-break after DE separates them.")


def test_a_stranger_is_refused():
    with pytest.raises(LedgerError, match="did not take part"):
        explain(standings(from_chart(held.SWISS)), 99)
