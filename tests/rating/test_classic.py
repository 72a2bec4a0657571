"""The `classic` rules. Expected figures are the club rules' examples, or worked out by hand."""

import pytest

from ledger import calc
from tests.stories import ratings, sheet


def classic(*arguments, **options):
    return calc(*arguments, rules="classic", **options)[0]


def test_the_worked_examples(ledger):
    lower, higher = classic(2400, 2600, "draw"), classic(2600, 2400, "draw")
    assert (lower["expected"], lower["rating"]) == (0.16, 2403)
    assert (higher["expected"], higher["rating"]) == (0.84, 2597)
    ledger.init(rules="classic")
    header = "date,white,black,result,WhiteElo,BlackElo"
    ledger.import_games(sheet("2025-01-05,Ada,Ben,1/2-1/2,2400,2600", header=header))
    assert ratings(ledger) == {"Ben": 2597, "Ada": 2403}


@pytest.mark.parametrize(
    ("lead", "expected"),
    [(0, 0.5), (20, 0.53), (30, 0.555), (180, 0.82), (250, 0.885), (400, 0.97), (900, 0.97)],
)
def test_the_table_is_interpolated_and_held_beyond_400(lead, expected):
    assert classic(1500 + lead, 1500, "win")["expected"] == expected
    assert classic(1500, 1500 + lead, "win")["expected"] == pytest.approx(1 - expected)


@pytest.mark.parametrize(("rating", "k"), [(1200, 30), (2000, 30), (2210, 19.5), (2400, 10)])
def test_k_comes_from_the_rating_alone(rating, k):
    assert {classic(rating, 2000, "win", games=games)["k"] for games in (0, 100)} == {k}


def test_half_a_point_goes_away_from_zero():
    # K is 25 at 2100.
    assert [classic(2100, 2100, result)["delta"] for result in ("win", "loss")] == [13, -13]


def test_a_half_that_floating_point_puts_a_hair_short_is_still_a_half():
    # 28 points ahead expects .55, and 10 x .45 is 4.5.
    assert classic(2428, 2400, "win")["delta"] == 5
