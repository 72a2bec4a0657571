"""Days whose rows are all in a file twice or more, as after pasting them again."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from datetime import date
from itertools import compress
from math import gcd
from operator import is_
from typing import NamedTuple

from ledger.book.alignment import BEYOND_CHANCE
from ledger.errors import Problem
from ledger.importers.records import GameColumns, Reading, place
from ledger.outcome import Status
from ledger.phrases import some_of


class _DoubledDay(NamedTuple):
    first_copy: list[int]
    repeats: list[int]


def pasted_rows(reading: Reading, stored: Container[int], notes: list[str]) -> dict[int, Problem]:
    """By row, the repeats to refuse. `stored` are the rows whose games the ledger has.

    A day of two-game matches can look the same, so one that is new only gets a note.
    """
    games, has_evidence = reading.games, False
    places: dict[int, str] = {}
    for first_copy, repeats in _doubled_days(games):
        if new := [row for row in repeats if row not in stored]:
            has_evidence |= all(row in stored for row in first_copy)
            places |= {n: place(reading.file_name, games.line[n], games.sheet[n]) for n in new}
    if has_evidence:
        remedy = "delete this one or, if it is a further game, give it a round or a time"
        return {
            row: Problem(
                places[row],
                f"every row of {games.day[row]} is repeated, as if pasted twice; {remedy}",
            )
            for row in sorted(places)
        }
    if places:
        days = some_of(sorted({str(games.day[row]) for row in places}), 5)
        notes.append(
            f"Every row of {days} is repeated, first at {places[min(places)]}, and each counts as "
            "a game. If they were pasted twice, run `ledger undo` and delete them."
        )
    return {}


def _doubled_days(games: GameColumns) -> Iterator[_DoubledDay]:
    suspects = _days_whose_last_row_recurs(games)
    if not suspects:
        return
    days: dict[date | None, dict[object, list[int]]] = {day: defaultdict(list) for day in suspects}
    for row in compress(range(len(games)), map(suspects.__contains__, games.day)):
        days[games.day[row]][_as_written(games, row)].append(row)
    for alike in map(dict.values, days.values()):
        copies = gcd(*map(len, alike))
        if sum(games.outcome[rows[0]].status is Status.PLAYED for rows in alike) >= BEYOND_CHANCE:
            yield _DoubledDay(
                [row for rows in alike for row in rows[: len(rows) // copies]],
                [row for rows in alike for row in rows[len(rows) // copies :]],
            )


def _days_whose_last_row_recurs(games: GameColumns) -> set[date | None]:
    """Rules out nearly every day without a Python step for each row."""
    last_white = dict(zip(games.day, games.white, strict=True))
    has_that_white = map(is_, map(last_white.__getitem__, games.day), games.white)
    rows = list(compress(range(len(games)), has_that_white))
    counts = Counter(_as_written(games, row) for row in rows)
    last_rows = {games.day[row]: row for row in rows}
    return {day for day, row in last_rows.items() if day and counts[_as_written(games, row)] > 1}


def _as_written(games: GameColumns, row: int) -> tuple[object, ...]:
    columns = games.day, games.white, games.black, games.outcome, games.round, games.time
    return *(column[row] for column in columns), games.event[row]
