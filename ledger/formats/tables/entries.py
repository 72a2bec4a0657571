"""The sides of each game as a table of several sides writes them, whatever its shape."""

import re
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import NamedTuple

from ledger.core.memo import Memo
from ledger.core.messages import Message
from ledger.formats.columns.keys import Holds, Role, Shape, by_side, key_of, part_of
from ledger.formats.grid.rows import BETWEEN_ITEMS, BETWEEN_LISTS
from ledger.formats.tables.gathering import TableCells
from ledger.formats.tables.lineups import is_absent
from ledger.formats.values.sides import Names, listed_numbers

# Those of a cell that lists everybody. The first that the column has is the one between sides.
_BETWEEN_SIDES = BETWEEN_LISTS, BETWEEN_ITEMS, ">", r" vs?\.? ", ";", r"\|", "\n", ",", "/", r"[&+]"


class Entry(NamedTuple):
    """The cells of one side."""

    names: Names
    points: str = ""
    place: str = ""


def entries_in_columns(table: TableCells) -> list[list[Entry]]:
    """For each row, the sides that have anything written."""
    numbers = sorted(
        {p.side for key in table.columns if (p := part_of(key)) and p.holds is Holds.NAME}
    )
    is_in_order = table.layout.shape is Shape.IN_ORDER
    absent = Memo(is_absent)
    sides = [
        map(
            Entry,
            zip(*(column.cells for column in names), strict=True),
            table.cells(key_of(Holds.POINTS, side)),
            repeat(str(side + 1)) if is_in_order else table.cells(key_of(Holds.PLACE, side)),
        )
        for side, names in zip(numbers, by_side(table.columns, Holds.NAME), strict=True)
    ]

    def is_there(entry: Entry) -> bool:
        """A formula may leave 0 in the score of an empty seat."""
        if not all(map(absent.__getitem__, entry.names)):
            return True
        if is_in_order and entry.place == "1":
            return True  # a game with no winner is a fault
        marks = [entry.points] if is_in_order else [entry.points, entry.place]
        return not all(absent[mark] or mark.strip() == "0" for mark in marks)

    games = [list(filter(is_there, row)) for row in zip(*sides, strict=True)]
    return [list(_shared_places(game)) for game in games] if is_in_order else games


def entries_in_cells(table: TableCells) -> list[list[Entry]]:
    """For each row, the sides that one cell lists, with the items of its lists of numbers."""
    everybody = "\0".join(table.columns[Role.WHITE].distinct)
    between = next((each for each in _BETWEEN_SIDES if re.search(each, everybody)), ",")
    games = []
    rows = zip(*map(table.cells, (Role.WHITE, Role.POINTS, Role.PLACE)), strict=True)
    for row, (names, points, places) in enumerate(rows):
        sides = [(name.strip(),) for name in re.split(between, names)] if names.strip() else []
        marks = listed_numbers(points), listed_numbers(places)
        if between == ">":
            marks = marks[0], [str(place) for place in range(1, len(sides) + 1)]
        if any(each and len(each) != len(sides) for each in marks):
            table.row_faults.add(row, Message("tables.uneven_lists"))
            marks = [], []
        game = [
            Entry(side, *(each[at] if each else "" for each in marks))
            for at, side in enumerate(sides)
        ]
        games.append(list(_shared_places(game)) if between == ">" else game)
    return games


def _shared_places(game: Sequence[Entry]) -> Iterator[Entry]:
    """ "Una = Vik" in one place is two sides."""
    for entry in game:
        if len(entry.names) == 1 and "=" in entry.names[0][2:]:
            yield from (entry._replace(names=(name.strip(),)) for name in entry.names[0].split("="))
        else:
            yield entry
