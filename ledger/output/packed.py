"""The rows of a very long report, in a twentieth of the memory that dictionaries would take."""

import pickle
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any, overload

Row = dict[str, Any]
Batch = Sequence[tuple[Any, ...]]


def packed_rows(batches: Iterable[Batch], as_rows: Callable[[Batch], list[Row]]) -> Sequence[Row]:
    """`as_rows` is called later, so it must need no database. A single batch gives a plain list."""
    batches = iter(batches)
    opening = list(islice(batches, 2))
    if len(opening) < 2:
        return as_rows(opening[0]) if opening else []
    return _PackedRows(chain(opening, batches), as_rows)


class _PackedRows(Sequence[Row]):
    def __init__(self, batches: Iterable[Batch], as_rows: Callable[[Batch], list[Row]]) -> None:
        packs: list[bytes] = []
        self._starts = [0]
        for batch in batches:
            packs.append(pickle.dumps(list(map(tuple, batch))))
            self._starts.append(self._starts[-1] + len(batch))
        self._unpacked = lru_cache(maxsize=1)(lambda at: as_rows(pickle.loads(packs[at])))

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[Row]:
        return chain.from_iterable(map(self._unpacked, range(len(self._starts) - 1)))

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = range(len(self))[index]
        at = bisect_right(self._starts, index) - 1
        return self._unpacked(at)[index - self._starts[at]]
