"""Parsing a column one distinct value at a time, and finding the rows that went wrong."""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from functools import cache
from typing import TypeVar

from ledger.core.errors import LedgerError
from ledger.core.memo import Memo
from ledger.core.messages import Message

Cell = TypeVar("Cell", bound=Hashable)
Value = TypeVar("Value")


def rows_with(cells: Iterable[Cell], wanted: Container[Cell]) -> Iterator[int]:
    """The index of each cell that is among `wanted`. If that is empty, no cell is looked at."""
    if wanted:
        yield from (row for row, cell in enumerate(cells) if cell in wanted)


class RowFaults:
    """Everything that is wrong with each row, by the row's index."""

    def __init__(self) -> None:
        self.by_row: defaultdict[int, list[Message]] = defaultdict(list)

    def add(self, row: int, fault: Message) -> None:
        if fault not in self.by_row[row]:
            self.by_row[row].append(fault)

    def parsed(
        self, parse: Callable[..., Value], stand_in: Value, *columns: Sequence[Hashable]
    ) -> list[Value]:
        """`parse` of each row's cells. Where it raises, the row gets the fault and `stand_in`."""
        faults: dict[tuple[Hashable, ...], Message] = {}

        def meaning(*cells: Hashable) -> Value:
            try:
                return parse(*cells)
            except LedgerError as error:
                faults[cells] = error.message
                return stand_in

        # This runs for every cell of a file, and so runs no Python code for a value seen before.
        once = Memo(meaning).__getitem__ if len(columns) == 1 else cache(meaning)
        values = list(map(once, *columns))
        if faults:
            for row, cells in enumerate(zip(*columns, strict=True)):
                if cells in faults:
                    self.add(row, faults[cells])
        return values
