"""The sheets of an xlsx, xls or ods workbook as grids."""

import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import partial
from io import BytesIO
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ledger.errors import LedgerError
from ledger.importers.cells import folded, quoted
from ledger.importers.grid import CHUNK_ROWS, HEAD_ROWS, Chunk, Grid, Row, RowChunk
from ledger.importers.limits import MAX_COLUMNS, MAX_SHEET_CELLS, MAX_WORKBOOK_BYTES, MEGABYTE
from ledger.importers.sheet_extent import ods_extent, xlsx_extent
from ledger.importers.zips import ZIP_FAULTS

_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}


@dataclass(frozen=True, slots=True)
class Workbook:
    sheets: list[Grid]  # those that hold anything
    hidden: list[str]


def open_workbook(file_name: str, data: bytes, sheet: str | None) -> Workbook:
    """The sheet asked for, or else every visible one."""
    if data.startswith(b"PK"):
        _check_package(file_name, data)
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        listed = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        names = [each.name for each in listed]
        hidden = [each.name for each in listed if each.visible != SheetVisibleEnum.Visible]
        if sheet is not None:
            names, hidden = [_sheet_named(file_name, sheet, names)], []
        grids = [_grid(file_name, book, name) for name in names if name not in hidden]
    except PasswordError:
        raise LedgerError(f"{file_name} has a password; save a copy without one") from None
    except (CalamineError, OSError, ValueError, OverflowError):
        raise _damaged(file_name) from None
    except BaseException as error:
        # The reader is written in Rust, and its panics have no class that can be imported.
        if type(error).__name__ == "PanicException":
            raise _damaged(file_name) from None
        raise
    grids = [grid for grid in grids if grid.head]
    if not grids:
        where = f"{file_name}[{names[0]}]" if sheet else file_name
        raise LedgerError(f"{where} is empty; check that it is the right one")
    return Workbook(grids, hidden)


def _damaged(file_name: str) -> LedgerError:
    return LedgerError(
        f"{file_name} is damaged, cut off or not a workbook; "
        "open it in a spreadsheet and save it again as xlsx or CSV"
    )


def _check_package(file_name: str, data: bytes) -> None:
    try:
        with zipfile.ZipFile(BytesIO(data)) as package:
            parts = package.infolist()
            if _WORKBOOK_PARTS.isdisjoint(package.namelist()):
                raise LedgerError(
                    f"{file_name} is a zip archive or a document, not a workbook; "
                    "unpack it, or save the table as a spreadsheet or as CSV"
                )
            if sum(part.file_size for part in parts) > MAX_WORKBOOK_BYTES:
                raise LedgerError(
                    f"{file_name} unpacks to more than {MAX_WORKBOOK_BYTES // MEGABYTE} MB; "
                    "save it as CSV, or split it"
                )
            for part in parts:
                content = package.read(part)  # which also tests its checksum
                if part.filename.startswith("xl/worksheets/"):
                    _check_extent(file_name, *xlsx_extent(content))
                elif part.filename == "content.xml":
                    _check_extent(file_name, *ods_extent(content))
    except ZIP_FAULTS:
        raise _damaged(file_name) from None


def _check_extent(file_name: str, height: int, width: int) -> None:
    if height * width > MAX_SHEET_CELLS:
        raise LedgerError(
            f"{file_name} has a sheet that reaches row {height:,} and column {width:,}, more than "
            f"{MAX_SHEET_CELLS:,} cells; delete what lies far outside the table, or save it as CSV"
        )


def _sheet_named(file_name: str, wanted: str, names: list[str]) -> str:
    if wanted in names:
        return wanted
    for name in names:
        if folded(name) == folded(wanted):
            return name
    raise LedgerError(
        f"{file_name} has no sheet {quoted(wanted)}; give --sheet one of "
        + ", ".join(map(quoted, names))
    )


def _grid(file_name: str, book: CalamineWorkbook, name: str) -> Grid:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    last_row, last_column = sheet.end or (0, 0)
    _check_extent(file_name, last_row + 1, last_column + 1)
    values: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    head = [row[:MAX_COLUMNS] for row in _as_text(values[:HEAD_ROWS])]
    return Grid(file_name, head, partial(_chunks, values), sheet=name)


def _chunks(values: list[list[Any]]) -> Iterator[Chunk]:
    for start in range(0, len(values), CHUNK_ROWS):
        rows = _as_text(values[start : start + CHUNK_ROWS])
        yield RowChunk(range(start + 1, start + 1 + len(rows)), rows)


def _as_text(values: list[list[Any]]) -> list[Row]:
    return [[cell if type(cell) is str else _text(cell) for cell in row] for row in values]


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
    if isinstance(cell, datetime):
        # Stored as a fraction of a day, 19:30 can come back as 19:29:59.999.
        return (cell + timedelta(milliseconds=500)).isoformat(" ", "seconds")
    if isinstance(cell, time):
        return cell.isoformat("seconds")
    # An error such as #REF! is shown as it is, so that it is not taken for an empty cell.
    return str(getattr(cell, "value", cell))
