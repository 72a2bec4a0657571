"""An ods workbook. Its sheets are loaded together, so all are measured, hidden ones too."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from zipfile import ZipFile

from ledger.formats.workbook.calamine import CalamineBook
from ledger.formats.workbook.elements import Element, elements
from ledger.formats.workbook.sheet import Span, Worksheet
from ledger.formats.workbook.size import WorkbookSize

_VALUE_ATTRIBUTES = {
    f"office:{name}"
    for name in ("value-type", "value", "string-value", "date-value", "time-value", "boolean-value")
}


class OdsReader:
    def __init__(self, data: bytes, package: ZipFile, size: WorkbookSize) -> None:
        if b"encryption-data" in package.read("META-INF/manifest.xml"):
            raise ValueError("encrypted")
        size.spare_cells //= 2  # calamine keeps a second rectangle for this format's formulas
        tables = _tables(elements(package.open("content.xml")))
        self._sheets = {name: _survey(name, content, size) for name, content in tables}
        self._book = CalamineBook(data)
        self.visible = self._book.visible

    def read(self, names: list[str]) -> list[Worksheet]:
        return [self._book.load(self._sheets[name]) for name in names]


def _tables(content: Iterable[Element]) -> Iterator[tuple[str, Iterator[Element]]]:
    """Each sheet's name and elements."""
    name = ""

    def sheet_of(element: Element) -> str:
        nonlocal name
        tag, attributes, _ = element
        if tag == "table":
            name = attributes.get("table:name", name)
        return name

    return groupby(content, sheet_of)


def _survey(name: str, content: Iterable[Element], size: WorkbookSize) -> Worksheet:
    """The sheet without its values. A run of equal rows or cells is written once, with a count."""
    sheet = Worksheet(size.file_name, name)
    row = column = rows = columns = height = width = filled = 0
    for tag, attributes, text in content:
        if tag == "table-row":
            row, rows = row + rows, int(attributes.get("table:number-rows-repeated", 1))
            column = columns = 0
        elif tag in ("table-cell", "covered-table-cell"):
            column += columns
            columns = int(attributes.get("table:number-columns-repeated", 1))
            has_value = not _VALUE_ATTRIBUTES.isdisjoint(attributes)
            formula = attributes.get("table:formula", "")
            if has_value or formula:
                height, width, filled = row + rows, max(width, column + columns), filled + 1
                held = attributes.get("office:string-value", "") + formula
                size.add_text(rows * columns * len(held))
                if not has_value:
                    sheet.unsaved.add((row, column))
            span = Span(
                int(attributes.get("table:number-rows-spanned", 1)),
                int(attributes.get("table:number-columns-spanned", 1)),
            )
            if span != (1, 1):
                sheet.merged[row, column] = span
        else:
            if tag == "p":  # a formula whose result is empty has no value, but a paragraph
                sheet.unsaved.discard((row, column))
            spaces = int(attributes.get("text:c", 0))
            size.add_text(rows * columns * (len(text.strip()) + spaces))
    size.add_sheet(name, height, width, filled)
    return sheet
