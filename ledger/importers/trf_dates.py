"""The dates of a Tournament Report File, whose format was never fixed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from ledger.errors import LedgerError
from ledger.importers.cells import quoted
from ledger.importers.dates import WrittenDate, read_date
from ledger.importers.trf_players import FIRST_ROUND, ROUND_WIDTH

_LONGEST_EVENT = timedelta(days=550)
_ROUND_DATE = re.compile(
    r"([0-9]{4})[./-]([0-9]{2})[./-]([0-9]{2})"
    r"|([0-9]{1,2})[./-]([0-9]{1,2})[./-]([0-9]{4}|[0-9]{2})"
)
# The positions of year, month and day, the specification's order first.
_ROUND_ORDERS = ((0, 1, 2), (2, 1, 0), (0, 2, 1), (2, 0, 1))
_YEAR_FIRST, _DAY_FIRST, _MONTH_FIRST = "year first", "day first", "month first"

_RoundTexts = dict[int, tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class Calendar:
    start: date | None
    end: date | None
    round_days: dict[int, date]

    def days(self, last_round: int) -> dict[int, date | None]:
        """A round with no date of its own takes that of the round before, to stay in order."""
        days: dict[int, date | None] = {0: self.start or self.end}
        for round_no in range(1, last_round + 1):
            days[round_no] = self.round_days.get(round_no, days[round_no - 1])
        return days


class _Reading(NamedTuple):
    order: str
    calendar: Calendar
    rounds_are_standard: bool

    @property
    def span(self) -> timedelta:
        start, end = self.calendar.start, self.calendar.end
        return end - start if start and end else timedelta(0)

    @property
    def merit(self) -> tuple[bool, int, bool, bool]:
        is_plausible = timedelta(0) <= self.span <= _LONGEST_EVENT
        days = self.calendar.round_days
        return is_plausible, len(days), self.rounds_are_standard, days.get(1) == self.calendar.start


def read_calendar(
    start_text: str, end_text: str, rounds_line: str, day_first: bool | None, notes: list[str]
) -> Calendar:
    """The reading in which the event ends after it starts and its rounds lie within it."""
    written = [_written("start", start_text, notes), _written("end", end_text, notes)]
    rounds = _round_texts(rounds_line)
    readings = _readings(written, rounds, day_first) or _readings(written, rounds, None)
    if not readings:
        notes.append("The start and end dates are written in different orders; the end is ignored.")
        readings = _readings([written[0], None], rounds, None)
    best = max(reading.merit for reading in readings)
    equals = [reading for reading in readings if reading.merit == best]
    chosen = equals[0]
    if chosen.order == _YEAR_FIRST:
        # Read the wrong way round, two-digit years make days into years.
        chosen = min(equals, key=lambda r: (r.order == _MONTH_FIRST, r.span.days > 300))
    calendar = chosen.calendar
    if any(other.calendar.start != calendar.start for other in equals):
        remedy = "--day-first" if chosen.order == _YEAR_FIRST else "--month-first"
        notes.append(
            f"The start date {quoted(start_text)} was read {chosen.order}, as {calendar.start}; "
            f"if that is wrong, undo the import and use {remedy}."
        )
    if len(calendar.round_days) < len(rounds):
        taken = "that of the round before" if calendar.round_days else "the start date"
        notes.append(f"Round dates that do not fit the event's own dates gave way to {taken}.")
    if chosen.span < timedelta(0):
        notes.append(f"The end date {quoted(end_text)} is before the start, and is ignored.")
        return Calendar(calendar.start, None, calendar.round_days)
    start = calendar.start or min(calendar.round_days.values(), default=None)
    return Calendar(start, calendar.end, calendar.round_days)


def _written(which: str, text: str, notes: list[str]) -> WrittenDate | None:
    try:
        return read_date(text)
    except LedgerError:
        notes.append(f"The {which} date {quoted(text)} cannot be read, and is ignored.")
        return None


def _readings(
    written: list[WrittenDate | None], rounds: _RoundTexts, day_first: bool | None
) -> list[_Reading]:
    orders = [_YEAR_FIRST, _DAY_FIRST, _MONTH_FIRST]
    if day_first is not None:
        orders = [_DAY_FIRST if day_first else _MONTH_FIRST]
    readings = []
    for order in orders:
        start, end = days = [each and _in_order(each, order) for each in written]
        if all(day or not each for day, each in zip(days, written, strict=True)):
            fitting = _fitting(rounds, start, end)
            is_standard = all(day == _day(rounds[number], start) for number, day in fitting.items())
            readings.append(_Reading(order, Calendar(start, end, fitting), is_standard))
    return readings


def _in_order(written: WrittenDate, order: str) -> date | None:
    return written.year_first if order == _YEAR_FIRST else written.read(order == _DAY_FIRST)


def _round_texts(line: str) -> _RoundTexts:
    found = list(_ROUND_DATE.finditer(line, 3))
    rounds = [round((match.start() - FIRST_ROUND) / ROUND_WIDTH) + 1 for match in found]
    if len(set(rounds)) < len(rounds) or min(rounds, default=1) < 1:
        rounds = list(range(1, len(found) + 1))  # a plain list, not lined up with the rounds
    return {
        round_no: tuple(filter(None, match.groups()))
        for round_no, match in zip(rounds, found, strict=True)
        if match[0].strip("0./-")
    }


def _fitting(rounds: _RoundTexts, start: date | None, end: date | None) -> dict[int, date]:
    """The round dates that lie within the event, in the order of parts that fits the most."""
    if start and (not end or end < start):
        end = start + _LONGEST_EVENT
    elif end and not start:
        start = end - _LONGEST_EVENT
    best: dict[int, date] = {}
    for order in _ROUND_ORDERS:
        days = {
            round_no: day
            for round_no, parts in rounds.items()
            if (day := _day([parts[position] for position in order], start))
            and (start or day) <= day <= (end or day)
        }
        compact = not days or max(days.values()) - min(days.values()) <= _LONGEST_EVENT
        if len(days) > len(best) and (compact or start):
            best = days
    return best if 2 * len(best) > len(rounds) else {}


def _day(parts: Sequence[str], start: date | None) -> date | None:
    year, month, day = parts
    if start and len(year) == 2:
        # The nearest year with these last two digits.
        year = str(start.year + (int(year) - start.year + 50) % 100 - 50)
    try:
        written = read_date(f"{day}.{month}.{year}") if len(day) <= 2 else None
    except LedgerError:
        return None
    return written and written.day_first
