"""Two sides of any size, in columns or in a cell."""

import pytest

from ledger.core.errors import UnknownColumns
from ledger.core.questions import Answers, Unanswered
from ledger.formats.files import read_results
from ledger.formats.records import ReadOptions
from tests.formats.messages import faults, has, noted
from tests.formats.tables.test_doubts import answered, outcomes
from tests.formats.tables.test_reader import places, read, scores, sides
from tests.stories import refused

PAIRS = "Ada + Ben; Cy + Di"
FOUR = "Ada,Ben,Cy,Di"


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("red_1,red_2,yellow_1,yellow_2,red_score,yellow_score", f"{FOUR},10,6"),
        ("Red Offense,Red Defense,Blue Offense,Blue Defense,Winner", f"{FOUR},red"),
        ("north1,north2,south1,south2,north score,south score", f"{FOUR},10,6"),
        ("winner1,winner2,loser1,loser2", FOUR),
        ("winner1_id,winner2_id,winner1_name,winner2_name,loser1_name,loser2_name", f"7,8,{FOUR}"),
        ("Winner,Winner,Loser,Loser", FOUR),
        ("offense1,defense1,offense2,defense2,score1,score2", f"{FOUR},10,6"),
        ("Team A,Team B,Team A P1,Team A P2,Team B P1,Team B P2,Score", f"X,Y,{FOUR},10-6"),
        ("Winner,Partner,Loser,Partner", FOUR),
        ("Winner,Winner 2,Loser,Loser 2", FOUR),
        ("Winners,Losers", "Ada & Ben,Cy & Di"),
        ("Player,Partner,Opponent 1,Opponent 2,Result", f"{FOUR},W"),
        ("Player,Partner,Opponent,Opponent partner,Result", f"{FOUR},won"),
        ("Player,Partner,Opponents,Result", "Ada,Ben,Cy / Di,won"),
        ("Player 1,Player 2,Opponent 1,Opponent 2,Score", f"{FOUR},21-15"),
        ("Player 1,Player 2,Partner 1,Partner 2,Winner", "Ada,Cy,Ben,Di,Ben"),
        ("Player 1,Player 2,Score,Player 3,Player 4", "Ada,Ben,21-15,Cy,Di"),
        ("team1_player1,team1_player2,team2_player1,team2_player2,winner_team", f"{FOUR},1"),
        ("player1_team1,player2_team1,player1_team2,player2_team2,winner", f"{FOUR},Team 1"),
        ("Player 1A,Player 1B,Player 2A,Player 2B,Winner", f"{FOUR},Ben & Ada"),
        ("A1,A2,B1,B2,Score A,Score B", f"{FOUR},21,9"),
        ("Home 1,Home 2,Away 1,Away 2,Result", f"{FOUR},3-1"),
        ("Team 1,Team 2,Score", "Ada+Ben,Cy+Di,21-15"),
        ("Pareja 1,Pareja 2,Resultado", "Ada y Ben,Cy y Di,6-3 6-4"),
        ("Ganador 1,Ganador 2,Perdedor 1,Perdedor 2", FOUR),
        ("Rot Sturm,Rot Abwehr,Blau Sturm,Blau Abwehr,Tore Rot,Tore Blau", f"{FOUR},6,2"),
        ("Joueur,Partenaire,Adversaire 1,Adversaire 2,Résultat", f"{FOUR},victoire"),
    ],
)
def test_shapes(header, row):
    reading = read(header, row)
    assert (sides(reading), outcomes(reading)) == ([PAIRS], ["1-0"])
    assert (reading.games.coloured, reading.notes) == ([False], [])


def test_singles_and_doubles_in_columns():
    rows = "Ada,,Cy,-", ",Ben,Cy,Di", "Ada,Ada,Cy,Cy", "Na,Ben,Cy,NA"
    reading = read("winner1,winner2,loser1,loser2", *rows)
    assert sides(reading) == ["Ada; Cy", "Ben; Cy + Di", "Ada; Cy", "Na + Ben; Cy"]
    assert reading.games.particulars[0] is reading.games.particulars[2] is None


def test_singles_and_doubles_in_cells():
    rows = "Ada,Cy,11-9 11-4", "Ada / Ben,Cy / Di,9-11 8-11", "Ben & Ada,Di & Cy,11-6 11-9"
    reading = read("Player 1,Player 2,Score", *rows)
    assert sides(reading) == ["Ada; Cy", PAIRS, "Ben + Ada; Di + Cy"]
    assert (outcomes(reading), scores(reading)[1]) == (["1-0", "0-1", "1-0"], "9-11 8-11")
    assert reading.games.white[0] is reading.games.particulars[2].sides[0][1]


def test_bad_sides():
    rows = "Ada / Ben,Cy / ben", "Ada / Ben,", "Ada / Ada,Cy / Di", "Ada /,Cy / Di"
    reading = read("winner,loser", *rows, "Ada / Cy,Ben / Di")
    assert places(reading) == [f"club.csv:{line}" for line in (2, 3, 4, 5)]
    assert faults(reading) == [
        *("cells.self_play", "cells.missing_name", "cells.twice_on_side", "cells.empty_side")
    ]


def test_guests_defaults_and_byes():
    rows = "Guest,Ben,Cy,Di,1-0", "Ada,Ben,w/o,,", ",BYE,Cy,Di,", "?,?,Cy,Di,0-1"
    reading = read("a1,a2,b1,b2,result", *rows)
    assert sides(reading) == ["Ben; Cy + Di", "Ada + Ben; ", "Cy + Di; ", "; Cy + Di"]
    assert outcomes(reading) == ["1-0 unrated", "+/-", "bye", "0-1 unrated"]
    assert sorted(noted(reading)) == ["cells.unnamed_opponent", "cells.unnamed_partner"]


@pytest.mark.parametrize("club", ["Hill & Dale", "Fjord/Glimmer", "Hill and Dale"])
def test_a_club_with_a_sign_in_its_name(club):
    rows = f"{club},Birchby,2-1", f"Cowlip,{club},0-3", f"{club},Ashford,2-2"
    assert sides(read("home,away,score", *rows))[0] == f"{club}; Birchby"
    assert sides(read("home team,away team,score", rows[0])) == [f"{club}; Birchby"]


@pytest.mark.parametrize(
    "rows",
    [
        ("Ada & Ben,Cy", "Cy,Di"),
        ("Ada & Ben,Cy", "Ada,Cy", "Ada & Ben,Di", "Ada & Ben,Ed"),
        ("Ada & Ben,Cy & Di", "Ed,Flo", "Gil,Hal"),
        ('"Ada, Ben","Cy, Di"', '"Di, Ada","Ben, Cy"'),
    ],
)
def test_a_sign_that_proves_nothing(rows):
    assert sides(answered(("winner,loser", *rows), "partners"))[0].startswith("Ada + Ben; Cy")
    assert answered(("winner,loser", *rows), "one-name").games.particulars[0] is None


def test_an_answer_holds_for_its_names_only():
    lines = "winner,loser", "Ada & Ben,Cy & Di"
    first = read(*lines, answers=Answers(["one-name"]))
    assert sides(read(*lines, remembered=first.to_remember)) == ["Ada & Ben; Cy & Di"]
    with pytest.raises(Unanswered):
        read(*lines, "Ed & Flo,Cy & Di", remembered=first.to_remember)


def test_four_numbered_players_and_two_scores():
    lines = "Player 1,Player 2,Player 3,Player 4,Score 1,Score 2", f"{FOUR},10,4"
    assert sides(answered(lines, "adjacent")) == [PAIRS]
    assert sides(answered(lines, "alternate")) == ["Ada + Cy; Ben + Di"]
    assert sides(read(*lines, "Ada,,Cy,,10,8")) == [PAIRS, "Ada; Cy"]
    assert sides(read(*lines, "Ada,Cy,,,10,8"))[0] == "Ada + Cy; Ben + Di"


@pytest.mark.parametrize("heading", ["partner", "home helper"])
def test_a_player_in_another_column_is_never_dropped(heading):
    lines = f"{heading},home,away,score", "Ben,Ada,Cy,3-1", "Ada,Cy,Ben,3-2"
    assert sides(answered(lines, "partner-1"))[0] == "Ada + Ben; Cy"


def test_goals_in_each_half_are_no_partners():
    assert sides(read("home,away,home1,home2,away1,away2,score", "Ada,Cy,1,2,0,1,3-1")) == [
        "Ada; Cy"
    ]


@pytest.mark.parametrize(
    ("header", "answer"),
    [
        ("eka,toka,kolmas,nelos,x,y", "player1=A+B,player2=C+D,score1=x,score2=y"),
        ("eka,toka,kolmas,nelos,x,y", "winner=eka+toka,loser=3 + 4"),
        (
            "eka,toka,kolmas,nelos,x,y",
            "player1=1,partner1=2,player2=3,partner2=4,score1=5,score2=6",
        ),
        ("eka,toka,loser1,loser2,x,y", "winner=eka+toka"),
        ("Player 1,Player 2,Player 3,Player 4,Score 1,Score 2", "player1=1+2,player2=3+4"),
    ],
)
def test_named_sides(header, answer):
    first = read(header, f"{FOUR},10,6", columns=answer)
    assert has("tables.example_win", *first.notes, winner="Ada + Ben", loser="Cy + Di")
    assert sides(read(header, f"{FOUR},10,6", remembered=first.to_remember)) == [PAIRS]


def test_sides_that_are_not_named():
    lines = f"{FOUR},10,4", "Cy,Di,Ben,Ada,3,10", "Di,Ada,Ben,Cy,10,8", "Ben,Ada,Cy,Di,10,8"
    with pytest.raises(UnknownColumns):
        read(*lines)
    assert sides(read(*lines, columns="player1=1+2,player2=3+4,score1=5,score2=6"))[0] == PAIRS
    with refused("columns.cannot_join"):
        read(*lines, columns="winner=1,loser=2,date=5+6")


def test_a_garbled_partner():
    data = "winner1,winner2,loser1,loser2\nAda,Łukasz,Cy,Di\n".encode("cp1250")
    reading = read_results("club.csv", data, ReadOptions(encoding="cp1252"))
    assert (places(reading), len(reading.games)) == (["club.csv:2"], 0)
