"""An xlsx workbook: each sheet is measured, and its merges and formulas noted, before loading."""

from collections.abc import Iterator
from functools import cache
from zipfile import ZipFile

from ledger.formats.workbook.calamine import CalamineBook
from ledger.formats.workbook.elements import Element, elements
from ledger.formats.workbook.sheet import Position, Span, Worksheet
from ledger.formats.workbook.size import WorkbookSize


class XlsxReader:
    def __init__(self, data: bytes, package: ZipFile, size: WorkbookSize) -> None:
        self._package, self._size = package, size
        self._parts = {name.lower().replace("\\", "/"): name for name in package.namelist()}
        self._shared_lengths = self._measure_shared_texts()
        targets = {
            attributes["Id"]: attributes["Target"].removeprefix("/").removeprefix("xl/")
            for tag, attributes, _ in self._elements("_rels/workbook.xml.rels")
            if tag == "Relationship"
        }
        self._paths: dict[str, str] = {}
        self._awaits_calculation = False
        for tag, attributes, _ in self._elements("workbook.xml"):
            if tag == "sheet":
                link = next(value for key, value in attributes.items() if key.endswith(":id"))
                self._paths[attributes["name"]] = targets.get(link, "")
            elif tag == "calcPr":
                self._awaits_calculation = attributes.get("fullCalcOnLoad") in ("1", "true")
        self._book = CalamineBook(data)
        self.visible = self._book.visible

    def read(self, names: list[str]) -> list[Worksheet]:
        sheets = [self._survey(name) for name in names]
        return [self._book.load(sheet) for sheet in sheets]

    def _elements(self, path: str) -> Iterator[Element]:
        return elements(self._package.open(self._parts[f"xl/{path}".lower()]))

    def _measure_shared_texts(self) -> list[int]:
        lengths: list[int] = []
        size = WorkbookSize(self._size.file_name)
        if "xl/sharedstrings.xml" in self._parts:
            for tag, _, text in self._elements("sharedStrings.xml"):
                if tag == "si":
                    lengths.append(0)
                elif tag == "t":
                    lengths[-1] += len(text)
                    size.add_text(len(text))
        return lengths

    def _survey(self, name: str) -> Worksheet:
        """The sheet without its values. Raises LedgerError if those would be too much."""
        sheet = Worksheet(self._size.file_name, name)
        row = column = last_row = last_column = -1
        filled = row_text = 0
        previous, kind, is_formula = "", None, False
        results: dict[Position, str | None] = {}  # of formulas; None where nothing was saved
        for tag, attributes, text in self._elements(self._paths[name]):
            if tag == "c":
                address = attributes.get("r")
                row, column = _position(address) if address else (row, column + 1)
                kind, is_formula = attributes.get("t"), False
            elif tag in ("v", "t") and (text.strip() or kind in ("str", "inlineStr")):
                filled += 1
                row_text += self._shared_lengths[int(text)] if kind == "s" else len(text)
                # This runs for every cell, where calls to `max` would add a tenth to the time.
                last_row = row if row > last_row else last_row
                last_column = column if column > last_column else last_column
                if is_formula:
                    results[row, column] = text.strip()
            elif tag == "row":
                self._size.add_text(row_text)
                row, column, row_text = int(attributes.get("r", row + 2)) - 1, -1, 0
            elif tag == "f" and previous == "c":  # validations have formulas too
                is_formula, results[row, column] = True, None
            elif tag == "mergeCell":
                first, _, last = attributes["ref"].partition(":")
                (top, left), (bottom, right) = _position(first), _position(last or first)
                sheet.merged[top, left] = Span(bottom - top + 1, right - left + 1)
            previous = tag
        self._size.add_text(row_text)
        self._size.add_sheet(name, last_row + 1, last_column + 1, filled)
        # Some libraries save every formula as 0, and ask the spreadsheet program to work it out.
        all_unsaved = self._awaits_calculation and set(results.values()) <= {"0", None}
        sheet.unsaved = {cell for cell, result in results.items() if all_unsaved or result is None}
        return sheet


def _position(address: str) -> Position:
    """(0, 1) for B1."""
    letters = address.rstrip("0123456789")
    return int(address[len(letters) :]) - 1, _column(letters)


@cache
def _column(letters: str) -> int:
    number = 0
    for letter in letters.upper().strip("$"):
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1
