"""JSON records, and the ledger's own game list in JSON and in CSV."""

import csv
import io
import json

import pytest

from tests.formats.tables.test_doubts import outcomes
from tests.formats.tables.test_reader import places, read, scores, sides
from tests.formats.tables.test_several import ranks
from tests.formats.test_teams import seats
from tests.stories import refused

GAMES = [
    {"date": "2026-03-02", "white": "Ada", "black": "Ben", "result": 1},
    {"result": 0.5, "black": "Cy", "white": "Ben", "date": "2026-03-09", "notes": None},
]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (json.dumps(GAMES, indent=1), [2, 8]),
        (json.dumps(GAMES), [1, 1]),
        ("\n\n".join(map(json.dumps, GAMES)), [1, 3]),
        (json.dumps({"players": [{"name": "Ada"}], "games": GAMES}), [1, 1]),
    ],
    ids=["indented", "compact", "lines", "under a key"],
)
def test_records(text, lines):
    reading = read(text)
    assert (sides(reading), outcomes(reading)) == (["Ada; Ben", "Ben; Cy"], ["1-0", "1/2-1/2"])
    assert list(reading.games.line) == lines


@pytest.mark.parametrize(
    ("record", "who", "score"),
    [
        ({"team1": ["Ada", "Ben"], "team2": ["Cy"], "score": [10, 6]}, "Ada + Ben; Cy", "10-6"),
        ({"p1": "Ada", "p2": "Cy", "score": [[11, 9], [11, 4]]}, "Ada; Cy", "11-9 11-4"),
        (
            {"home": {"name": "Ada", "goals": 2}, "away": {"name": "Cy", "goals": 0}},
            "Ada; Cy",
            "2-0",
        ),
        ({"players": ["Cy", "Ada", "Ben"], "scores": [-1, 5, 3]}, "Ada; Ben; Cy", "5-3--1"),
        ({"sides": [["Ada", "Ben"], ["Cy"]], "points": [10, 6]}, "Ada + Ben; Cy", "10-6"),
        (
            {"players": [{"name": n, "score": s} for n, s in (("Cy", 1), ("Ada", 5), ("Ben", 3))]},
            *("Ada; Ben; Cy", "5-3-1"),
        ),
    ],
)
def test_lists_and_objects_in_a_record(record, who, score):
    reading = read(json.dumps([record]))
    assert (sides(reading), scores(reading)) == ([who], [score])


def test_faults_have_their_lines():
    game = '{"winner": "Ada", "loser": "Ben"}'
    assert places(read(game, '{"winner": "Ada", "loser": "Ada"}')) == ["club.csv:2"]
    with refused("files.bad_json", place="club.csv:2"):
        read(game, game[:-4], end="")
    with refused("files.bad_json"):
        read(f"[{game},")
    with refused("files.no_json_record", place="club.csv:2"):
        read(f"[{game},", "7]")


def listed(names, result, **others):
    first, second = (" + ".join(side) or "?" for side in names[:2])
    return {
        **{"game_id": 1, "date": "2026-03-02", "white": first, "black": second, "result": result},
        **{"status": "played", "coloured": False, "white_id": None, "black_id": None},
        **{
            "sides": names,
            **dict.fromkeys(["points", "places", "score", "team1", "team2", "board"]),
        },
        **others,
    }


OWN_LIST = [
    listed([["Hill & Dale"], ["Ada; Jr"]], "1-0"),
    listed([["Ada"], ["Cy"]], "1-0", points=[1, 0], score="1-0"),
    listed([["Ada", "Ben"], ["Cy", "Di"]], "0-1", points=[0, 2], score="9-11 8-11"),
    listed(
        [["Ada"], ["Ben", "Di"], ["Cy"]], "1-0", points=[-2, 4, 4], places=[1, 2, 2], score="-2-4-4"
    ),
    listed([["Ada", "Ben"], []], "+/-", status="forfeit", team1="Rooks", team2="Pawns", board=2),
]


def as_csv(records):
    def cell(value):
        if not isinstance(value, list):
            return value
        return "; ".join(" + ".join(v) if isinstance(v, list) else str(v) for v in value)

    out = io.StringIO()
    csv.writer(out).writerows([records[0], *(map(cell, each.values()) for each in records)])
    return out.getvalue()


@pytest.mark.parametrize("written", [json.dumps, as_csv])
def test_the_ledgers_own_list(written):
    reading = read(written(OWN_LIST))
    assert (reading.problems, reading.notes) == ([], [])
    assert sides(reading) == [
        *(
            "Hill & Dale; Ada; Jr",
            "Ada; Cy",
            "Ada + Ben; Cy + Di",
            "Ada; Ben + Di; Cy",
            "Ada + Ben; ",
        )
    ]
    assert reading.games.particulars[0] is None
    assert outcomes(reading) == ["1-0", "1-0", "0-1", "1-0", "+/-"]
    assert scores(reading) == [None, "1-0", "9-11 8-11", "-2-4-4", None]
    assert (ranks(reading)[3], seats(reading)[4]) == ((1, 2, 2), (("Rooks", "Pawns"), 2))
