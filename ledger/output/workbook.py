"""A table as an Excel workbook, with real numbers and dates."""

import io
from datetime import date

import xlsxwriter

from ledger.core.errors import LedgerError
from ledger.formats.values.cells import GUARD
from ledger.output.table import Kind, Table, in_one_cell

_MOST_ROWS = 1_048_575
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
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        bold = book.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        for at, column in enumerate(table.columns):
            style = book.add_format({"num_format": _NUMBER_FORMATS.get(column.kind, "General")})
            values = [row[column.key] for row in table]
            if column.kind is Kind.LIST:
                values = list(map(in_one_cell, values))
            widest = max(len(str(value)) for value in [column.key, *values[:1000]])
            sheet.set_column(at, at, min(widest + 2, 60))
            sheet.write_string(0, at, column.key, bold)
            for line, value in enumerate(values, 1):
                if value is None:
                    continue
                if column.kind.is_number:
                    sheet.write_number(line, at, value, style)
                elif column.kind is Kind.FLAG:
                    sheet.write_boolean(line, at, value)
                elif column.kind is Kind.DATE and value >= _FIRST_DAY:
                    sheet.write_datetime(line, at, value, style)
                elif (text := str(value)).startswith("<r>") and text.endswith("</r>"):
                    # XlsxWriter would copy this into the workbook as XML of its own.
                    sheet.write_rich_string(line, at, text[0], text[1], text[2:])
                else:
                    # Never taken for a formula. A name's own apostrophe must outlast an import.
                    sheet.write_string(line, at, GUARD.sub("''", text))
    return out.getvalue()
