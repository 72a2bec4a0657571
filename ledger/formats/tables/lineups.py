"""The names on each side of each row, in a table of two sides."""

from collections.abc import Iterator, Mapping

from ledger.core.memo import Memo
from ledger.core.messages import Message
from ledger.core.questions import Question
from ledger.formats.columns.keys import Holds, Sides, by_side, is_set, name_columns
from ledger.formats.columns.layout import OUTCOME_ROLES
from ledger.formats.remembered import FileAnswers
from ledger.formats.tables.gathering import Lineup, TableCells
from ledger.formats.tables.joined_names import joined_names
from ledger.formats.values.cells import excerpt, folded
from ledger.formats.values.people import NoPerson, no_person
from ledger.formats.values.sides import Names

_NOBODY_THERE = {"n/a", "#n/a", "nan", "null", "none"}


def read_lineups(table: TableCells, answers: FileAnswers) -> None:
    """Set the table's lineups, if any side has more than one player."""
    sides = by_side(table.columns, Holds.NAME)

    def cells_by_row() -> Iterator[Lineup]:
        return zip(
            *(zip(*(each.cells for each in side), strict=True) for side in sides), strict=True
        )

    cells: dict[str, str] = {}
    for column in name_columns(table.columns):
        cells |= column.distinct
    joined = joined_names(table, cells, cells_by_row, answers)
    if not joined and all(len(side) == 1 for side in sides):
        return
    names = SideNames(joined)
    if joined or any(map(names.is_unusual, cells)):
        table.set_lineups([(names[first], names[second]) for first, second in cells_by_row()])
    else:
        table.lineups = list(cells_by_row())
    if _losers_played_alone(table, answers):
        table.lineups = [
            (winner, *((name,) for name in losers)) for winner, losers in table.lineups
        ]
        table.places = [
            (1, *[2] * len(others)) if others[1:] else () for _, *others in table.lineups
        ]


def _losers_played_alone(table: TableCells, answers: FileAnswers) -> bool:
    """Where several lose but only one ever wins, they may not have been a side."""
    layout = table.layout
    if layout.sides is not Sides.WINNER_LOSER or layout.columns.keys() & OUTCOME_ROLES:
        return False
    if any(map(is_set, layout.columns)) or any(winners[1:] for winners, _ in table.lineups):
        return False
    row = next((row for row, (_, losers) in enumerate(table.lineups) if losers[1:]), None)
    if row is None or layout.has_partners:
        return False
    place, losers = table.place(row), list(map(excerpt, table.lineups[row][1]))
    question = Question(
        f"losers@{place}",
        Message("tables.losers", place=place, names=losers),
        {each: Message(f"tables.losers_{each}") for each in ("alone", "together")},
    )
    return answers.to(question, layout.identity) == "alone"


def is_absent(cell: str) -> bool:
    """Whether a player's cell is one that the game did not need. "Na" is a name, and NA is not."""
    return no_person(cell) is NoPerson.BLANK or cell == "NA" or folded(cell) in _NOBODY_THERE


class SideNames(dict[Names, Names]):
    """The names in a side's cells, with those of people first; the first cell if all are empty."""

    def __init__(self, joined: Mapping[str, Names]) -> None:
        self._joined = joined
        self._is_absent = Memo(is_absent)
        self._is_nobody = Memo[str, bool](lambda name: no_person(name) is not None)

    def is_unusual(self, cell: str) -> bool:
        return self._is_absent[cell] or self._is_nobody[cell]

    def __missing__(self, cells: Names) -> Names:
        names: list[str] = []
        for cell in cells:
            if cell in self._joined:
                names += self._joined[cell]
            elif not self._is_absent[cell]:
                names.append(cell)
        names.sort(key=self._is_nobody.__getitem__)
        self[cells] = tuple(names) or cells[:1]
        return self[cells]
