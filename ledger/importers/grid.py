"""Rows of text cells, whether they come from a text file or from a sheet."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ledger.importers.records import place

HEAD_ROWS = 200
CHUNK_ROWS = 1_000  # few enough to stay in the processor's cache

Row = list[str]
Chunk = tuple[Sequence[int], list[Row]]  # the line on which each row starts, and the rows


@dataclass(frozen=True, slots=True)
class Grid:
    file_name: str
    head: list[Row]  # the first rows, from which the layout is told
    chunks: Callable[[], Iterator[Chunk]]  # every row, those of the head included
    sheet: str | None = None
    open_ended: bool = False  # no line break follows the last row, so it may have been cut

    @property
    def name(self) -> str:
        return f"{self.file_name}[{self.sheet}]" if self.sheet else self.file_name

    def place(self, line: int) -> str:
        return place(self.file_name, line, self.sheet)

    def rows_by_line(self) -> list[Row]:
        """Every row, at the index one less than its line."""
        rows: list[Row] = []
        for lines, chunk in self.chunks():
            for line, row in zip(lines, chunk, strict=True):
                rows.extend([] for _ in range(line - 1 - len(rows)))
                rows.append(row)
        return rows


def filled(row: Sequence[str]) -> list[str]:
    return [cell for cell in row if cell.strip()]
