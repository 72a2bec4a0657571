"""Reading any file of results or of players. The format is told by content, never by name.

Each format is imported where it is needed, so that no file pays for the others.
"""

import re
from dataclasses import replace
from itertools import islice
from pathlib import Path

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.system_errors import cause_of
from ledger.formats.garbled import refuse_garbled_games, refuse_garbled_players
from ledger.formats.limits import MAX_FILE_BYTES, MEGABYTE
from ledger.formats.records import ListSelection, Reading, ReadOptions, Roster
from ledger.formats.remembered import ENCODING
from ledger.formats.text import decode

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")
_FIRST_LINES = 10_000  # characters


def load(path: Path) -> bytes:
    """The contents of a file or a pipe. Raises LedgerError if unreadable or too large."""
    try:
        if path.is_dir():
            raise LedgerError("files.folder", file=str(path))
        size = path.stat().st_size
        _check_size(str(path), size)
        with path.open("rb") as file:
            # A pipe gives its size as zero.
            data = file.read() if size else file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise LedgerError("files.missing", file=str(path)) from None
    except OSError as error:
        raise LedgerError("files.unreadable", file=str(path), reason=cause_of(error)) from None
    _check_size(str(path), len(data))
    return data


def read_results(file_name: str, data: bytes, options: ReadOptions) -> Reading:
    """The games of a file, with a problem for each bad row.

    Raises LedgerError where the file as a whole cannot be read.
    """
    _check_size(file_name, len(data))
    if data.startswith(_WORKBOOK_SIGNATURES):
        _refuse_speed(file_name, options)
        from ledger.formats.workbook.book import open_workbook
        from ledger.formats.workbook.reader import read_sheets

        return read_sheets(file_name, open_workbook(file_name, data, options.sheet), options)
    text, code_page = decode(file_name, data, options.encoding, options.remembered.get(ENCODING))
    reading = _read_text(file_name, text, options)
    if code_page:
        refuse_garbled_games(reading, code_page)
        reading.assumed_code_page = not (options.encoding or ENCODING in options.remembered)
        if options.encoding:
            reading.to_remember[ENCODING] = code_page
    return reading


def read_roster(
    file_name: str, data: bytes, options: ReadOptions, selection: ListSelection
) -> Roster:
    """The players of a table, or those of a FIDE list that `selection` asks for."""
    from ledger.formats.roster import fide_list

    _check_size(file_name, len(data))
    if fide_list.is_fide_list(data):
        return fide_list.read_fide_list(file_name, data, selection)

    from ledger.formats.roster.reader import (
        read_roster_tables,
        roster_layout,
        unknown_roster_columns,
    )

    notes: list[Message] = []
    code_page = None
    if data.startswith(_WORKBOOK_SIGNATURES):
        from ledger.formats.workbook.book import open_workbook
        from ledger.formats.workbook.reader import sheet_notes

        book = open_workbook(file_name, data, options.sheet)
        grids = book.sheets
        laid_out = [(grid, found) for grid in grids if (found := roster_layout(grid, options))]
        notes = sheet_notes(
            book, [grid for grid, _ in laid_out], "workbooks.sheets_without_players"
        )
        laid_out, unsaved = book.tables(laid_out)
    else:
        from ledger.formats.grid.delimited import grids_of

        club_encoding = options.remembered.get(ENCODING)
        text, code_page = decode(file_name, data, options.encoding, club_encoding)
        grids = grids_of(file_name, text)
        laid_out = [(grid, found) for grid in grids if (found := roster_layout(grid, options))][:1]
        unsaved = []
    if not laid_out:
        raise unknown_roster_columns(grids[0])
    roster = read_roster_tables(file_name, laid_out, options)
    roster.notes[:0] = notes
    if code_page:
        refuse_garbled_players(roster, code_page)
        if options.encoding:
            roster.to_remember[ENCODING] = code_page
    roster.problems += unsaved
    return roster


def _check_size(file_name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise LedgerError("files.too_large", file=file_name, megabytes=MAX_FILE_BYTES // MEGABYTE)


def _refuse_speed(file_name: str, options: ReadOptions) -> None:
    if options.speed is not None:
        raise LedgerError("pgn.no_speeds", file=file_name)


def _read_text(file_name: str, text: str, options: ReadOptions) -> Reading:
    opening = text[:MEGABYTE]
    if "[" in opening:
        from ledger.formats.pgn import reader as pgn

        if pgn.is_pgn(text):
            return replace(pgn.read_pgn(file_name, text, options), format="pgn")
    _refuse_speed(file_name, options)
    if "001 " in opening or "012 " in opening:
        from ledger.formats.trf import reader as trf

        if trf.is_trf(text):
            return replace(trf.read_trf(file_name, text, options), format="trf")
    if "|" in opening[:_FIRST_LINES]:
        from ledger.formats.crosstable import us_chess

        if us_chess.is_us_chess(opening[:_FIRST_LINES]):
            return us_chess.read_us_chess(file_name, text, options)
    if re.search(r"\s\d+[-+=?]\S{0,5}\s", opening[:_FIRST_LINES] + "\n"):  # such as 3+/w0
        from ledger.formats.crosstable import egf

        if egf.is_egf(opening[:_FIRST_LINES]):
            return egf.read_egf(file_name, text, options)
    return _read_delimited(file_name, text, options)


def _read_delimited(file_name: str, text: str, options: ReadOptions) -> Reading:
    from ledger.formats.columns.advice import unknown_columns
    from ledger.formats.columns.finding import stated_layout
    from ledger.formats.columns.inferred import inferred_layout
    from ledger.formats.grid.delimited import grids_of
    from ledger.formats.grid.markdown import has_table
    from ledger.formats.tables.reader import read_tables

    grids = grids_of(file_name, text)
    stated = ((grid, layout) for grid in grids if (layout := stated_layout(grid, options)))
    # Markdown gives a grid for each table, and other text one for each way of splitting it.
    is_markdown = has_table(text)
    if laid_out := list(stated if is_markdown else islice(stated, 1)):
        reading = read_tables(file_name, laid_out, options)
        read = [grid for grid, _ in laid_out]
        for grid in grids if is_markdown else ():
            if grid not in read:
                place = grid.place(next(grid.numbered_rows())[0])
                reading.notes.append(Message("tables.no_header", place=place))
        return reading

    from ledger.formats.crosstable import reader as crosstable

    for grid in grids:
        if crosstable.is_crosstable(grid.head):
            return crosstable.read_crosstable(file_name, grid.rows_by_line(), options)
    for grid in grids:
        if not options.columns and (layout := inferred_layout(grid)):
            return read_tables(file_name, [(grid, layout)], options)
    raise unknown_columns(grids[0], options)
