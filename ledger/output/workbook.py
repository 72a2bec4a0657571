"""A table as an Excel workbook, with real numbers and dates."""

import io
from datetime import date
from typing import Any

import xlsxwriter

from ledger.core.errors import LedgerError
from ledger.formats.values.cells import GUARD
from ledger.output.table import Kind, Table, in_one_cell

_MOST_ROWS = 1_048_575
_MOST_IN_MEMORY = 25_000
_FIRST_DAY = date(1900, 3, 1)  # Excel has no right date before it
_NUMBER_FORMATS = {
    Kind.EXACT: "0.00",
    Kind.SIGNED: "+0.00;-0.00;0.00",
    Kind.RATIO: "0.0000",
    Kind.DATE: "yyyy-mm-dd",
}


def as_workbook(table: Table) -> bytes:
    if len(table) > _MOST_ROWS:
        raise LedgerError("output.too_many_rows", count=_MOST_ROWS)
    out = io.BytesIO()
    # A long table goes through a temporary file, a row at a time.
    mode = "constant_memory" if len(table) > _MOST_IN_MEMORY else "in_memory"
    with xlsxwriter.Workbook(out, {mode: True}) as book:
        sheet, bold, styles = book.add_worksheet(), book.add_format({"bold": True}), []
        sheet.freeze_panes(1, 0)
        opening = table.rows[:1000]
        for at, column in enumerate(table.columns):
            styles.append(
                book.add_format({"num_format": _NUMBER_FORMATS.get(column.kind, "General")})
            )
            widest = max([len(column.key), *(len(str(row[column.key])) for row in opening)])
            sheet.set_column(at, at, min(widest + 2, 60))
            sheet.write_string(0, at, column.key, bold)
        for line, row in enumerate(table, 1):
            for at, column in enumerate(table.columns):
                if (value := row[column.key]) is not None:
                    _write_cell(sheet, (line, at), column.kind, value, styles[at])
    return out.getvalue()


def _write_cell(sheet: Any, cell: tuple[int, int], kind: Kind, value: Any, style: Any) -> None:
    if kind.is_number:
        sheet.write_number(*cell, value, style)
    elif kind is Kind.FLAG:
        sheet.write_boolean(*cell, value)
    elif kind is Kind.DATE and value >= _FIRST_DAY:
        sheet.write_datetime(*cell, value, style)
    elif not (text := in_one_cell(value) if kind is Kind.LIST else str(value)):
        return
    elif text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would copy this into the workbook as XML of its own.
        sheet.write_rich_string(*cell, text[0], text[1], text[2:])
    else:
        # Never taken for a formula. A name's own apostrophe must outlast an import.
        sheet.write_string(*cell, GUARD.sub("''", text))
