"""Real TRF and PGN files against their published counts and points, where they are at hand."""

import csv
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from ledger.core.outcome import Scoring, Status
from ledger.formats.crosstable.reader import is_crosstable, read_crosstable
from ledger.formats.pgn.reader import is_pgn, read_pgn
from ledger.formats.records import ReadOptions
from ledger.formats.text import decode
from ledger.formats.trf.reader import is_trf, read_trf

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"


def listed(prefix):
    if not SAMPLES.is_dir():
        return []
    index = (SAMPLES / "INDEX.tsv").read_text(encoding="utf-8").splitlines()
    return [
        (row["file"], int(row["played_games"]))
        for row in csv.DictReader(index, delimiter="\t")
        if row["file"].startswith(prefix)
    ]


def text_of(name):
    return decode(name, (SAMPLES / name).read_bytes(), None).text


def played(reading):
    return sum(outcome.status is Status.PLAYED for outcome in reading.games.outcome)


def totals(reading):
    games, event = reading.games, reading.games.event[0]
    scoring, points = event.scoring or Scoring(), Counter()
    for white, black, outcome in zip(games.white, games.black, games.outcome, strict=True):
        points[white] += scoring.points(outcome, outcome.white)
        points[black] += scoring.points(outcome, outcome.black)
    return {entrant.start_no: points[entrant.person] for entrant in event.entrants}


@pytest.mark.parametrize(("name", "count"), listed("trf/"))
def test_trf(name, count):
    text = text_of(name)
    assert is_trf(text)
    assert not is_pgn(text)
    reading = read_trf(name, text, ReadOptions())
    assert (played(reading), reading.problems) == (count, [])
    column = {
        int(line[4:8]): Fraction(line[80:84])
        for line in text.splitlines()
        if line.startswith("001")
    }
    ahead = [points - column[no] for no, points in totals(reading).items() if points != column[no]]
    # Swiss-Manager leaves the bye of an open round out of the column.
    assert ahead == ([1] if "round4_paired" in name else [])


@pytest.mark.parametrize(("name", "count"), listed("pgn/"))
def test_pgn(name, count):
    text = text_of(name)
    assert is_pgn(text)
    assert not is_trf(text)
    reading = read_pgn(name, text, ReadOptions())
    no_shows = 1 if "lichess" in name else 0  # which the index counts as played
    assert played(reading) == count - no_shows
    assert len(reading.problems) == (4 if "dortmund" in name else 0)
    assert reading.online_ratings == ("lichess" in name)


@pytest.mark.parametrize(("name", "count"), listed("tables/swissperfect"))
def test_swiss_perfect(name, count):
    rows = [line.split("\t") for line in text_of(name).splitlines()]
    assert is_crosstable(rows)
    reading = read_crosstable(name, rows, ReadOptions())
    assert (played(reading), reading.problems, reading.notes) == (count, [], [])
    assert totals(reading) == {int(row[0]): Fraction(row[3]) for row in rows[2:]}
