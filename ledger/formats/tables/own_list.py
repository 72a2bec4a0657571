"""The sides, places and scores of the ledger's own game list, which need no guessing."""

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.score import Score
from ledger.formats.columns.keys import Role
from ledger.formats.grid.rows import BETWEEN_ITEMS, BETWEEN_LISTS
from ledger.formats.tables.gathering import Lineup, TableCells
from ledger.formats.values.sets import read_sets
from ledger.formats.values.sides import listed_numbers, read_place, read_total


def read_own_list(table: TableCells) -> None:
    """Set the table's lineups, places and scores. A list of an earlier version has none."""
    if Role.SIDE not in table.columns:
        return
    white, black, sides = (table.cells(role) for role in (Role.WHITE, Role.BLACK, Role.SIDE))
    unplaced: tuple[int, ...] = ()
    places = table.row_faults.parsed(_places, unplaced, table.cells(Role.PLACE))
    if any(places) or any(" + " in text or BETWEEN_ITEMS in text for text in sides):
        table.set_lineups(list(map(_lineup, white, black, sides, map(bool, places))))
        table.places = places
    texts = table.cells(Role.SCORE), table.cells(Role.POINTS)
    table.scores = table.row_faults.parsed(_score, None, *texts)
    for row, lineup in enumerate(table.lineups):
        score = table.scores[row]
        if {len(places[row]), len(score.points) if score else 0} - {0, len(lineup)}:
            table.row_faults.add(row, Message("tables.uneven_lists"))


def _lineup(white: str, black: str, text: str, has_places: bool) -> Lineup:
    """Single players are read from their own columns, where a name cannot be mistaken."""
    if BETWEEN_LISTS in text or BETWEEN_ITEMS in text:
        sides = [side.split(BETWEEN_ITEMS) for side in text.split(BETWEEN_LISTS)]
    elif not has_places and ";" in white + black:
        sides = [white.split(" + "), black.split(" + ")]
    else:
        sides = [side.split(" + ") for side in text.split("; ")]
    first, second, *others = map(tuple, sides + [[]] * (2 - len(sides)))
    return (first if first[1:] else (white,), second if second[1:] else (black,), *others)


def _places(text: str) -> tuple[int, ...]:
    places = tuple(map(read_place, listed_numbers(text)))
    if list(places) != sorted(places):
        raise LedgerError("tables.uneven_lists")
    return tuple(places.index(place) + 1 for place in places) if len(places) > 2 else ()


def _score(text: str, points: str) -> Score | None:
    """The points have a column of their own, since a spreadsheet turns 10-6 into a date."""
    if sets := read_sets(text):
        return sets
    numbers = listed_numbers(points) or listed_numbers(text)
    if len(numbers) == 1:
        raise LedgerError("tables.uneven_lists")
    return Score.of_points(map(read_total, numbers)) if numbers else None
