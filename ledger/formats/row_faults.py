"""Parsing a column one distinct value at a time, and finding the rows that went wrong."""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import compress, count
from typing import TypeVar

from ledger.core.errors import LedgerError
from ledger.core.memo import Memo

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

    def parsed(
        self, parse: Callable[..., Value], stand_in: Value, *columns: Sequence[Hashable]
    ) -> list[Value]:
        """What each row of these columns means; `stand_in` where that puts the row at fault."""
        complaints: dict[tuple[Hashable, ...], str] = {}

        def meaning(*cells: Hashable) -> Value:
            try:
                return parse(*cells)
            except LedgerError as error:
                complaints[cells] = str(error)
                return stand_in

        once = Memo(meaning).__getitem__ if len(columns) == 1 else cache(meaning)
        values = list(map(once, *columns))
        if complaints:
            self.mark(list(zip(*columns, strict=True)), complaints)
        return values
