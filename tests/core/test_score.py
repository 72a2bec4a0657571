"""A score and its stored spelling."""

import pytest

from ledger.core.score import Score


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("3-1", Score((3, 1))),
        ("2.5-1.5", Score((2.5, 1.5))),
        ("11-9 7-11 11-4", Score((2, 1), ((11, 9), (7, 11), (11, 4)))),
        ("1250000-0--12.25", Score((1_250_000, 0, -12.25))),
        ("-3--5", Score((-3, -5))),
    ],
)
def test_spelling(text, score):
    assert (str(score), repr(Score.parse(text))) == (text, repr(score))


def test_swapped():
    assert Score.parse("11-9 7-11 11-4").swapped() == Score((1, 2), ((9, 11), (11, 7), (4, 11)))


def test_one_set_is_a_plain_score():
    assert Score.of_sets([(21, 15)]) == Score((21, 15))
