"""Tables that could be misread: each is read surely, asked about or refused."""

import re
import shlex
from datetime import date

import pytest

from ledger.core.errors import UnknownColumns
from ledger.core.questions import Answers, Unanswered
from tests.formats.messages import has
from tests.formats.tables.test_reader import column, places, read, results, sides, told
from tests.stories import refused, values_of


def answered(lines, answer, **options):
    """Asked first; then read with the answer, and once more from memory."""
    with pytest.raises(Unanswered):
        read(*lines, **options)
    first = read(*lines, answers=Answers([answer]), **options)
    assert not re.search("ada|ben", re.sub(":[0-9a-f]{20}", "", str(first.to_remember)), re.I)
    again = read(*lines, remembered=first.to_remember, **options)
    assert (told(again), again.games.day) == (told(first), first.games.day)
    return again


def outcomes(reading):
    return [str(outcome) for outcome in reading.games.outcome]


def advised(fault):
    """The --columns that a problem or a refusal offers, as a shell would pass it on."""
    (option,) = values_of("columns.option", fault.message)
    (columns,) = shlex.split(option["for_shell"])
    return columns


@pytest.mark.parametrize(
    ("remark", "outcome"),
    [
        *((won, "1-0") for won in ("", "Ada", "6-4 2-1 ret.", '"11-3, 11-8"', "won on time")),
        ("draw by agreement", "1/2-1/2"),
        ("3-0 w/o", "+/-"),
        ("postponed", "*"),
    ],
)
def test_a_remark_beside_a_winner(remark, outcome):
    assert results(*column("winner,loser,result", remark)) == [outcome]


@pytest.mark.parametrize(
    "remark", ["abandoned", "Ben", "disputed 2-1", "02-Jan", "½-½ time", "X", "2-2 aet"]
)
def test_a_remark_that_is_not_understood_is_no_win(remark):
    lines = column("winner,loser,result", remark)
    (problem,) = read(*lines).problems
    assert results(*lines, columns=advised(problem)) == ["1-0"]


@pytest.mark.parametrize("header", ["winner,loser,result", "white,black,result", "p1,p2,winner"])
def test_a_void_result(header):
    reading = read(f"{header},date", "Ada,Ben,Cancelled,2026-03-05")
    assert (told(reading), reading.problems, reading.void_days) == ([], [], [date(2026, 3, 5)])


def test_a_draw_is_nobodys_name():
    assert places(read("winner,loser", "Draw,Ben", "Drew,Ben")) == ["club.csv:2"]


@pytest.mark.parametrize("heading", ["draw", "rated"])
def test_a_flag_that_is_not_understood(heading):
    lines = column(f"winner,loser,{heading}", "perhaps")
    (problem,) = read(*lines).problems
    assert results(*lines, columns=advised(problem)) == ["1-0"]


def test_a_status_that_is_not_understood():
    lines = column("white,black,result,status", "1-0,Finished", "0-1,appealed", ",to arrange")
    assert outcomes(answered(lines, "unrated")) == ["1-0", "0-1 unrated", "*"]
    assert outcomes(answered(lines, "void")) == ["1-0", "*"]


def test_a_winner_and_a_score_must_agree():
    lines = column("p1,p2,score,winner", "11-4,Ada", "11-9,Ben", "7-7,Ben", "3-11,")
    reading = read(*lines)
    assert (outcomes(reading), places(reading)) == (["1-0", "0-1", "0-1"], ["club.csv:3"])
    assert results(*lines[:4], columns=advised(reading.problems[0])) == ["1-0", "0-1", "0-1"]
    assert places(read(*column("white,black,result,winner", "½-½,Ada"))) == ["club.csv:2"]


def test_an_opponent_who_did_not_come():
    rows = "Ada,Forfeit,1-0", "walkover,Ben,", "Cy,(no show),+/-", "Di,Riposo,1-0", "Ed,W.O.,½-½"
    reading = read("white,black,result", *rows)
    assert told(reading) == [
        ("Ada", None, "+/-"),
        (None, "Ben", "-/+"),
        ("Cy", None, "+/-"),
        ("Di", None, "bye"),
    ]
    assert places(reading) == ["club.csv:6"]


def test_annotated_scores():
    scores = "1-2 (aet)", "2-2 (1-0)", "1-1 (3-4 pens)", "0:3 kampflos", "4-1"
    assert results(*column("home,away,score", *scores)) == ["0-1", "1/2-1/2", "0-1", "-/+", "1-0"]
    unsure = read(*column("home,away,score", "4-1", "1-1 (4-3)", "2-1 ret.", "11-9 7-11"))
    assert len(unsure.problems) == 3


def test_a_word_in_place_of_a_score():
    lines = column("home,away,score1,score2", "default,3", ",ff", "forfeit,forfeit", "P,P")
    assert results(*lines) == ["-/+", "+/-", "-/-", "*"]


def test_a_future_nil_nil_is_a_fixture():
    rows = "2-1,2026-03-05", "0-0,2026-03-12", "0-0,2199-03-19"
    assert results(*column("home,away,score,date", *rows)) == ["1-0", "1/2-1/2", "*"]
    assert results(*column("home,away,score,status", "2-1,FT", "0-0,scheduled")) == ["1-0", "*"]


@pytest.mark.parametrize("scores", [("1-0", "0-1"), ("11-7", "9-11")])
def test_a_nil_nil_that_nothing_explains(scores):
    lines = column("home,away,result", *scores, "0-0")
    assert outcomes(answered(lines, "draw")) == ["1-0", "0-1", "1/2-1/2"]
    assert outcomes(answered(lines, "unplayed"))[2] == "*"


def test_a_game_with_no_winner():
    lines = column("p1,p2,winner,date", "Ada,2026-03-05", ",2026-03-12", ",2199-03-19", ",")
    assert outcomes(answered(lines, "draw")) == ["1-0", "1/2-1/2", "*", "*"]
    assert results(*column("p1,p2,winner", "draw", "")) == ["1/2-1/2", "*"]


def test_a_last_name_that_may_be_cut():
    lines = "winner,loser", "Benita,Ada", "Ada,Ben"
    assert len(answered(lines, "whole", end="").games) == 2
    assert places(answered(lines, "cut", end="")) == ["club.csv:3"]


def test_a_first_row_that_may_be_a_header():
    lines = "Eka,Toka", "Ada,Ben"
    assert len(answered(lines, "header", columns="winner=1,loser=2").games) == 1
    assert len(answered(lines, "game", columns="winner=1,loser=2").games) == 2


@pytest.mark.parametrize(
    ("heading", "cells"),
    [("Giorno", "5 marzo 2026"), ("time", "2026-03-05_19-30"), ("Year,Month,Day", "2026,3,5")],
)
def test_dates_are_found_beside_named_columns(heading, cells):
    reading = read(f"eka,toka,{heading}", f"Ada,Ben,{cells}", columns="winner=eka,loser=toka")
    assert reading.games.day == [date(2026, 3, 5)]


def test_an_unused_column_of_dates():
    lines = column("winner,loser,pvm", "2026-03-05")
    assert answered(lines, "date-3").games.day == [date(2026, 3, 5)]
    assert answered(lines, "undated").games.day == [None]
    assert read(*lines, columns="date=none").games.day == [None]


def test_an_unused_column_of_players():
    lines = "winner,middle,loser", "Ada,Ben,Cy", "Ben,Cy,Ada"
    assert len(answered(lines, "ignore").games) == 2
    assert sides(answered(lines, "placed")) == ["Ada; Ben; Cy", "Ben; Cy; Ada"]
    assert sides(answered(lines, "partner-2")) == ["Ada; Cy + Ben", "Ben; Ada + Cy"]


@pytest.mark.parametrize(
    ("lines", "ignored", "used"),
    [
        (column("winner,loser,tulos", "1-0", "½-½"), "1-0", "1/2-1/2"),
        (column("winner,loser,WPts,LPts", "9,4", "5,5"), "1-0", "1/2-1/2"),
        (column("p1,p2,score,champ", "11-4,Ada", "11-9,Ben"), "1-0", "0-1"),
        (column("home,away,result,home goals,away goals", "H,2,0", ",1,3"), "*", "0-1"),
    ],
)
def test_an_unused_column_that_gives_other_results(lines, ignored, used):
    assert outcomes(answered(lines, "ignore")) == ["1-0", ignored]
    assert outcomes(answered(lines, "use")) == ["1-0", used]


def test_a_draw_far_down_an_unused_column():
    with refused("columns.other_results", Unanswered) as asked:
        read(*column("winner,loser,tulos", *["1-0"] * 500, "½-½"))
    assert asked.value.question.rows == [["Ada", "Ben", "½-½"]]


def test_harmless_columns_are_not_asked_about():
    reading = read(
        "id,white,black,score,half time,arbiter,entered by,born,crowd,whitepts,blackpts,copy,notes",
        "40001,Ada,Ben,1-0,0-1,Cy,Ben,1990-01-02,45100,0,1,1-0,tense",
        "40002,Ben,Cy,0-1,1-0,Ada,Ben,1985-03-04,31200,2,1,0-1,",
        "40003,Cy,Ada,1-0,0-0,Ben,Ada,2001-05-06,52000,1,2,1-0,late",
    )
    assert (outcomes(reading), reading.notes) == (["1-0", "0-1", "1-0"], [])


@pytest.mark.parametrize(
    "lines",
    [
        ("pvm,sarja,koti,vieras,tulos", "2026-03-05,Cup,Ada,Ben,3-1", "2026-03-05,Cup,Ben,Cy,0-2"),
        ("nro,eka,x,y,toka,pvm", "1,Ada,3,1,Ben,2026-03-05", "2,Ben,0,2,Cy,2026-03-05"),
        ("pvm,eka nimi,toka,paras", "2026-03-05,Ada,Ben,Ada", "2026-03-05,Ben,Cy,Cy"),
        ("Cup,Ada,Ben,1-0,2026-03-05", "Cup,Ben,Cy,0-1,2026-03-05"),
        ("date,home,away,home goals,away goals,home points,away points",
         "2026-03-05,Ada,Ben,3,1,3,0", "2026-03-05,Ben,Cy,0,2,0,3"),
        ("date,player,opponent,colour,result",
         "2026-03-05,Ada,Ben,b,1-0", "2026-03-05,Ben,Cy,w,0-1"),
    ],
)  # fmt: skip
def test_suggested_columns_work_as_printed(lines):
    with pytest.raises(UnknownColumns) as refusal:
        read(*lines)
    reading = read(*lines, columns=advised(refusal.value))
    assert told(reading) == [("Ada", "Ben", "1-0"), ("Ben", "Cy", "0-1")]
    assert has("tables.example_dated_win", *reading.notes, winner="Ada", day=date(2026, 3, 5))


def test_no_single_set_is_suggested_for_the_result():
    with refused("columns.sets", UnknownColumns) as refusal:
        read("player1,player2,eka,toka", "Ada,Ben,6-3,6-4")
    assert not refusal.value.likely


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        (("eka,toka,Score 1,Score 2", "Ada,Ben,3,1"), "player1=eka,player2=toka"),
        (("Player 1,Player 2,Score 1,Score 2", "Ben,Ada,1,3"), "player1=2,player2=1"),
        (("paras,Loser", "Ada,Ben"), "winner=paras"),
        (("eka,toka,tulos", "Ada,Ben,1-0"), "white=1,black=2"),
        (("Ada,Ben,2-0",), "score=3"),
    ],
)
def test_roles_left_out_are_found(lines, answer):
    assert told(read(*lines, columns=answer)) == [("Ada", "Ben", "1-0")]


def test_advice_keeps_the_columns_that_were_named():
    lines = "eka,toka,tulos", "Ada,Ben,2-0"
    (problem,) = read(*lines, columns="white=eka,black=toka,result=tulos").problems
    assert results(*lines, columns=advised(problem)) == ["1-0"]


def test_match_scores_with_no_header():
    assert results("Ada,Ben,3-2", "Ben,Cy,1-1", "Cy,Ada,0-4") == ["1-0", "1/2-1/2", "0-1"]


def test_a_rule_between_two_rows_starts_no_new_table():
    rule = "|---|---|"
    assert len(read("|Winner|Loser|", rule, "|Ada|Ben|", rule, "|Ben|Cy|", rule).games) == 2


def test_markdown():
    reading = read(
        "# Ladder",
        "| Rank | Name |",
        "| --: | --- |",
        "| 1 | Ada |",
        "## 5 March 2026",
        "Winner | Loser",
        ":-- | --",
        "**Ada** | [Ben](ben.md)",
        "",
        "A good night, all told.",
        "## 12 March 2026",
        "| Winner | Loser |",
        "|---|---|",
        r"| Cy \| Co | Ada |",
    )
    assert (told(reading), reading.problems) == (
        [("Ada", "Ben", "1-0"), ("Cy | Co", "Ada", "1-0")],
        [],
    )
    assert (list(reading.games.line), [day.day for day in reading.games.day]) == ([8, 14], [5, 12])
    assert values_of("tables.no_header", *reading.notes) == [{"place": "club.csv:2"}]
