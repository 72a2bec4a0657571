"""The dates of a Tournament Report File, whose format was never fixed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.questions import Question
from ledger.formats.records import Reading, ReadOptions
from ledger.formats.remembered import FileAnswers
from ledger.formats.trf.players import FIRST_ROUND, ROUND_WIDTH
from ledger.formats.trf.settings import Records, value_of
from ledger.formats.values.cells import excerpt, or_none
from ledger.formats.values.date_order import DateOrder, alternatives
from ledger.formats.values.dates import Order, WrittenDate, read_date

_LONGEST_EVENT = timedelta(days=550)
_ROUND_DATE = re.compile(
    r"([0-9]{4})[./-]([0-9]{2})[./-]([0-9]{2})"
    r"|([0-9]{1,2})[./-]([0-9]{1,2})[./-]([0-9]{4}|[0-9]{2})"
)
# Nobody puts the month first in a date with dots.
_DOTTED = re.compile(r"[0-9]\. ?[0-9]")
# The positions of year, month and day. Only round dates are ever written year, day, month.
_YEAR_FIRST, _DAY_FIRST, _MONTH_FIRST, _YEAR_THEN_DAY = (0, 1, 2), (2, 1, 0), (2, 0, 1), (0, 2, 1)
_ORDERS = {_YEAR_FIRST: Order.YEAR, _DAY_FIRST: Order.DAY, _MONTH_FIRST: Order.MONTH}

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

    @property
    def stated(self) -> dict[str | int, date]:
        """Each date, under "start", "end" or its round's number."""
        ends: dict[str | int, date | None] = {"start": self.start, "end": self.end}
        return {what: day for what, day in (ends | self.round_days).items() if day}

    def days(self, last_round: int) -> dict[int, date | None]:
        """Each round's day. One with no date of its own takes that of the round before."""
        days: dict[int, date | None] = {0: self.start or self.end}
        for round_no in range(1, last_round + 1):
            days[round_no] = self.round_days.get(round_no, days[round_no - 1])
        return days


class _Candidate(NamedTuple):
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


def read_schedule(records: Records, options: ReadOptions, reading: Reading) -> Schedule:
    """The dates in the order that fits best. Notes and answers to keep go into `reading`."""
    notes = reading.notes
    start_text, end_text = value_of(records, "042"), value_of(records, "052")
    _, rounds_line = records["132"][-1] if "132" in records else (0, "")
    written = [
        _written(start_text, "trf.bad_start", notes),
        _written(end_text, "trf.bad_end", notes),
    ]
    rounds = _round_texts(rounds_line)
    if not _candidates(written, {}):
        notes.append(Message("trf.mixed_orders"))
        written[1] = None
    is_dotted = _DOTTED.search(f"{start_text}|{end_text}|{rounds_line}") is not None
    schedule = _chosen(_candidates(written, rounds), is_dotted, options, reading)
    if schedule.span < timedelta(0):
        notes.append(Message("trf.end_before_start", text=excerpt(end_text)))
        schedule = Schedule(schedule.start, None, schedule.round_days)
    if len(schedule.round_days) < len(rounds):
        schedule = _with_stray_rounds(schedule, rounds, options, reading)
    start = schedule.start or min(schedule.round_days.values(), default=None)
    return Schedule(start, schedule.end, schedule.round_days)


def _chosen(
    candidates: list[_Candidate], is_dotted: bool, options: ReadOptions, reading: Reading
) -> Schedule:
    def best(among: list[_Candidate]) -> list[_Candidate]:
        merit = max(each.merit(is_dotted) for each in among)
        return [each for each in among if each.merit(is_dotted) == merit]

    # Where the start and end read the same in every order, it is that of the rounds that is open.
    ends_differ = len({(each.schedule.start, each.schedule.end) for each in best(candidates)}) > 1
    rivals: dict[Order, Schedule] = {}
    for each in best(candidates):
        order = _ORDERS.get(each.order if ends_differ else each.rounds_order)
        if order and each.schedule not in rivals.values():
            rivals.setdefault(order, each.schedule)

    def doubt() -> Message:
        whats = dict.fromkeys(what for each in rivals.values() for what in each.stated)
        days = {w: {order: each.stated.get(w) for order, each in rivals.items()} for w in whats}
        what = next(what for what in days if len(set(days[what].values())) > 1)
        code = {"start": "trf.start_could_be", "end": "trf.end_could_be"}.get(
            str(what), "trf.round_could_be"
        )
        return Message(code, file=reading.file_name, round=what, days=alternatives(days[what]))

    date_order = DateOrder(options, reading)
    if len(rivals) > 1:
        days = {order: list(each.stated.values()) for order, each in rivals.items()}
        order = date_order.choose(days, doubt)
        if order in rivals:
            return rivals[order]
    given = [each for each in candidates if _ORDERS[each.order] is date_order.given]
    return best(given or candidates)[0].schedule


def _with_stray_rounds(
    schedule: Schedule, rounds: _RoundTexts, options: ReadOptions, reading: Reading
) -> Schedule:
    """The schedule, after asking whether rounds dated just outside it were postponed or slips."""
    anchor = schedule.start or schedule.end or min(schedule.round_days.values(), default=None)
    own = {
        number: day
        for number, parts in rounds.items()
        if anchor and (day := _day(parts, anchor)) and abs(day - anchor) <= _LONGEST_EVENT
    }
    strays = {number: day for number, day in own.items() if number not in schedule.round_days}
    if strays and own.items() >= schedule.round_days.items():
        number, day = next(iter(strays.items()))
        question = Question(
            f"round-dates@{reading.file_name}",
            Message("trf.round_outside", file=reading.file_name, round=number, day=day),
            {"round-dates": Message("trf.round_dates"), "event-dates": Message("trf.event_dates")},
        )
        if FileAnswers(options, reading.to_remember).to(question, str(anchor)) == "event-dates":
            return schedule
        days = [*own.values(), *schedule.stated.values()]
        schedule = Schedule(min(days), schedule.end and max(days), own)
    if len(schedule.round_days) < len(rounds):
        code = "trf.rounds_take_previous" if schedule.round_days else "trf.rounds_take_start"
        reading.notes.append(Message(code))
    return schedule


def _written(text: str, code: str, notes: list[Message]) -> WrittenDate | None:
    """The date, or None with a note of this code if it cannot be read."""
    try:
        return read_date(text)
    except LedgerError:
        notes.append(Message(code, text=excerpt(text)))
        return None


def _candidates(written: list[WrittenDate | None], rounds: _RoundTexts) -> list[_Candidate]:
    candidates = []
    for order, named in _ORDERS.items():
        start, end = days = [each and each.read(named) for each in written]
        if all(day or not each for day, each in zip(days, written, strict=True)):
            candidates += [
                _Candidate(Schedule(start, end, _fitting(rounds, own, start, end)), order, own)
                for own in (_YEAR_FIRST, _DAY_FIRST, _MONTH_FIRST, _YEAR_THEN_DAY)
            ]
    return candidates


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
    written = or_none(read_date, f"{day}.{month}.{year}") if len(day) <= 2 else None
    return written and written.day_first
