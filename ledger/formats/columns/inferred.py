"""Layouts that a table's contents have a say in."""

from collections.abc import Mapping

from ledger.formats.columns.contents import Contents, Kind
from ledger.formats.columns.headers import Headings, paired_headings
from ledger.formats.columns.keys import Role, Sides
from ledger.formats.columns.layout import PLAYERS, Layout
from ledger.formats.columns.shapes import read_header
from ledger.formats.grid.rows import Grid, filled


def inferred_layout(grid: Grid) -> Layout | None:
    """The layout of a table with no header, where its contents leave only one."""
    start = next((at for at, row in enumerate(grid.head) if len(filled(row)) > 1), 0)
    contents = Contents(grid.head)
    columns = contents.only_layout()
    if columns is None:
        return None
    # Among chess results, the first player has White.
    match_scores = Role.RESULT in columns and contents.holds_match_scores(columns[Role.RESULT])
    sides = Sides.COLOURS if Role.RESULT in columns and not match_scores else Sides.NUMBERS
    return Layout(columns, sides, start, None, match_scores, is_new=True)


def header_at(grid: Grid, index: int, others: Mapping[int, str] = {}) -> Headings:
    """What this row says if it is the header, with `others` in place of some of its headings."""
    row = [others.get(column, cell) for column, cell in enumerate(grid.head[index])]
    return read_header(row, Contents(grid.head[index + 1 :]))


def with_paired_columns(grid: Grid, index: int) -> Headings | None:
    """The header's meaning if one pair of columns, such as RobotA and RobotB, holds names."""
    pairs = paired_headings(grid.head[index])
    texts = Contents(grid.head[index + 1 :]).of_kind(Kind.TEXT) if pairs else []
    readings = [header_at(grid, index, pair) for pair in pairs]
    named = [
        each
        for each in readings
        if each.sides and all(each.columns.get(p) in texts for p in PLAYERS)
    ]
    return named[0] if len(named) == 1 else None
