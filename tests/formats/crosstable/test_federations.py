"""The crosstables of US Chess and of the European Go Federation."""

from datetime import date

from tests.formats.messages import faults
from tests.formats.tables.test_doubts import answered, outcomes
from tests.formats.tables.test_reader import places, read
from tests.formats.trf.test_reader import games_of
from tests.stories import refused

RULE = "-" * 60
US = [
    *("Harbour Quads", "Event Date(s) 2026-03-07 thru 2026-03-08", RULE),
    " Pair | Player Name                     |Total|Round|Round|Round|",
    " Num  | USCF ID / Rtg (Pre->Post)       | Pts |  1  |  2  |  3  |",
    RULE,
    "    1 | ADA QUILL                       |2.5  |W   3|X   2|H    |",
    "   ZZ | 90000001 / R: 1700   ->1712     |N:4  |B    |     |     |",
    "      |            Q: 1650   ->1660     |     |     |     |     |",
    RULE,
    "    2 | BEN MARSH                       |1.5  |B    |F   1|D   3|",
    "   ZZ | 90000002 / R:  950P12-> 960P13  |     |     |     |W    |",
    RULE,
    "    3 | CY THORN                        |0.5  |L   1|U    |D   2|",
    "   ZZ | 90000003 / R: Unrated-> 900P2   |     |W    |     |B    |",
    RULE,
]
GO = [
    *("; EV[Harbour Go]", "; DT[2026-03-07,2026-03-08]", ";", "; Pl Name Rk Co Club MMS"),
    " 1 Quill Ada        2d XX Hrbr 3=  3+/b0  2+!w0  0=     |10000001",
    " 2 van_Marsh Ben   1k XX Hrbr 2=  0+     1-!b0  3=/w   |10000002",
    " 3 Thorn Cy        12K XX Pond 1   1-/w0  0-     2=/b   ; left early",
]


def test_us_chess():
    reading = read(*US)
    assert games_of(reading) == [
        ("1", "CY THORN", "ADA QUILL", "0-1"),
        ("1", "BEN MARSH", None, "bye"),
        ("2", "ADA QUILL", "BEN MARSH", "+/-"),
        ("2", "CY THORN", None, "zero-point bye"),
        ("3", "BEN MARSH", "CY THORN", "1/2-1/2"),
        ("3", "ADA QUILL", None, "half-point bye"),
    ]
    event = reading.games.event[0]
    assert [(e.rating, e.person.fide_id) for e in event.entrants] == [
        (1700, None),
        (950, None),
        (None, None),
    ]
    assert (event.name, event.start, event.end) == (
        "Harbour Quads",
        date(2026, 3, 7),
        date(2026, 3, 8),
    )
    assert (reading.notes, reading.problems) == ([], [])


def test_us_chess_faults():
    assert places(read(*(line.replace("W   3", "?   3") for line in US))) == ["club.csv:7"]
    with refused("charts.second_table"):
        read(*US, *US)
    with refused("charts.cut_before_opponent"):
        read(*US[:-3])
    with refused("charts.cut_in_last_row"):
        read(*US[:-3], US[-3][:-8], end="")


def test_egf():
    reading = read(*GO)
    assert games_of(reading) == [
        ("1", "Thorn, Cy", "Quill, Ada", "0-1"),
        ("1", "van Marsh, Ben", None, "bye"),
        ("2", "Quill, Ada", "van Marsh, Ben", "+/-"),
        ("2", "Thorn, Cy", None, "zero-point bye"),
        ("3", "van Marsh, Ben", "Thorn, Cy", "1/2-1/2"),
        ("3", "Quill, Ada", None, "half-point bye"),
    ]
    assert (reading.games.event[0].name, reading.games.day[0]) == ("Harbour Go", date(2026, 3, 7))


def test_a_handicap_is_asked_about():
    lines = [line.replace("1-/w0", "1-/w4") for line in GO]
    assert outcomes(answered(lines, "rate-handicap"))[0] == "0-1"
    assert outcomes(answered(lines, "unrated-handicap"))[0] == "0-1 unrated"


def test_a_slip_in_a_go_table_loses_no_round():
    reading = read(*(line.replace("3+/b0", "3x/b0") for line in GO))
    assert (faults(reading), places(reading)) == (["charts.bad_go_round"], ["club.csv:5"])
