"""A table as a file. Whatever a name looks like, it stays text."""

import codecs
import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from math import copysign
from pathlib import Path

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.wording import TERMINAL, said
from ledger.formats.values.cells import FORMULA
from ledger.output.html import html_pieces
from ledger.output.table import Kind, Table, in_one_cell

EXTENSIONS = {
    ".txt": "table",
    ".csv": "csv",
    ".json": "json",
    ".md": "markdown",
    ".html": "html",
    ".htm": "html",
    ".xlsx": "xlsx",
}
# Marks that act anywhere, those that open a block, and those that close a heading.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~&$]|^[#+-](?=#* )|(?<= )#(?=#*$)")


def format_of(path: Path) -> str:
    if path.suffix.lower() not in EXTENSIONS:
        code = "output.unknown_format" if path.name else "output.unnamed_file"
        raise LedgerError(code, file=path.name, endings=list(EXTENSIONS))
    return EXTENSIONS[path.suffix.lower()]


def _json_pieces(table: Table) -> Iterator[str]:
    encode, keys = json.JSONEncoder(default=str).encode, [column.key for column in table.columns]
    for at, part in enumerate(table.parts() if table.rows else ()):
        records = (encode({key: row[key] for key in keys}) for row in part)
        yield (",\n" if at else "[\n") + ",\n".join(records)
    yield "\n]\n" if table.rows else "[]\n"


def _csv_pieces(table: Table) -> Iterator[str]:
    return (_as_csv(part, has_header=not at) for at, part in enumerate(table.parts()))


def _as_csv(table: Table, *, has_header: bool) -> str:
    @cache
    def guarded(text: str | None) -> str | None:
        # Spreadsheets would run it as a formula. The ledger drops the apostrophe on reading.
        return text and FORMULA.sub("'", text)

    columns = []
    for column in table.columns:
        values = [row[column.key] for row in table]
        if column.kind is Kind.TEXT:
            values = list(map(guarded, values))
        elif column.kind is Kind.LIST:
            values = [guarded(in_one_cell(value)) for value in values]
        elif column.kind is Kind.FLAG:
            values = [None if value is None else str(value).lower() for value in values]
        columns.append(values)
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    if has_header:
        writer.writerow(guarded(column.key) for column in table.columns)
    writer.writerows(zip(*columns, strict=True))
    return out.getvalue()


def as_markdown(table: Table, level: int = 2) -> str:
    def plain(text: str) -> str:
        return _MARKDOWN.sub(r"\\\g<0>", text)

    def line(cells: list[str]) -> str:
        return f"| {' | '.join(cells)} |"

    blocks = [f"{'#' * level} {plain(table.label)}"] if table.title else []
    columns, cells = table.for_reading()
    if columns:
        lines = [
            line([plain(column.label) for column in columns]),
            line(["--:" if column.kind.is_number else "---" for column in columns]),
            *(line(list(map(plain, row))) for row in cells),
        ]
        blocks.append("\n".join(lines))
    blocks += [f"```\n{text}\n```" if "\n" in text else plain(said(text)) for text in table.footer]
    blocks += [as_markdown(section, level + 1).rstrip() for section in table.sections]
    return "\n\n".join(blocks) + "\n"


def as_chat(table: Table) -> str:
    """A rating list with no columns to keep in line, for a group chat."""
    lines = [table.label]
    for row in table:
        change = row["change"] or 0
        moved = int(change + copysign(0.5, change))  # `round` would send 2.5 down and 3.5 up
        rating = f"{row['rating']}{'?' if row['provisional'] else ''}"
        name = TERMINAL(row["player"])
        lines.append(f"{row['rank']}. {name} {rating}" + (f" ({moved:+d})" if moved else ""))
    if any(row["provisional"] for row in table):
        lines.append(said(Message("output.provisional")))
    return "\n".join(lines) + "\n"


def _in_parts(write: Callable[[Table], str]) -> Callable[[Table], Iterator[str]]:
    """For readers, for whom a very long table repeats its headings."""
    return lambda table: (
        "\n" * bool(at) + write(part) for at, part in enumerate(table.in_reading_order().parts())
    )


_TEXT_FORMATS: dict[str, Callable[[Table], Iterable[str]]] = {
    "table": _in_parts(lambda table: f"{table.as_text()}\n"),
    "csv": _csv_pieces,
    "json": _json_pieces,
    "markdown": _in_parts(as_markdown),
    "html": html_pieces,
    "chat": lambda table: [as_chat(table)],
}


def pieces(table: Table, format: str, *, is_file: bool = True) -> Iterator[bytes]:
    if format == "xlsx":
        from ledger.output.workbook import as_workbook

        return iter([as_workbook(table)])
    # Excel takes a CSV file for UTF-8 only if it begins with a byte-order mark.
    encoding = "utf-8-sig" if format == "csv" and is_file else "utf-8"
    return codecs.iterencode(_TEXT_FORMATS[format](table), encoding)


def as_file(table: Table, format: str) -> bytes:
    return b"".join(pieces(table, format))
