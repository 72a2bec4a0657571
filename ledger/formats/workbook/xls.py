"""An xls workbook. xlrd keeps only the cells that are used, which calamine would not."""

from io import StringIO
from typing import Any

import xlrd

from ledger.formats.workbook.sheet import Span, Worksheet
from ledger.formats.workbook.size import WorkbookSize

_LAST_DAY = 2_957_000  # in the year 9999; a larger number is no date, whatever its format


class XlsReader:
    def __init__(self, data: bytes, size: WorkbookSize) -> None:
        self._size = size
        self._book = xlrd.open_workbook(
            file_contents=data,
            logfile=StringIO(),
            formatting_info=True,  # which brings the merged cells
            on_demand=True,
            ragged_rows=True,
        )
        # Its public way to tell is to load each sheet.
        states = zip(self._book.sheet_names(), self._book._sheet_visibility, strict=True)
        self.visible = {name: state == 0 for name, state in states}

    def read(self, names: list[str]) -> list[Worksheet]:
        return [self._sheet(name) for name in names]

    def _sheet(self, name: str) -> Worksheet:
        cells, sheet = self._book.sheet_by_name(name), Worksheet(self._size.file_name, name)
        for top, below, left, beyond in cells.merged_cells:
            sheet.merged[top, left] = Span(below - top, beyond - left)
        rows: dict[int, dict[int, Any]] = {}
        for index in range(cells.nrows):
            values = enumerate(cells.row_values(index))
            if row := {c: self._value(cells.cell_type(index, c), v) for c, v in values if v != ""}:
                rows[index] = row
        self._book.unload_sheet(name)
        vars(cells).clear()  # it refers to itself, and the collector is paused during an import
        width = max((max(row) + 1 for row in rows.values()), default=0)
        self._size.add_sheet(name, max(rows, default=-1) + 1, width, sum(map(len, rows.values())))
        self._size.add_text(sum(len(str(value)) for row in rows.values() for value in row.values()))
        sheet.load((at, [row.get(c, "") for c in range(width)]) for at, row in rows.items())
        return sheet

    def _value(self, kind: int, value: Any) -> Any:
        if kind == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(value, "#N/A")
        if kind == xlrd.XL_CELL_BOOLEAN:
            return bool(value)
        if kind != xlrd.XL_CELL_DATE or not 0 <= value < _LAST_DAY:
            return value
        moment = xlrd.xldate_as_datetime(value, self._book.datemode)
        return moment.time() if value < 1 else moment if value % 1 else moment.date()
