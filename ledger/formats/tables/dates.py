"""What the cells of a table's date column mean."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from itertools import groupby, pairwise

from ledger.core.errors import LedgerError, MissingDates
from ledger.core.messages import Message
from ledger.core.questions import Question
from ledger.formats.columns.keys import Role
from ledger.formats.records import Reading, ReadOptions
from ledger.formats.remembered import FileAnswers, remembered_key
from ledger.formats.tables.gathering import TableCells
from ledger.formats.values.cells import excerpt, folded
from ledger.formats.values.date_order import DateOrder
from ledger.formats.values.dates import (
    WrittenDate,
    iso_date,
    read_date,
    read_yearless,
    with_year,
    wrong_order,
)

_HALF_A_YEAR = 183


@dataclass(slots=True)
class DateMeanings:
    """What each distinct cell of the date columns means."""

    days: dict[str, date | None] = field(default_factory=dict)
    times: dict[str, int] = field(default_factory=dict)
    faults: dict[str, Message] = field(default_factory=dict)

    def sequence(self, table: TableCells) -> list[date]:
        """The table's days from top to bottom, each run of one day taken once."""
        texts = (text for text, _ in groupby(table.columns[Role.DATE].cells))
        return [day for day, _ in groupby(filter(None, map(self.days.get, texts))) if day]


def read_dates(tables: list[TableCells], options: ReadOptions, reading: Reading) -> DateMeanings:
    """What every date in these tables means. One sheet can settle the order for another."""
    tables = [table for table in tables if Role.DATE in table.columns]
    meanings = DateMeanings()
    written: dict[str, WrittenDate] = {}
    for table in tables:
        for text in table.columns[Role.DATE].distinct:
            meanings.days[text] = iso_date(text)
            try:
                if not meanings.days[text] and (readings := read_date(text)):
                    written[text] = readings
            except LedgerError as error:
                meanings.faults[text] = error.message
    has_years = bool(written) or any(meanings.days.values())
    if not has_years:
        written = {text: each for text in meanings.faults if (each := read_yearless(text))}

    place_of = partial(_place_of, tables)
    order = DateOrder(options, reading).of_dates(written, place_of)
    for text, readings in written.items():
        meanings.days[text] = readings.read(order)
        meanings.faults.pop(text, None)
        if meanings.days[text] is None:
            meanings.faults[text] = wrong_order(text, order)
        elif readings.time is not None:
            meanings.times[text] = readings.time
    if has_years:
        _settle_converted(meanings, written, tables, FileAnswers(options, reading.to_remember))
    elif any(meanings.days.values()):
        _supply_years(meanings, tables, _first_day(meanings, tables, options, reading), place_of)
    return meanings


def _place_of(tables: list[TableCells], text: str) -> str:
    table = next(table for table in tables if text in table.columns[Role.DATE].distinct)
    cells = table.columns[Role.DATE].cells
    return table.place(cells.index(text)) if text in cells else table.grid.name


def _first_day(
    meanings: DateMeanings, tables: list[TableCells], options: ReadOptions, reading: Reading
) -> date:
    """Where dates with no year start. A file is known again by the games at its two ends."""
    roles = Role.DATE, Role.WHITE, Role.BLACK
    keys = [
        remembered_key("first day", (folded(table.cells(role)[row]) for role in roles))
        for table in tables
        for row in (0, -1)
        if table.lines
    ]
    known = (date.fromisoformat(options.remembered[k]) for k in keys if k in options.remembered)
    start = options.day or next(known, None)
    if start is None:
        text = next(text for text, day in meanings.days.items() if day)
        raise MissingDates("tables.no_years", place=_place_of(tables, text), text=excerpt(text))
    if options.day:
        reading.to_remember |= dict.fromkeys(keys, start.isoformat())
        reading.took_year = True
    return start


def _supply_years(
    meanings: DateMeanings, tables: list[TableCells], start: date, place_of: Callable[[str], str]
) -> None:
    """Each date becomes the first of its day and month from `start` on."""
    for text, day in meanings.days.items():
        if day:
            is_next_year = (day.month, day.day) < (start.month, start.day)
            meanings.days[text] = with_year(day, start.year + is_next_year)
            if meanings.days[text] is None:
                meanings.faults[text] = Message("tables.needs_year", text=excerpt(text))
    for table in tables:
        steps = {later: (later - day).days for day, later in pairwise(meanings.sequence(table))}
        leap = next((day for day, step in steps.items() if abs(step) > _HALF_A_YEAR), None)
        if leap and min(steps.values()) < 0 < max(steps.values()):
            text = next(text for text, day in meanings.days.items() if day == leap)
            raise LedgerError("tables.not_one_year", place=place_of(text), start=start)


def _settle_converted(
    meanings: DateMeanings,
    written: dict[str, WrittenDate],
    tables: list[TableCells],
    answers: FileAnswers,
) -> None:
    """Ask whether day and month were swapped in some dates, and if so swap them back.

    A spreadsheet set to the other order converts 03/04 wrongly and leaves 25/04 as text.
    """
    left = [each for text, each in written.items() if text[4:5] != "-"]
    if not left or any(each.day_first and each.month_first for each in left):
        return
    converted = {text: day for text, day in meanings.days.items() if day and text[4:5] == "-"}
    if any(day.day > 12 for day in converted.values()):
        return
    swapped = {
        text: date(day.year, day.day, day.month)
        for text, day in converted.items()
        if day.day != day.month
    }

    def is_in_order(each: DateMeanings) -> bool:
        return all(
            days in (sorted(days), sorted(days)[::-1]) for days in map(each.sequence, tables)
        )

    if not swapped or (
        is_in_order(meanings) and not is_in_order(DateMeanings(meanings.days | swapped))
    ):
        return
    text = next(iter(swapped))
    question = Question(
        f"swapped@{tables[0].grid.file_name}",
        Message("tables.swapped_dates", place=_place_of(tables, text)),
        {
            "as-written": Message("tables.keep_dates", day=converted[text]),
            "swapped": Message("tables.swap_dates", day=swapped[text]),
        },
    )
    if answers.to(question, tables[0].layout.identity) == "swapped":
        meanings.days |= swapped
