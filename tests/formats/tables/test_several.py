"""Games of three sides or more."""

from datetime import date

import pytest

from tests.formats.messages import faults
from tests.formats.tables.test_doubts import answered, outcomes
from tests.formats.tables.test_reader import places, read, scores, sides

SCORED = "player1,score1,player2,score2,player3,score3"


def ranks(reading):
    return [own.places if own else () for own in reading.games.particulars]


@pytest.mark.parametrize(
    ("lines", "score"),
    [
        ((SCORED, "Ben,20,Cy,-3,Ada,25"), "25-20--3"),
        (("Player A,Player B,Player C,Score A,Score B,Score C", "Cy,Ada,Ben,1,3,2"), "3-2-1"),
        (("red,blue,green,red score,blue score,green score", "Cy,Ada,Ben,1,3,2"), "3-2-1"),
        (("p1,p2,p3,p1 place,p2 place,p3 place", "Cy,Ada,Ben,3rd,1st,2nd"), None),
        ((f"{SCORED},winner", "Ben,20,Cy,31,Ada,12,Ada"), "12-20-31"),
        ((f"{SCORED},winner", "Ben,20,Cy,9,Ada,20,Ada"), "20-20-9"),
        (("Player,Score,Player,Score,Player,Score", "Cy,1,Ada,3,Ben,2"), "3-2-1"),
        (("winner,second,loser", "Ada,Ben,Cy"), None),
        (("3rd,2nd,1st,4th", "Cy,Ben,Ada,"), None),
        (
            ("1st place,1st score,2nd place,2nd score,3rd place,3rd score", "Ada,1,Ben,5,Cy,9"),
            "1-5-9",
        ),
        (("1. Platz,2. Platz,3. Platz", "Ada,Ben,Cy"), None),
        (("primero,segundo,tercero", "Ada,Ben,Cy"), None),
        (("players,scores", '"Ben, Ada, Cy","7, 10, 4"'), "10-7-4"),
        (("game,player,score", "1,Ben,7", "1,Ada,10", "1,Cy,4"), "10-7-4"),
        (("match id,name,place,points", "x,Ben,2,7", ",Ada,1,4", ",Cy,3,10"), "4-7-10"),
        (("Partie,Spieler,Punkte,Sieger", "1,Ben,10,nein", "1,Ada,10,ja", "1,Cy,4,"), "10-10-4"),
    ],
)
def test_shapes(lines, score):
    reading = read(*lines)
    assert (sides(reading), ranks(reading)) == (["Ada; Ben; Cy"], [(1, 2, 3)])
    assert (scores(reading), outcomes(reading), reading.games.coloured) == (
        [score],
        ["1-0"],
        [False],
    )


def test_ties_empty_seats_and_unplayed_games():
    reading = read(SCORED, "Ada,5,Ben,9,Cy,9", "Ada,5,,0,Cy,9", "Ada,,Ben,,Cy,")
    assert sides(reading) == ["Ben; Cy; Ada", "Ada; Cy", "Ada; Ben; Cy"]
    assert (ranks(reading), outcomes(reading)) == ([(1, 1, 3), (), ()], ["1/2-1/2", "0-1", "*"])
    assert ranks(read("1st,2nd,3rd", "Ada,Ben = Cy,Di")) == [(1, 2, 2, 4)]


@pytest.mark.parametrize(
    "lines",
    [
        ("Player 1,Player 2,Player 3,Player 4,Winner", "Ben,Cy,Ada,Di,ada"),
        ("Date,Game,Players,Winner", "2026-03-02,Tiles,Ben/Cy/Ada/Di,Ada"),
        ("game,player,won", "1,Ben,0", "1,Cy,0", "1,Ada,1", "1,Di,0"),
    ],
)
def test_only_a_winner(lines):
    reading = read(*lines)
    assert (sides(reading), ranks(reading)) == (["Ada; Ben; Cy; Di"], [(1, 2, 2, 2)])


def test_one_winner_and_several_losers():
    lines = "winner,loser 1,loser 2", "Ada,Ben,Cy"
    assert ranks(answered(lines, "alone")) == [(1, 2, 2)]
    assert sides(answered(lines, "together")) == ["Ada; Ben + Cy"]
    lines = "winner,losers", "Ada,Ben/Cy", "Ben,Ada/Cy", "Cy,Ada/Ben", "Ada,Cy"
    assert ranks(answered(lines, "alone")) == [(1, 2, 2)] * 3 + [()]


def test_three_pairs():
    assert sides(read("1st,2nd,3rd", "Ada & Ben,Cy & Di,Ed & Flo")) == [
        "Ada + Ben; Cy + Di; Ed + Flo"
    ]


@pytest.mark.parametrize(
    ("row", "code"),
    [
        ("Ada,5,Ben,9,ada,1,", "cells.self_play"),
        ("Ada,5,Ben,9,,1,", "cells.nobody_on_side"),
        ("Ada,5,Ben,9,Cy,,", "cells.bad_total"),
        ("Ada,5,,,,,", "cells.lone_side"),
        ("Ada,5,Ben,9,Cy,1,Ada", "tables.ranks_disagree"),
        ("Ada,5,Ben,9,Cy,1,Di", "tables.winner_did_not_play"),
    ],
)
def test_bad_rows(row, code):
    reading = read(f"{SCORED},winner", "Ada,1,Ben,2,Cy,3,", row)
    assert (faults(reading), places(reading), len(reading.games)) == ([code], ["club.csv:3"], 1)


def test_the_lowest_score_may_win():
    lines = f"game,{SCORED}", "Tiles,Ada,1,Ben,2,Cy,3", "Hearts,Ada,1,Ben,2,Cy,3"
    assert sides(answered(lines, "lowest")) == ["Cy; Ben; Ada", "Ada; Ben; Cy"]
    assert sides(answered(lines, "highest")) == ["Cy; Ben; Ada"] * 2
    strokes = "match,player,strokes", "1,Ada,72", "1,Ben,68"
    assert outcomes(answered(strokes, "lowest")) == ["0-1"]


def test_rows_of_players_make_games_by_their_key():
    reading = read(
        "date,game,player,score",
        *(f"2026-03-02,Tiles,{each}" for each in ("Ada,3", "Ben,2", "Cy,1")),
        *(f"2026-03-02,Tiles,{each}" for each in ("Ben,9", "Cy,8", "Ada,7")),
        *(f"2026-03-09,Tiles,{each}" for each in ("Ada,3", "Ben,4")),
        *(f"2026-03-16,Tiles,{each}" for each in ("Ada,3", "Ben,4", "Ada,5")),
    )
    assert sides(reading) == ["Ada; Ben; Cy", "Ben; Cy; Ada", "Ada; Ben"]
    assert (reading.games.line, reading.games.day[2]) == ([2, 5, 8], date(2026, 3, 9))
    assert faults(reading) == ["tables.games_run_together", "cells.self_play"]
    assert set(places(reading)) == {"club.csv:10"}


def test_a_game_is_not_rated_without_a_row_that_cannot_be_read():
    reading = read("game,player,score", "1,Ada,3", "1,Marsh, Ben,2", "1,Cy,1")
    assert (len(reading.games), places(reading)) == (0, ["club.csv:2", "club.csv:3"])


def test_rows_of_players_with_teams():
    header, rows = "game_id,team,player,score", ["1,red,Ada,10", "1,blue,Cy,6", "1,red,Ben,10"]
    reading = read(header, *rows, "1,blue,Di,6")
    assert (sides(reading), scores(reading)) == (["Ada + Ben; Cy + Di"], ["10-6"])
    own_goals = header, *rows, "1,blue,Di,1"
    assert scores(answered(own_goals, "together")) == ["20-7"]
    assert ranks(answered(own_goals, "alone")) == [(1, 1, 3, 4)]


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        (("x,y,z,date", "Ada,Ben,Cy,2026-03-02"), "winner=x,second=y,third=z"),
        (
            ("u,v,w,x,y,z", "Cy,Ben,Ada,1,2,3"),
            "player1=u,player2=v,player3=w,score1=x,score2=y,score3=z",
        ),
        (("peli,nimi,sija", "1,Cy,3", "1,Ada,1", "1,Ben,2"), "game=peli,player=nimi,place=sija"),
        (("game,player,pisteet", "1,Cy,1", "1,Ada,3", "1,Ben,2"), "score=pisteet"),
        (
            ("date,player,place", *(f"2026-03-02,{p}" for p in ("Cy,3", "Ada,1", "Ben,2"))),
            "game=date",
        ),
    ],
)
def test_named_columns(lines, answer):
    first = read(*lines, columns=answer)
    assert sides(first) == sides(read(*lines, remembered=first.to_remember)) == ["Ada; Ben; Cy"]
