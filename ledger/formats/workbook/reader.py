"""Results from a workbook: every sheet that holds some, and a note of the others."""

from collections import Counter, defaultdict

from ledger.core.errors import LedgerError, Problem
from ledger.core.names import name_key
from ledger.core.phrases import counted
from ledger.core.questions import Answers, Question
from ledger.formats.columns.advice import unknown_columns
from ledger.formats.columns.contents import Contents
from ledger.formats.columns.finding import inferred_layout, stated_layout
from ledger.formats.columns.headers import Role, read_headings
from ledger.formats.columns.layout import HEADER_ROWS, Layout
from ledger.formats.crosstable import reader as crosstable
from ledger.formats.crosstable.layout import find_layout
from ledger.formats.doubts import NO_RATING
from ledger.formats.grid.rows import Grid, Row, filled
from ledger.formats.records import Reading, ReadOptions
from ledger.formats.remembered import FileAnswers
from ledger.formats.tables.reader import read_tables
from ledger.formats.values.cells import quoted
from ledger.formats.workbook.book import Workbook

# Rematches explain a few equal rows on two sheets, but not most of a sheet.
_FEWEST_REPEATS = 3
_SHARE_REPEATED = 0.8


def read_sheets(file_name: str, book: Workbook, options: ReadOptions) -> Reading:
    laid_out: list[tuple[Grid, Layout]] = []
    crosstables: list[Grid] = []
    for grid in book.sheets:
        layout = stated_layout(grid, options)
        if layout is None and crosstable.is_crosstable(grid.head[:HEADER_ROWS]):
            crosstables.append(grid)
        elif layout := layout or (None if options.columns else inferred_layout(grid)):
            laid_out.append((grid, layout))

    if laid_out:
        read = [grid for grid, _ in laid_out]
        reading = _read_lists(file_name, book, laid_out, options)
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
        names = ", ".join(quoted(grid.sheet or "") for grid in crosstables)
        raise LedgerError(f"{file_name} has several crosstables ({names}); choose one with --sheet")
    else:
        likeliest = max(book.sheets, key=_likeness_to_results)
        book.refuse_unsaved(likeliest)
        raise unknown_columns(likeliest, options)
    reading.notes += sheet_notes(file_name, book, read, "results")
    return reading


def _read_lists(
    file_name: str, book: Workbook, laid_out: list[tuple[Grid, Layout]], options: ReadOptions
) -> Reading:
    tables, unsaved = book.tables(laid_out)
    reading = read_tables(file_name, tables, options)
    reading.problems += unsaved
    return reading


def _read_crosstable(file_name: str, book: Workbook, grid: Grid, options: ReadOptions) -> Reading:
    """No row can be left out, since each game stands in two."""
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
            f"{grid.name} is a crosstable with {counted(len(missing), 'pairing')} that the other "
            "sheets do not list. It can be imported by itself, with --sheet. Go on without it?",
            {"skip-sheet": "import the other sheets, now and in later copies"},
        )
        FileAnswers(options, listed.to_remember).answer(question, grid.sheet or "")


def _pairings(reading: Reading) -> set[frozenset[str]]:
    sides = set(zip(reading.games.white, reading.games.black, strict=True))
    return {frozenset((name_key(a.name), name_key(b.name))) for a, b in sides if a and b}


def sheet_notes(file_name: str, book: Workbook, read: list[Grid], holding: str) -> list[str]:
    names = [grid.sheet or "" for grid in read]
    others = [grid.sheet or "" for grid in book.sheets if grid.sheet not in names]
    remarks = {
        "sheets read": names if len(names) > 1 else [],
        f"sheets passed over, as they hold no list of {holding}": others,
        "hidden sheets passed over, which --sheet can read": book.hidden,
    }
    return [
        f"{file_name}: {remark}: {', '.join(map(quoted, sheets))}"
        for remark, sheets in remarks.items()
        if sheets
    ]


def _unread_results(grid: Grid) -> list[Problem]:
    """A month with a slip in its header must not vanish behind a note."""
    for start, row in enumerate(grid.head[:HEADER_ROWS]):
        if len(filled(row)) > 2:
            if not _holds_games(grid.head[start + 1 :]):
                break
            message = (
                "this sheet seems to hold results, but its header is not recognised; "
                "give it the same header as the others, or hide it"
            )
            return [Problem(grid.place(start + 1), message)]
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
    rows = zip(games.day, games.time, games.white, games.black, games.outcome, strict=True)
    by_sheet: defaultdict[str | None, set[object]] = defaultdict(set)
    for sheet, row in zip(games.sheet, rows, strict=True):
        by_sheet[sheet].add(row)
    sheets_with = Counter(row for own in by_sheet.values() for row in own)
    for sheet, own in sorted(by_sheet.items(), key=lambda item: -len(item[1])):
        repeated = sum(sheets_with[row] > 1 for row in own)
        if repeated >= max(_FEWEST_REPEATS, _SHARE_REPEATED * len(own)):
            raise LedgerError(
                f"{reading.file_name}[{sheet}] repeats games that are on other sheets too; "
                "choose the sheet to read with --sheet, or hide the copy"
            )
