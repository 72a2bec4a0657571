"""Results from a workbook: every sheet that holds some, and a note of the others."""

from collections import Counter, defaultdict

from ledger.core.errors import LedgerError, Problem
from ledger.core.messages import Message, SheetName
from ledger.core.names import name_key
from ledger.core.questions import NO_RATING, Answers, Question
from ledger.formats.columns.advice import unknown_columns
from ledger.formats.columns.contents import Contents
from ledger.formats.columns.finding import stated_layout
from ledger.formats.columns.headers import read_headings
from ledger.formats.columns.inferred import inferred_layout
from ledger.formats.columns.keys import Role
from ledger.formats.columns.layout import Layout
from ledger.formats.crosstable import reader as crosstable
from ledger.formats.crosstable.layout import find_layout
from ledger.formats.grid.rows import HEADER_ROWS, Grid, Row, filled
from ledger.formats.records import Reading, ReadOptions
from ledger.formats.remembered import FileAnswers
from ledger.formats.tables.reader import read_tables
from ledger.formats.workbook.book import Workbook, quoted

# Rematches explain a few equal rows on two sheets, but not most of a sheet.
_FEWEST_REPEATS = 3
_SHARE_REPEATED = 0.8


def read_sheets(file_name: str, book: Workbook, options: ReadOptions) -> Reading:
    """The games of every sheet that lists some, or else of the workbook's one crosstable."""
    laid_out: list[tuple[Grid, Layout]] = []
    crosstables: list[Grid] = []
    for grid in book.sheets:
        layout = stated_layout(grid, options)
        if layout is None and crosstable.is_crosstable(grid.head):
            crosstables.append(grid)
        elif layout := layout or (None if options.columns else inferred_layout(grid)):
            laid_out.append((grid, layout))

    if laid_out:
        read = [grid for grid, _ in laid_out]
        tables, unsaved = book.tables(laid_out)
        reading = read_tables(file_name, tables, options)
        reading.problems += unsaved
        for grid in book.sheets:
            if grid not in read and grid not in crosstables:
                reading.problems += _unread_results(grid)
        for grid in crosstables:
            _ask_about_crosstable(book, grid, reading, options)
        if len(read) > 1:
            _refuse_repeated_sheet(reading)
    elif len(crosstables) == 1:
        read = crosstables
        reading = _read_crosstable(file_name, book, read[0], options)
    elif crosstables:
        names = quoted(grid.sheet for grid in crosstables)
        raise LedgerError("workbooks.several_crosstables", file=file_name, sheets=names)
    else:
        likeliest = max(book.sheets, key=_likeness_to_results)
        book.refuse_unsaved(likeliest)
        raise unknown_columns(likeliest, options)
    reading.notes += sheet_notes(book, read, "workbooks.sheets_without_results")
    return reading


def _read_crosstable(file_name: str, book: Workbook, grid: Grid, options: ReadOptions) -> Reading:
    """An unsaved formula refuses the whole sheet, since each game stands in two rows."""
    layout = find_layout(grid.head)
    assert layout is not None
    book.refuse_unsaved(grid, layout.rated_columns)
    table, _ = book.contents[grid.sheet].table(layout.header + 1, layout.rated_columns)
    return crosstable.read_crosstable(file_name, table.rows_by_line(), options)


def _ask_about_crosstable(
    book: Workbook, grid: Grid, listed: Reading, options: ReadOptions
) -> None:
    """Beside a list of games, a crosstable is left out unasked only if it repeats the list."""
    try:
        # Its own doubts do not matter, as it is only compared.
        unasked = ReadOptions(day_first=True, answers=Answers([NO_RATING]))
        own = _pairings(_read_crosstable(listed.file_name, book, grid, unasked))
    except LedgerError:
        return
    if missing := own - _pairings(listed):
        question = Question(
            f"crosstable@{grid.sheet}",
            Message("workbooks.extra_crosstable", file=grid.name, count=len(missing)),
            {"skip-sheet": Message("workbooks.skip_crosstable")},
        )
        FileAnswers(options, listed.to_remember).to(question, grid.sheet or "")


def _pairings(reading: Reading) -> set[frozenset[str]]:
    sides = set(zip(reading.games.white, reading.games.black, strict=True))
    return {frozenset((name_key(a.name), name_key(b.name))) for a, b in sides if a and b}


def sheet_notes(book: Workbook, read: list[Grid], code: str) -> list[Message]:
    """A note of the unread sheets that hold a table, with this code, and one of the hidden."""
    unread = [
        grid.sheet
        for grid in book.sheets
        if grid not in read and any(len(filled(row)) > 1 for row in grid.head)
    ]
    return [
        Message(each, file=book.sheets[0].file_name, sheets=quoted(sheets))
        for each, sheets in ((code, unread), ("workbooks.hidden_sheets", book.hidden))
        if sheets
    ]


def _unread_results(grid: Grid) -> list[Problem]:
    """A problem if this unread sheet seems to hold games, as with a slip in its header."""
    for start, row in enumerate(grid.head[:HEADER_ROWS]):
        if len(filled(row)) > 2:
            if not _holds_games(grid.head[start + 1 :]):
                break
            return [Problem(grid.place(start + 1), Message("workbooks.unknown_header"))]
    return []


def _holds_games(rows: list[Row]) -> bool:
    """Two names and two numbers may be members, clubs and totals, unless the names swap sides."""
    columns = Contents(rows).only_layout()
    if columns is None or Role.WHITE_SCORE not in columns:
        return columns is not None
    white, black = ({row[columns[side]] for row in rows} for side in (Role.WHITE, Role.BLACK))
    return bool(white & black - {""})


def _likeness_to_results(grid: Grid) -> tuple[bool, int]:
    has_players = any(Role.WHITE in read_headings(row).columns for row in grid.head[:HEADER_ROWS])
    return has_players, sum(len(filled(row)) > 2 for row in grid.head)


def _refuse_repeated_sheet(reading: Reading) -> None:
    """A sheet of all games beside the monthly ones would have every game rated twice."""
    games = reading.games
    rows = zip(
        games.day,
        games.time,
        games.white,
        games.black,
        games.outcome,
        games.particulars,
        strict=True,
    )
    by_sheet: defaultdict[str | None, set[object]] = defaultdict(set)
    for sheet, row in zip(games.sheet, rows, strict=True):
        by_sheet[sheet].add(row)
    sheets_with = Counter(row for own in by_sheet.values() for row in own)
    for sheet, own in sorted(by_sheet.items(), key=lambda item: -len(item[1])):
        repeated = sum(sheets_with[row] > 1 for row in own)
        if repeated >= max(_FEWEST_REPEATS, _SHARE_REPEATED * len(own)):
            name = SheetName(reading.file_name, str(sheet))
            raise LedgerError("workbooks.repeated_sheet", file=name, sheet=sheet)
