"""The tables of a Markdown document as grids."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from ledger.formats.grid.rows import HEAD_ROWS, Chunk, Grid, Row, RowChunk
from ledger.formats.limits import MAX_COLUMNS, MAX_LINE_LENGTH
from ledger.formats.values.dates import is_date, resembles_date

_RULE = re.compile(r"^ *+\|? *+:?-++:? *+(?:\| *+:?-++:? *+)++\|? *+$", re.MULTILINE)
_BORDER = re.compile(r"(?<!\\)\|")
_MARKED = re.compile(
    r"(\*\*|__|`)(?P<marked>.{1,300}?)\1|\[(?P<link>[^\]]{1,300})\]\([^)]{0,999}\)"
)
_ESCAPED = re.compile(r"\\([^\w\s]|_)")


def has_table(text: str) -> bool:
    opening = text[:MAX_LINE_LENGTH]
    return "|" in opening and _RULE.search(opening, 1) is not None


def markdown_grids(file_name: str, text: str) -> list[Grid]:
    """A grid for each header, the longest first. Of the prose, only dates as headings are kept."""
    lines = text.split("\n")
    titles = {at: _plain(line.strip("# ")) for at, line in enumerate(lines) if line[:1] == "#"}
    has_dates = any(is_date(title) and not title.isdecimal() for title in titles.values())
    tables: defaultdict[tuple[str, ...], dict[int, Row]] = defaultdict(dict)  # rows by line
    rows: dict[int, Row] | None = None
    dated: dict[int, Row] = {}
    is_in_table = False  # where a rule is only a line between two rows
    for at, line in enumerate(lines):
        is_in_table &= "|" in line
        if _RULE.fullmatch(line):
            continue
        if not is_in_table and at + 1 < len(lines) and _RULE.fullmatch(lines[at + 1]):
            rows = tables[tuple(_cells(line))]
            rows |= {at + 1: _cells(line)} | dated
            dated, is_in_table = {}, True
        elif rows is not None and "|" in line:
            rows[at + 1] = _cells(line)
        elif line.strip():
            # A row after a blank line is still the table's, though no page would show it so.
            rows = None if at in titles else rows
            if has_dates and resembles_date(titles.get(at, "")):
                dated = {at + 1: [titles[at]]}
    return [
        Grid(
            file_name,
            [row[:MAX_COLUMNS] for row in list(rows.values())[:HEAD_ROWS]],
            partial(_chunks, rows),
        )
        for rows in sorted(tables.values(), key=len, reverse=True)
    ]


def _chunks(rows: dict[int, Row]) -> Iterator[Chunk]:
    yield RowChunk(list(rows), list(rows.values()))


def _cells(line: str) -> Row:
    inner = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
    return [_plain(cell) for cell in _BORDER.split(inner)]


def _plain(cell: str) -> str:
    unmarked = _MARKED.sub(lambda found: found["link"] or _plain(found["marked"]), cell)
    return _ESCAPED.sub(r"\1", unmarked).strip()
