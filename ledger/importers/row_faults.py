"""Parsing a column one distinct value at a time, and finding the rows that went wrong."""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import compress, count
from typing import TypeVar

from ledger.errors import LedgerError

Cell = TypeVar("Cell", bound=Hashable)
Value = TypeVar("Value")


def rows_with(cells: Iterable[Cell], wanted: Container[Cell]) -> Iterator[int]:
    """The index of each cell that is among `wanted`, with no pass at all if that is empty."""
    return compress(count(), map(wanted.__contains__, cells)) if wanted else iter(())


class RowFaults:
    """Everything that is wrong with each row, by the row's index."""

    def __init__(self) -> None:
        self.by_row: defaultdict[int, list[str]] = defaultdict(list)

    def add(self, row: int, complaint: str) -> None:
        if complaint not in self.by_row[row]:
            self.by_row[row].append(complaint)

    def mark(self, cells: Sequence[Cell], complaints: Mapping[Cell, str]) -> None:
        for row in rows_with(cells, complaints):
            self.add(row, complaints[cells[row]])

    def meanings(
        self,
        cells: Sequence[Cell],
        distinct: Iterable[Cell],
        parse: Callable[[Cell], Value],
        stand_in: Value,
    ) -> dict[Cell, Value]:
        """What each distinct cell means; `stand_in` for one that puts its rows at fault."""
        meanings: dict[Cell, Value] = {}
        complaints: dict[Cell, str] = {}
        for cell in distinct:
            try:
                meanings[cell] = parse(cell)
            except LedgerError as error:
                meanings[cell], complaints[cell] = stand_in, str(error)
        self.mark(cells, complaints)
        return meanings
