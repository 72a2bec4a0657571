"""Scores, sides and places as they are typed."""

import pytest

from ledger.formats.values.scores import parse_score
from ledger.formats.values.sides import parse_places, parse_side
from tests.stories import refused


@pytest.mark.parametrize(
    ("text", "outcome", "score"),
    [
        *((chess, chess, None) for chess in ("1-0", "0-1", "1/2-1/2", "0-0", "+/-", "*")),
        ("6:10", "0-1", "6-10"),
        ("2-2", "1/2-1/2", "2-2"),
        ("2½-1½", "1-0", "2.5-1.5"),
        ("1-1 (3-4 pens)", "0-1", "1-1"),
        ("3-0 w/o", "+/-", None),
        ("11-1 9-11 9-11", "0-1", "11-1 9-11 9-11"),
        ("11:9, 7:11, 11:4", "1-0", "11-9 7-11 11-4"),
        ("6/4 6/3 0/0", "1-0", "6-4 6-3"),
        ("6-7(2) 6-4 (13-11)", "1-0", "6-7 6-4 13-11"),
        ("3-6 7-6 [8-10]", "0-1", "3-6 7-6 8-10"),
        ("7-6 (7-4) 7-6 (12-10)", "1-0", "7-6 7-6"),
        ("0-2 (9-11, 8-11)", "0-1", "9-11 8-11"),
    ],
)
def test_results(text, outcome, score):
    found, kept = parse_score(text)
    assert (found, kept and str(kept)) == (outcome, score)


def test_small_scores_where_scores_are_usual():
    found = [parse_score(text, match_scores=True) for text in ("1-0", "1-1", "0-0")]
    assert [(outcome, score.points) for outcome, score in found] == [
        ("1-0", (1, 0)),
        ("1/2-1/2", (1, 1)),
        ("1/2-1/2", (0, 0)),
    ]


def test_sides():
    assert parse_side(" Ann + Bob ") == parse_side("Ann+Bob") == ("Ann", "Bob")
    assert parse_side("Trinidad & Tobago") == ("Trinidad & Tobago",)
    assert parse_side("C++") == ("C++",)
    assert parse_side("C++ + #12") == ("C++", "#12")


def test_places():
    sides = ("Wen",), ("Una", "Yan"), ("Vik",), ("Xia",)
    assert parse_places("Wen > Una + Yan = Vik > Xia") == (sides, (1, 2, 2, 4))


@pytest.mark.parametrize(
    ("parse", "text", "code"),
    [
        (parse_score, "11-9 7-11", "cells.undecided_sets"),
        (parse_score, "11-9 9-9 11-4", "cells.undecided_sets"),
        (parse_score, "2-0 (9-11, 8-11)", "cells.bad_result"),
        (parse_score, "1-1", "cells.result_one_all"),
        *((parse_side, text, "cells.empty_side") for text in ("Ann + ", "Ann +", "+ Bob")),
        (parse_places, "Wen > > Xia", "cells.empty_side"),
        (parse_places, "Wen, Xia", "cells.bad_places"),
    ],
)
def test_refusals(parse, text, code):
    with refused(code):
        parse(text)
