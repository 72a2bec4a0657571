"""The sheets of an xlsx, xls or ods workbook as grids."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from io import BytesIO
from typing import Any, Protocol, TypeVar
from zipfile import ZipFile

from ledger.core.errors import LedgerError, Problem
from ledger.core.messages import Message, SheetName
from ledger.formats.grid.rows import Grid
from ledger.formats.limits import MAX_WORKBOOK_BYTES, MEGABYTE
from ledger.formats.values.cells import excerpt, folded
from ledger.formats.workbook.sheet import SheetReader, Worksheet
from ledger.formats.workbook.size import WorkbookSize

# A workbook with a password is wrapped in the container of the old format, under this name.
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


class _Layout(Protocol):
    """Where a table's rows start, and the columns that are read."""

    @property
    def start(self) -> int: ...

    @property
    def columns(self) -> Mapping[Any, int]: ...


AnyLayout = TypeVar("AnyLayout", bound=_Layout)


@dataclass(frozen=True, slots=True)
class Workbook:
    sheets: list[Grid]  # those that hold anything, as stored: a layout is told from these
    contents: dict[str | None, Worksheet]  # by name
    hidden: list[str]

    def tables(
        self, laid_out: list[tuple[Grid, AnyLayout]]
    ) -> tuple[list[tuple[Grid, AnyLayout]], list[Problem]]:
        """These sheets with merged cells filled in, and the rows left out for unsaved formulas."""
        tables, problems = [], []
        for grid, layout in laid_out:
            columns = set(layout.columns.values())
            table, unsaved = self.contents[grid.sheet].table(layout.start, columns)
            if unsaved and not any(map(any, table.head[layout.start :])):
                self.refuse_unsaved(grid, columns)
            tables.append((table, layout))
            problems += unsaved
        return tables, problems

    def refuse_unsaved(self, grid: Grid, columns: Collection[int] | None = None) -> None:
        """Refuse a sheet that has formulas with no value, in these columns or in any."""
        if unsaved := self.contents[grid.sheet].unsaved_rows(0, columns):
            raise LedgerError(next(iter(unsaved.values())).located)


def open_workbook(file_name: str, data: bytes, sheet: str | None) -> Workbook:
    """The sheet asked for, or else every visible one."""
    try:
        reader = _reader(file_name, data)
        names = [name for name, is_visible in reader.visible.items() if is_visible]
        hidden = [name for name in reader.visible if name not in names]
        if sheet is not None:
            names, hidden = [_sheet_named(file_name, sheet, list(reader.visible))], []
        sheets = reader.read(names)
    except (LedgerError, MemoryError):
        raise
    except BaseException as error:
        # On a damaged file the libraries raise anything, and Rust's panics cannot be imported.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        if _ENCRYPTED in data or "encrypted" in str(error) or "password" in str(error):
            raise LedgerError("workbooks.password", file=file_name) from None
        raise LedgerError("workbooks.damaged", file=file_name) from None
    grids = [each.grid() for each in sheets if each.rows or each.unsaved]
    if not grids:
        where = SheetName(file_name, names[0]) if sheet else file_name
        raise LedgerError("workbooks.empty", file=where)
    return Workbook(grids, {each.name: each for each in sheets}, hidden)


def _reader(file_name: str, data: bytes) -> SheetReader:
    size = WorkbookSize(file_name)
    if not data.startswith(b"PK"):
        from ledger.formats.workbook.xls import XlsReader

        return XlsReader(data, size)

    from ledger.formats.workbook.ods import OdsReader
    from ledger.formats.workbook.xlsx import XlsxReader

    package = ZipFile(BytesIO(data))
    if sum(part.file_size for part in package.infolist()) > MAX_WORKBOOK_BYTES:
        raise LedgerError(
            "workbooks.too_large", file=file_name, megabytes=MAX_WORKBOOK_BYTES // MEGABYTE
        )
    if "xl/workbook.xml" in package.namelist():
        return XlsxReader(data, package, size)
    if "content.xml" in package.namelist():
        return OdsReader(data, package, size)
    raise LedgerError("workbooks.other_zip", file=file_name)


def _sheet_named(file_name: str, wanted: str, names: list[str]) -> str:
    if wanted in names:
        return wanted
    for name in names:
        if folded(name) == folded(wanted):
            return name
    raise LedgerError(
        "workbooks.no_such_sheet", file=file_name, sheet=excerpt(wanted), sheets=quoted(names)
    )


def quoted(sheets: Iterable[str | None]) -> list[Message]:
    """The names of sheets, for a message to list."""
    return [Message("cells.quoted", text=excerpt(name or "")) for name in sheets]
