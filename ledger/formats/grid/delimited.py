"""CSV and TSV text as a grid."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from io import StringIO
from itertools import chain, islice

from ledger.core.errors import LedgerError
from ledger.formats.grid.json_records import is_json, json_grid
from ledger.formats.grid.markdown import has_table, markdown_grids
from ledger.formats.grid.rows import CHUNK_ROWS, HEAD_ROWS, Chunk, Grid, Row, RowChunk
from ledger.formats.limits import MAX_COLUMNS, MAX_LINE_LENGTH
from ledger.formats.records import place

# The comma is last because names and decimals hold commas too.
SEPARATORS = "\t;|,"
_BLOCK_LENGTH = 16_000  # small enough to stay in the processor's cache
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[\t;,]*(?=\n)', re.IGNORECASE)


def grids_of(file_name: str, text: str) -> list[Grid]:
    """The text split at each separator that it may have, the likeliest first; or its tables."""
    if is_json(text):
        return [json_grid(file_name, text)]
    if has_table(text):
        return markdown_grids(file_name, text)
    if stated := _SEPARATOR_LINE.match(text):
        text = text[stated.end() :]
    if stated and stated[1] not in '" ':
        separators = [stated[1]]
    else:
        opening = text[:MAX_LINE_LENGTH]
        separators = [each for each in SEPARATORS if each in opening] or [","]
    grids = [
        Grid(
            file_name,
            head=_head(file_name, text, separator),
            chunks=partial(_chunks, file_name, text, separator),
            open_ended=not text.endswith("\n"),
        )
        for separator in separators
    ]
    return sorted(grids, key=lambda grid: -sum(len(row) > 1 for row in grid.head))


def _head(file_name: str, text: str, separator: str) -> list[Row]:
    lines = islice(_lines(file_name, text), HEAD_ROWS)
    rows: list[Row] = []
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            rows.append(row[:MAX_COLUMNS])
    except csv.Error:
        pass  # Reported, with its line, if this separator is the one chosen.
    return rows


def _blocks(file_name: str, text: str) -> Iterator[str]:
    """The text in pieces that end where a line does."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _BLOCK_LENGTH) + 1 or len(text)
        last_line = max(start, text.rfind("\n", start, end - 1) + 1)
        if end - last_line > MAX_LINE_LENGTH:
            line = text.count("\n", 0, last_line) + 1
            raise LedgerError("files.long_line", place=place(file_name, line), most=MAX_LINE_LENGTH)
        yield text[start:end]
        start = end


def _lines(file_name: str, text: str) -> Iterator[str]:
    """One StringIO of the whole text would take four bytes for each character."""
    return chain.from_iterable(map(StringIO, _blocks(file_name, text)))


@dataclass(frozen=True, slots=True)
class _PlainChunk:
    """Lines with no quotation marks, which can be cut into columns without making rows."""

    lines: Sequence[int]
    text: str  # every line ends in a line break
    separator: str

    def rows(self) -> list[Row]:
        lines = self.text.split("\n")[:-1]
        return list(csv.reader(lines, delimiter=self.separator, skipinitialspace=True))

    def columns(self, width: int) -> Sequence[Sequence[str]] | None:
        # Each line break becomes a cell, so a row of another width shifts them out of step.
        cells = self.text.replace("\n", f"{self.separator}\n{self.separator}").split(self.separator)
        step, height = width + 1, len(self.lines)
        if len(cells) != step * height + 1 or cells[width::step].count("\n") != height:
            return None
        return [cells[column:-1:step] for column in range(width)]


def _chunks(file_name: str, text: str, separator: str) -> Iterator[Chunk]:
    """Only blocks with a quotation mark need the csv module, until a cell runs over a line."""
    first, blocks = 1, _blocks(file_name, text)
    for block in blocks:
        whole_lines = block if block.endswith("\n") else f"{block}\n"
        lines = range(first, first + whole_lines.count("\n"))
        if '"' not in block:
            yield _PlainChunk(lines, whole_lines, separator)
        elif rows := _one_row_a_line(whole_lines, separator):
            yield RowChunk(lines, rows)
        else:
            yield from _spanning_chunks(file_name, chain([block], blocks), separator, first - 1)
        first = lines.stop


def _one_row_a_line(text: str, separator: str) -> list[Row] | None:
    reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        rows = list(reader)
    except csv.Error:
        return None
    return rows if len(rows) == reader.line_num and "\n" not in "".join(rows[-1]) else None


def _spanning_chunks(
    file_name: str, blocks: Iterable[str], separator: str, lines_before: int
) -> Iterator[Chunk]:
    lines = chain.from_iterable(map(StringIO, blocks))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    while True:
        first = lines_before + reader.line_num + 1
        rows: list[Row] = []
        try:
            rows.extend(islice(reader, CHUNK_ROWS))
        except csv.Error:
            starts = _starting_lines(file_name, rows, first, separator)
            raise LedgerError("files.open_quote", place=place(file_name, starts[-1])) from None
        if not rows:
            return
        if lines_before + reader.line_num + 1 - first == len(rows):
            yield RowChunk(range(first, first + len(rows)), rows)
        else:
            yield RowChunk(_starting_lines(file_name, rows, first, separator)[:-1], rows)


def _starting_lines(file_name: str, rows: list[Row], first: int, separator: str) -> list[int]:
    """Where each row starts, and where the next would, when quoted cells hold line breaks."""
    starts = [first]
    for row in rows:
        spanning = "".join(cell for cell in row if "\n" in cell)
        # A stray quotation mark swallows the rows after it, and their games would be lost.
        if spanning.count(separator) >= max(2, len(row) - 1):
            raise LedgerError("files.open_quote", place=place(file_name, starts[-1]))
        starts.append(starts[-1] + 1 + spanning.count("\n"))
    return starts
