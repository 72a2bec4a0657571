"""The values in an xlsx or ods workbook, as calamine reads them.

It sets memory aside for a sheet's whole rectangle and copies a shared text into every cell, and
the process dies if there is not enough. So each format measures a sheet before it is loaded.
"""

from io import BytesIO

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ledger.formats.workbook.sheet import Worksheet


class CalamineBook:
    def __init__(self, data: bytes) -> None:
        self._book = CalamineWorkbook.from_filelike(BytesIO(data))
        self.visible = {
            each.name: each.visible == SheetVisibleEnum.Visible
            for each in self._book.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet
        }

    def load(self, sheet: Worksheet) -> Worksheet:
        cells = self._book.get_sheet_by_name(sheet.name, load_merged_cells=False)
        if cells.start:
            margin = [""] * cells.start[1]  # rows come from the top, but not from column A
            rows = cells.iter_rows(preserve_errors=True)
            sheet.load(enumerate([*margin, *row] for row in rows) if margin else enumerate(rows))
        return sheet
