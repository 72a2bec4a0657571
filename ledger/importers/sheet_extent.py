"""The last row and column that a sheet uses, found before it is loaded.

The workbook reader sets memory aside for the whole rectangle, and the process dies if there is
not enough. One stray cell in a far corner would do that.
"""

import re

from ledger.importers.limits import MEGABYTE

# The address of a cell that holds something. A cell that is only formatted ends in "/>".
_XLSX_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})([0-9]{1,9})"[^>]*(?<!/)>')
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)(?![\w-])([^>]*)>")
_ODS_REPEATS = re.compile(rb'-repeated="([0-9]{1,18})"')


def xlsx_extent(sheet: bytes) -> tuple[int, int]:
    height, widest = 0, b""
    start = 0
    while start < len(sheet):
        end = sheet.find(b"row>", start + MEGABYTE) + 1 or len(sheet)
        if cells := _XLSX_CELL.findall(sheet, start, end):
            letters, numbers = zip(*cells, strict=True)
            height = max(height, *map(int, set(numbers)))
            widest = max(widest, *set(letters), key=lambda each: (len(each), each))
        start = end
    width = 0
    for letter in widest:
        width = 26 * width + letter - ord("A") + 1
    return height, width


def ods_extent(content: bytes) -> tuple[int, int]:
    """That of the largest sheet. Runs of equal rows and cells are written once, with a count."""
    extents = [(0, 0)]
    row = column = 0
    for tag in _ODS_TAG.finditer(content):
        kind, attributes = tag.groups()
        repeats = _ODS_REPEATS.search(attributes)
        count = int(repeats[1]) if repeats else 1
        if kind == b"-cell":
            column += count
            if b"value" in attributes:
                extents[-1] = (row, max(extents[-1][1], column))
        elif kind == b"-row":
            row, column = row + count, 0
        else:
            row = 0
            extents.append((0, 0))
    return max(extents, key=lambda extent: extent[0] * extent[1])
