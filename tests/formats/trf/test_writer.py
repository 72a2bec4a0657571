"""Writing TRF: the specification's columns, our own reader, and FIDE's checker."""

import subprocess
import sys
from dataclasses import replace
from datetime import date
from fractions import Fraction

import pytest

from ledger.core.outcome import Outcome, Scoring, Status, System
from ledger.formats.records import EntrantRecord, EventRecord, GameColumns, Person, ReadOptions
from ledger.formats.trf.reader import read_trf
from ledger.formats.trf.writer import write_trf
from tests.stories import refused

ADA = Person("Quill, Ada", "99000001", 1999)
BEN = Person("Märsh, Ben")
CY = Person("Thornton-Featherstonehaugh, Cyprian Aloysius")
DEE = Person("Vale, Dee")
ENTRANTS = [EntrantRecord(ADA, 1, 2105), EntrantRecord(BEN, 2, 1840), EntrantRecord(CY, 3)]
EVENT = EventRecord("Harbour Open", date(2026, 3, 1), date(2026, 3, 28), entrants=ENTRANTS)
THREE_POINTS = Scoring(Fraction(3), Fraction(1), Fraction(0), Fraction(2))
FULL_EVENT = replace(
    EVENT,
    system=System.SWISS,
    rounds=4,
    tiebreaks="BH/C1,SB",
    scoring=THREE_POINTS,
    entrants=[*ENTRANTS, EntrantRecord(DEE, 4, 1500, Fraction(-1, 2))],
)
SCHEDULE = [
    (1, ADA, BEN, Outcome.WHITE_WINS),
    (1, CY, None, Outcome.HALF_BYE),
    (2, BEN, CY, Outcome.WHITE_BY_FORFEIT),
    (2, ADA, None, Outcome.PAIRING_BYE),
    (3, CY, ADA, Outcome.DRAWN),
    (3, BEN, None, Outcome.FULL_BYE),
]


def columns(schedule, coloured=True):
    games = GameColumns()
    for number, white, black, outcome in schedule:
        known = coloured and outcome.status is not Status.BYE
        day = date(2026, 3, number)
        games.add(0, white, black, outcome, coloured=known, day=day, round=str(number))
    return games


def facts(games):
    names = [[person and person.name for person in side] for side in (games.white, games.black)]
    return sorted(zip(games.round, games.day, games.outcome, games.coloured, *names, strict=True))


def described(event):
    entrants = [
        (e.person.name, e.person.fide_id, e.person.born, e.start_no, e.rating, e.bonus)
        for e in event.entrants
    ]
    settings = (event.system, event.rounds, event.tiebreaks, event.scoring)
    return event.name, event.start, event.end, settings, entrants


def read_back(event, games):
    reading = read_trf("out.trf", write_trf(event, games), ReadOptions())
    assert reading.problems == []
    return reading


def test_fields_stand_in_the_columns_of_the_specification():
    lines = write_trf(EVENT, columns(SCHEDULE)).splitlines()
    ada = next(line for line in lines if line.startswith("001"))
    assert (ada[4:8], ada[14:47].rstrip(), ada[48:52]) == ("   1", "Quill, Ada", "2105")
    assert (ada[57:68], ada[69:79], ada[80:84]) == ("   99000001", "1999/00/00", " 2.5")
    assert (ada[85:89], ada[91:]) == ("   1", "   2 w 1  0000 - U     3 b =")
    assert "132".ljust(91) + "26/03/01  26/03/02  26/03/03" in lines


@pytest.mark.parametrize("event", [EVENT, FULL_EVENT, *(replace(EVENT, system=s) for s in System)])
@pytest.mark.parametrize("coloured", [True, False])
def test_an_event_reads_back_the_same(event, coloured):
    # Without colours, the side with the lower number comes first.
    schedule = SCHEDULE if coloured else [*SCHEDULE[:4], (3, ADA, CY, Outcome.DRAWN)]
    games = columns(schedule, coloured)
    reading = read_back(event, games)
    assert facts(reading.games) == facts(games)
    assert described(reading.games.event[0]) == described(event)
    assert reading.notes == []


@pytest.mark.parametrize("outcome", list(Outcome))
def test_every_outcome_reads_back(outcome):
    opponent = None if outcome.status is Status.BYE else ADA
    games = columns([(1, CY, opponent, outcome), (2, ADA, BEN, Outcome.DRAWN)])
    assert facts(read_back(EVENT, games).games) == facts(games)


AGAINST_NOBODY = [
    (4, ADA, None, Outcome.UNRATED_WHITE_WINS),
    (4, None, BEN, Outcome.UNRATED_DRAWN),
]


def test_games_against_nobody_get_stand_ins_who_are_no_entrants():
    games = columns(SCHEDULE + AGAINST_NOBODY)
    reading = read_back(EVENT, games)
    assert facts(reading.games) == facts(games)
    assert len(reading.games.event[0].entrants) == 3


def test_what_the_format_cannot_hold_is_refused():
    with refused("trf.two_games_in_round", round=1):
        write_trf(EVENT, columns([SCHEDULE[0], SCHEDULE[0]]))
    with refused("trf.too_many_players", most=9999):
        write_trf(replace(EVENT, entrants=[EntrantRecord(ADA, 10_000)]), columns(SCHEDULE))
    with refused("trf.points_too_wide"):
        write_trf(replace(EVENT, scoring=Scoring(draw=Fraction(1, 3))), columns(SCHEDULE))


@pytest.mark.parametrize(
    ("event", "games", "points"),
    [
        (EVENT, columns(SCHEDULE), [2.5, 2, 1]),
        (EVENT, columns(SCHEDULE, coloured=False), [2.5, 2, 1]),
        (EVENT, columns(SCHEDULE + AGAINST_NOBODY), [3.5, 2.5, 1, 0, 0.5]),
        (EVENT, columns([*SCHEDULE, (4, ADA, BEN, Outcome.PENDING)]), [2.5, 2, 1]),
        (replace(EVENT, scoring=THREE_POINTS), columns(SCHEDULE), [6, 6, 2]),
        (FULL_EVENT, columns(SCHEDULE), [6, 6, 2, -0.5]),
    ],
)
def test_fides_checker_finds_the_same_points(tmp_path, event, games, points):
    pytest.importorskip("gacrux")
    path = tmp_path / "out.trf"
    path.write_text(write_trf(event, games), encoding="utf-8")
    command = [sys.executable, "-m", "gacrux.tiebreakchecker", "-i", path, "-b", "utf-8"]
    output = subprocess.run(
        [*command, "-s", "-d", "T", "-t", "PTS"], capture_output=True, text=True, check=False
    ).stdout
    rows = [line.split("\t") for line in output.splitlines() if line[:1].isdigit()]
    assert [float(row[-1]) for row in rows] == points, output


def test_a_rating_wider_than_its_columns_is_left_blank():
    event = replace(EVENT, entrants=[EntrantRecord(ADA, 1, 10_000), *ENTRANTS[1:]])
    entrants = read_back(event, columns(SCHEDULE)).games.event[0].entrants
    assert [entrant.rating for entrant in entrants] == [None, 1840, None]
