"""Whether a file puts the day or the month first."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date

from ledger.errors import AmbiguousDates, LedgerError
from ledger.importers.cells import quoted
from ledger.importers.dates import WrittenDate, iso_date, read_date, wrong_order
from ledger.importers.headers import Role
from ledger.importers.records import Reading, ReadOptions
from ledger.importers.remembered import DATE_ORDERS, remembered_key
from ledger.importers.row_faults import rows_with
from ledger.importers.table_cells import Table
from ledger.names import tidy

# A later copy is recognised as long as one of up to this many rows is still in it.
_ROWS_REMEMBERED = 24
_ASK = "say which with --day-first or --month-first"


@dataclass(slots=True)
class Calendar:
    """What each distinct cell of the date columns means."""

    days: dict[str, date | None] = field(default_factory=dict)
    times: dict[str, int] = field(default_factory=dict)
    complaints: dict[str, str] = field(default_factory=dict)


def read_calendar(tables: list[Table], options: ReadOptions, reading: Reading) -> Calendar:
    """The order is settled once for a whole file, so that one sheet can settle it for another."""
    tables = [table for table in tables if Role.DATE in table.columns]
    calendar = Calendar()
    written: dict[str, WrittenDate] = {}
    for table in tables:
        for text in table.columns[Role.DATE].distinct:
            calendar.days[text] = iso_date(text)
            try:
                if not calendar.days[text] and (readings := read_date(text)):
                    written[text] = readings
            except LedgerError as error:
                calendar.complaints[text] = str(error)
    day_first = _day_first(tables, written, options, reading)
    for text, readings in written.items():
        calendar.days[text] = readings.read(day_first)
        if calendar.days[text] is None:
            calendar.complaints[text] = wrong_order(text, day_first)
        elif readings.time is not None:
            calendar.times[text] = readings.time
    _remark_on_converted_dates(calendar, written, reading)
    return calendar


def _day_first(
    tables: list[Table], written: dict[str, WrittenDate], options: ReadOptions, reading: Reading
) -> bool:
    open_dates = {text: each for text, each in written.items() if each.is_ambiguous}
    earlier = _remembered_answers(tables, written, options.remembered)
    if options.day_first is not None:
        if open_dates or _may_be_year_first(written, options.day_first):
            keys = [*earlier, *_keys_to_remember(tables, open_dates or written)]
            reading.to_remember |= dict.fromkeys(keys, DATE_ORDERS[options.day_first])
        return options.day_first

    only_day_first = [text for text, each in written.items() if each.month_first is None]
    only_month_first = [text for text, each in written.items() if each.day_first is None]
    day_first = len(only_day_first) >= len(only_month_first)
    is_tied = len(only_day_first) == len(only_month_first)
    if is_tied and only_day_first:
        one, other = only_day_first[0], only_month_first[0]
        doubt = (
            f"{_place_of(tables, one)}: date {quoted(one)} has the day first, but "
            f"{_place_of(tables, other)} has {quoted(other)}; mend one of them, or {_ASK}"
        )
    elif is_tied and open_dates:
        text, example = next(iter(open_dates.items()))
        doubt = (
            f"{_place_of(tables, text)}: date {quoted(text)} could be {example.day_first} or "
            f"{example.month_first}, and no other row settles it; {_ASK}"
        )
    elif _may_be_year_first(written, day_first):
        text, example = next(item for item in written.items() if item[1].year_first)
        doubt = (
            f"{_place_of(tables, text)}: date {quoted(text)} could be {example.year_first}, with "
            f"the year first; if so write the years in full, and if not {_ASK}"
        )
    else:
        if not is_tied and DATE_ORDERS[not day_first] in earlier.values():
            this, other = ("day", "month") if day_first else ("month", "day")
            reading.notes.append(
                f"{reading.file_name}: its dates can only be read {this} first, but an earlier "
                f"copy was read {other} first; check the dates of the games imported from it"
            )
        return day_first

    answers = set(earlier.values())
    if len(answers) != 1:
        raise AmbiguousDates(doubt)
    answer = answers.pop()
    reading.notes.append(f"{reading.file_name}: using --{answer}, as given for an earlier copy")
    return answer == DATE_ORDERS[True]


def _may_be_year_first(written: dict[str, WrittenDate], day_first: bool) -> bool:
    """Whether dates such as 24/03/07 and 24/03/14 lie closer together with the year first."""
    short = [each for each in written.values() if each.day_first != each.month_first]
    usual = [day for each in short if (day := each.read(day_first))]
    year_first = [each.year_first for each in short if each.year_first]
    if not usual or len(year_first) < len(short):
        return False
    return max(year_first) - min(year_first) < (max(usual) - min(usual)) / 2


def _date_key(written: WrittenDate) -> str:
    return remembered_key("dates", [str(written.day_first), str(written.month_first)])


def _row_key(table: Table, row: int, date_key: str) -> str:
    """It starts with its date's key, so that rows of other dates need no hashing."""
    names = (table.columns[role].cells[row] for role in (Role.WHITE, Role.BLACK))
    return remembered_key(date_key, (tidy(name).casefold() for name in names))


def _keys_to_remember(tables: list[Table], written: dict[str, WrittenDate]) -> Iterator[str]:
    """Those of rows spread evenly through each table."""
    for table in tables:
        cells = table.columns[Role.DATE].cells
        rows = list(rows_with(cells, written))
        for row in rows[:: len(rows) // _ROWS_REMEMBERED + 1]:
            yield _row_key(table, row, _date_key(written[cells[row]]))


def _remembered_answers(
    tables: list[Table], written: dict[str, WrittenDate], remembered: Mapping[str, str]
) -> dict[str, str]:
    """The answers that were given for files with any of these rows."""
    known = {key.rpartition(":")[0] for key in remembered}
    if not known:
        return {}
    date_keys = {text: key for text, each in written.items() if (key := _date_key(each)) in known}
    answers = {}
    for table in tables:
        cells = table.columns[Role.DATE].cells
        for row in rows_with(cells, date_keys):
            if (key := _row_key(table, row, date_keys[cells[row]])) in remembered:
                answers[key] = remembered[key]
    return answers


def _place_of(tables: list[Table], text: str) -> str:
    table = next(table for table in tables if text in table.columns[Role.DATE].distinct)
    return table.grid.place(table.lines[table.columns[Role.DATE].cells.index(text)])


def _remark_on_converted_dates(
    calendar: Calendar, written: dict[str, WrittenDate], reading: Reading
) -> None:
    """A spreadsheet set to the other order converts 03/04 wrongly and leaves 25/04 as text."""
    converted = [day for text, day in calendar.days.items() if day and text[4:5] == "-"]
    left = [each for text, each in written.items() if text[4:5] != "-"]
    if (
        len(converted) > 1
        and left
        and all(day.day <= 12 for day in converted)
        and not any(each.day_first and each.month_first for each in left)
    ):
        reading.notes.append(
            f"{reading.file_name}: dates up to the 12th are written one way and later ones "
            "another; check that a spreadsheet has not swapped day and month in the former"
        )
