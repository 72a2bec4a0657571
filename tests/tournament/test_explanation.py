import pytest

from ledger.tournament.codes import parse_tiebreaks
from ledger.tournament.explanation import explain
from ledger.tournament.ranking import rank_event
from tests.stories import refused, values_of
from tests.tournament import held
from tests.tournament.events import from_chart


def test_the_working_shows_the_dummy_and_the_cut():
    working = explain(rank_event(from_chart(held.SWISS)), 4).workings[0]
    assert [(s.round, s.opponent, s.result, s.amount, s.counted) for s in working.steps] == [
        ("1", 12, "1", 3, True),
        ("2", None, "½", 2.5, False),
        ("3", 13, "1", 1.5, True),
        ("4", 3, "½", 3.5, True),
        ("5", 1, "½", 3.5, True),
    ]
    assert working.steps[0].detail.code == "ties.adjusted_score"
    assert values_of("ties.dummy_at_draws", working.steps[1].detail) == [{"basis": 2.5}]
    assert (working.value, working.above, working.below) == (11.5, [3], [1, 16])


@pytest.mark.parametrize(
    ("player", "code", "values"),
    [
        (2, "ties.on_points", {"place": 1}),
        (4, "ties.level", {"count": 3}),
        (4, "ties.decided_by", {"place": 3, "tiebreak": "BH/C1"}),
        (16, "ties.decided_by", {"place": 5, "tiebreak": "SB"}),
    ],
)
def test_the_deciding_tiebreak_is_named(player, code, values):
    (found,) = values_of(code, explain(rank_event(from_chart(held.SWISS)), player).verdict)
    assert values.items() <= found.items()


def test_direct_encounter_is_shown_each_time_it_is_applied():
    why = explain(rank_event(from_chart(held.ROUND_ROBIN), parse_tiebreaks("DE")), 2)
    assert [(s.opponent, s.amount) for s in why.workings[0].steps] == [(1, 0), (3, 0.5), (3, 0.5)]
    assert why.shared_with == [3]
    assert values_of("ties.shared_after", why.verdict) == [
        {"place": 2, "tiebreak": "DE", "count": 1}
    ]
    assert values_of("ties.then", why.workings[0].method)


def test_a_stranger_is_refused():
    with refused("ties.not_in_event"):
        explain(rank_event(from_chart(held.SWISS)), 99)
