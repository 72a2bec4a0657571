"""How a derived table differs from what it should hold, and mending that."""

from collections.abc import Callable, Sequence
from itertools import compress, repeat
from operator import itemgetter, ne, not_
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table

from ledger.store.bulk import delete_rows, write_rows

Row = tuple[Any, ...]


class Difference(NamedTuple):
    """Rows that a table holds but should not, and rows that it lacks."""

    table: Table
    wrong: Sequence[Row]
    missing: Sequence[Row]


def difference(table: Table, stored: list[Row], right: list[Row]) -> Difference:
    if not stored:
        return Difference(table, [], right)
    key = _key_of(table)
    unmatched = dict(zip(map(key, stored), stored, strict=True))
    counterparts = list(map(unmatched.pop, map(key, right), repeat(None)))
    differs = list(map(ne, right, counterparts))
    wrong = [*filter(None, compress(counterparts, differs)), *unmatched.values()]
    return Difference(table, wrong, list(compress(right, differs)))


def apply_difference(connection: Connection, found: Difference, *, may_clash: bool = False) -> None:
    """`may_clash`: a missing row's key may be held by a row outside the compared range."""
    table, wrong, missing = found
    if wrong:
        rewritten = set(map(_key_of(table), missing))
        is_rewritten = map(rewritten.__contains__, map(_key_of(table), wrong))
        delete_rows(connection, table, compress(wrong, map(not_, is_rewritten)))
    write_rows(connection, table, missing, overwrite=may_clash or bool(wrong))


def _key_of(table: Table) -> Callable[[Row], Any]:
    return itemgetter(*range(len(table.primary_key)))
