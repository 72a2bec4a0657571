"""Scores are kept as they were played, and results at chess have none."""

import pytest

from tests.formats.messages import faults
from tests.formats.tables.test_doubts import outcomes
from tests.formats.tables.test_reader import column, places, read, scores


@pytest.mark.parametrize(
    ("header", "cells", "outcome", "score"),
    [
        ("home,away,score", "1:3", "0-1", "1-3"),
        ("p1,p2,score 1,score 2", "10,6.0", "1-0", "10-6"),
        ("white,black,result", "11-9 7-11 11-4", "1-0", "11-9 7-11 11-4"),
        ("p1,p2,set1,set2,set3", "6:2,3:6,7:10", "0-1", "6-2 3-6 7-10"),
        ("Spieler 1,Spieler 2,1. Satz,2. Satz,3. Satz", "11:5,11:7,-", "1-0", "11-5 11-7"),
        ("p1,p2,g1_t1,g1_t2,g2_t1,g2_t2,g3_t1,g3_t2", "9,21,19,21,,", "0-1", "9-21 19-21"),
        ("home,away,home set 1,home set 2,away set 1,away set 2", "6,7,1,5", "1-0", "6-1 7-5"),
        ("Winner,Loser,W1,L1,W2,L2", "6,3,6,4", "1-0", "6-3 6-4"),
        ("p1,p2,result,game 1,game 2", "2-0,11-3,11-8", "1-0", "11-3 11-8"),
        ("p1,p2,sets 1,sets 2,set 1,set 2", "0,2,3-6,4-6", "0-1", "3-6 4-6"),
        ("winner,loser,score", "4-11", "1-0", "11-4"),
        ("p1,p2,winner,score", "Ben,6-3 6-4", "0-1", "3-6 4-6"),
        ("p1,p2,winner,score", "Ben,7-7", "0-1", "7-7"),
        ("player,opponent,result,score", "L,8-11", "0-1", "8-11"),
        ("home,away,result,home goals,away goals", "A,1,3", "0-1", "1-3"),
        ("white,black,result", "1-0", "1-0", None),
        ("p1,p2,score1,score2", "0.5,0.5", "1/2-1/2", None),
        ("white,black,result,white points,black points", "1-0,4,2", "1-0", None),
        ("winner,loser,score", "6-3 1-1 RET", "1-0", None),
        ("p1,p2,score,status", "3-0,forfeit", "+/-", None),
    ],
)
def test_scores(header, cells, outcome, score):
    reading = read(*column(header, cells))
    assert (outcomes(reading), scores(reading), reading.notes) == ([outcome], [score], [])
    assert score or reading.games.particulars == [None]


def test_among_match_scores_one_nil_is_a_score_and_equal_scores_are_shared():
    reading = read(*column("home,away,score", "3-1", "1-0", "0-0", "", "3:1"))
    assert scores(reading) == ["3-1", "1-0", "0-0", None, "3-1"]
    assert reading.games.particulars[0] is reading.games.particulars[4]


def test_sets_that_decide_nothing():
    reading = read(*column("p1,p2,set1,set2,set3", "6-1,6-1,", "6-1,1-6,", "6-1,3-3,", ",,"))
    assert places(reading) == ["club.csv:3", "club.csv:4"]
    assert (faults(reading), outcomes(reading)) == (["cells.undecided_sets"] * 2, ["1-0", "*"])


def test_sets_against_the_result_are_a_bad_row():
    reading = read(*column("p1,p2,result,set1,set2", "2-0,3-6,4-6"))
    assert (scores(reading), faults(reading)) == ([], ["tables.score_disagrees"])


@pytest.mark.parametrize(
    ("cells", "answer"),
    [
        ("6-3,6-4,,", "score=x+y+z"),
        ("6,3,6,4", "score=C+D+E+F"),
        ("6,3,6,4", "score1=3+5,score2=4+6"),
    ],
)
def test_named_sets(cells, answer):
    lines = column("p1,p2,x,y,z,zz", cells)
    first = read(*lines, columns=answer)
    assert scores(first) == scores(read(*lines, remembered=first.to_remember)) == ["6-3 6-4"]
