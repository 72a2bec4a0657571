"""The limits of a workbook, which hold for all its sheets together."""

from dataclasses import dataclass

from ledger.core.errors import LedgerError
from ledger.core.messages import SheetName
from ledger.formats.limits import (
    CELLS_FOR_EACH_FILLED,
    MAX_WORKBOOK_CELLS,
    MAX_WORKBOOK_TEXT,
    SPARE_CELLS,
)
from ledger.formats.workbook.sheet import column_letters


@dataclass(slots=True)
class WorkbookSize:
    """What has been counted so far. Each method raises LedgerError once a limit is passed."""

    file_name: str
    spare_cells: int = SPARE_CELLS
    cells: int = 0
    filled: int = 0
    text: int = 0

    def add_text(self, length: int) -> None:
        """A text that many cells share counts for each of them, since each gets a copy."""
        self.text += length
        if self.text > MAX_WORKBOOK_TEXT:
            raise LedgerError(
                "workbooks.too_much_text", file=self.file_name, most=MAX_WORKBOOK_TEXT
            )

    def add_sheet(self, name: str, height: int, width: int, filled: int) -> None:
        self.cells += height * width
        self.filled += filled
        if self.cells > self.spare_cells + CELLS_FOR_EACH_FILLED * self.filled:
            raise LedgerError(
                "workbooks.nearly_empty",
                file=SheetName(self.file_name, name),
                sheet=name,
                row=height,
                column=column_letters(width - 1),
            )
        if self.cells > MAX_WORKBOOK_CELLS:
            raise LedgerError(
                "workbooks.too_many_cells", file=self.file_name, most=MAX_WORKBOOK_CELLS
            )
