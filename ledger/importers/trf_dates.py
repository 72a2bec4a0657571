"""The dates of a Tournament Report File, whose format was never fixed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from ledger.errors import AmbiguousDates, LedgerError
from ledger.importers.cells import quoted
from ledger.importers.dates import WrittenDate, read_date
from ledger.importers.trf_players import FIRST_ROUND, ROUND_WIDTH

_LONGEST_EVENT = timedelta(days=550)
_ROUND_DATE = re.compile(
    r"([0-9]{4})[./-]([0-9]{2})[./-]([0-9]{2})"
    r"|([0-9]{1,2})[./-]([0-9]{1,2})[./-]([0-9]{4}|[0-9]{2})"
)
# Nobody puts the month first in a date with dots.
_DOTTED = re.compile(r"[0-9]\. ?[0-9]")
# The positions of year, month and day. Only round dates are ever written year, day, month.
_YEAR_FIRST, _DAY_FIRST, _MONTH_FIRST, _YEAR_THEN_DAY = (0, 1, 2), (2, 1, 0), (2, 0, 1), (0, 2, 1)

_Order = tuple[int, int, int]
_RoundTexts = dict[int, tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class Schedule:
    start: date | None
    end: date | None
    round_days: dict[int, date]

    @property
    def span(self) -> timedelta:
        return self.end - self.start if self.start and self.end else timedelta(0)

    def days(self, last_round: int) -> dict[int, date | None]:
        """A round with no date of its own takes that of the round before, to stay in order."""
        days: dict[int, date | None] = {0: self.start or self.end}
        for round_no in range(1, last_round + 1):
            days[round_no] = self.round_days.get(round_no, days[round_no - 1])
        return days


class _Reading(NamedTuple):
    schedule: Schedule
    order: _Order  # of the start and end
    rounds_order: _Order

    def merit(self, is_dotted: bool) -> tuple[int, ...]:
        """The evidence for this reading, the strongest first."""
        span, days = self.schedule.span, self.schedule.round_days
        return (
            timedelta(0) <= span <= _LONGEST_EVENT,
            len(days),
            days.get(1) == self.schedule.start,
            self.rounds_order == _YEAR_FIRST,  # as the specification has it
            self.rounds_order in (_YEAR_FIRST, self.order),
            list(days.values()) == sorted(days.values()),
            span.days < 365,  # read the wrong way round, two-digit years make days into years
            not (is_dotted and self.order == _MONTH_FIRST),
        )


def read_schedule(
    start_text: str, end_text: str, rounds_line: str, day_first: bool | None, notes: list[str]
) -> Schedule:
    """The reading that fits best. Raises AmbiguousDates, without a place, if two fit as well."""
    written = [_written("start", start_text, notes), _written("end", end_text, notes)]
    rounds = _round_texts(rounds_line)
    if not _readings(written, {}, None):
        notes.append("The start and end dates are written in different orders; the end is ignored.")
        written[1] = None
    readings = _readings(written, rounds, day_first) or _readings(written, rounds, None)
    is_dotted = _DOTTED.search(f"{start_text}|{end_text}|{rounds_line}") is not None
    best = max(reading.merit(is_dotted) for reading in readings)
    schedule, *equals = (each.schedule for each in readings if each.merit(is_dotted) == best)
    if rival := next((other for other in equals if other != schedule), None):
        raise _doubt(schedule, rival)
    if len(schedule.round_days) < len(rounds):
        taken = "that of the round before" if schedule.round_days else "the start date"
        notes.append(f"Round dates that do not fit the event's own dates gave way to {taken}.")
    if schedule.span < timedelta(0):
        notes.append(f"The end date {quoted(end_text)} is before the start, and is ignored.")
        return Schedule(schedule.start, None, schedule.round_days)
    start = schedule.start or min(schedule.round_days.values(), default=None)
    return Schedule(start, schedule.end, schedule.round_days)


def _doubt(one: Schedule, other: Schedule) -> AmbiguousDates:
    rivals = {
        "the start date (record 042)": (one.start, other.start),
        "the end date (record 052)": (one.end, other.end),
    } | {
        f"the date of round {number} (record 132)": (day, other.round_days.get(number))
        for number, day in one.round_days.items()
    }
    what, days = next(item for item in rivals.items() if item[1][0] != item[1][1])
    return AmbiguousDates(
        f"{what} could be {days[0]} or {days[1] or 'a slip'}, and no other date settles it; "
        "say which with --day-first or --month-first, or write the dates as YYYY/MM/DD"
    )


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
            readings += [
                _Reading(Schedule(start, end, _fitting(rounds, own, start, end)), order, own)
                for own in (_YEAR_FIRST, _DAY_FIRST, _MONTH_FIRST, _YEAR_THEN_DAY)
            ]
    return readings


def _in_order(written: WrittenDate, order: _Order) -> date | None:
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


def _fitting(
    rounds: _RoundTexts, order: _Order, start: date | None, end: date | None
) -> dict[int, date]:
    """The round dates that lie within the event, if most do."""
    if start and (not end or end < start):
        end = start + _LONGEST_EVENT
    elif end and not start:
        start = end - _LONGEST_EVENT
    days = {
        round_no: day
        for round_no, parts in rounds.items()
        if (day := _day([parts[position] for position in order], start))
        and (start or day) <= day <= (end or day)
    }
    if 2 * len(days) <= len(rounds):
        return {}
    return days if start or max(days.values()) - min(days.values()) <= _LONGEST_EVENT else {}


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
