"""Rows of text cells, whether they come from a text file or from a sheet."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from ledger.core.messages import SheetName
from ledger.formats.records import place
from ledger.formats.values.cells import folded

HEAD_ROWS = 200
HEADER_ROWS = 40  # how far down a header is looked for
CHUNK_ROWS = 250  # few enough to stay in the processor's cache
# In a cell that holds a list, or a list of lists. Both count as white space, so no name has them.
BETWEEN_ITEMS, BETWEEN_LISTS = "\x1f", "\x1e"

_TOTAL = re.compile(r"(?:(?:grand |sub)?totals?|totales?|totaux|totaal|sum|summe|gesamt)\b[\W\d]*")

Row = list[str]


class Chunk(Protocol):
    """Some consecutive rows."""

    @property
    def lines(self) -> Sequence[int]:
        """The line on which each row starts."""

    def rows(self) -> list[Row]: ...

    def columns(self, width: int) -> Sequence[Sequence[str]] | None:
        """The cells by column; None unless every row has exactly `width` of them."""


@dataclass(frozen=True, slots=True)
class RowChunk:
    lines: Sequence[int]
    cells: list[Row]

    def rows(self) -> list[Row]:
        return self.cells

    def columns(self, width: int) -> Sequence[Sequence[str]] | None:
        if set(map(len, self.cells)) != {width}:
            return None
        return list(zip(*self.cells, strict=True))


@dataclass(frozen=True, slots=True)
class Grid:
    file_name: str
    head: list[Row]  # the first rows, from which the layout is told
    chunks: Callable[[], Iterator[Chunk]]  # every row, those of the head included
    sheet: str | None = None
    open_ended: bool = False  # no line break follows the last row, so it may have been cut

    @property
    def name(self) -> str:
        return SheetName(self.file_name, self.sheet) if self.sheet else self.file_name

    def place(self, line: int) -> str:
        return place(self.file_name, line, self.sheet)

    def numbered_rows(self) -> Iterator[tuple[int, Row]]:
        for chunk in self.chunks():
            yield from zip(chunk.lines, chunk.rows(), strict=True)

    def rows_by_line(self) -> list[Row]:
        """Every row, at the index one less than its line."""
        rows: list[Row] = []
        for line, row in self.numbered_rows():
            rows.extend([] for _ in range(line - 1 - len(rows)))
            rows.append(row)
        return rows


def row_chunks(lines: list[int], rows: list[Row]) -> Iterator[Chunk]:
    for start in range(0, len(rows), CHUNK_ROWS):
        yield RowChunk(lines[start : start + CHUNK_ROWS], rows[start : start + CHUNK_ROWS])


def is_total(row: Row) -> bool:
    cells = filled(row)
    return bool(cells and _TOTAL.fullmatch(folded(cells[0])))


def filled(row: Sequence[str]) -> list[str]:
    return [cell for cell in row if cell.strip()]
