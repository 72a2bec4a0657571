"""How a derived table differs from what it should hold, and mending that."""

from collections.abc import Sequence
from itertools import compress, groupby, repeat
from operator import itemgetter, ne
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, delete

from ledger.store.bulk import among, write_rows
from ledger.store.models import Period

Row = tuple[Any, ...]


class Difference(NamedTuple):
    """Rows that a table holds but should not, and rows that it lacks."""

    table: Table
    wrong: Sequence[Row]
    missing: Sequence[Row]


def difference(table: Table, stored: list[Row], right: list[Row]) -> Difference:
    if not stored:
        return Difference(table, [], right)
    key = itemgetter(*range(len(table.primary_key)))
    unmatched = dict(zip(map(key, stored), stored, strict=True))
    counterparts = list(map(unmatched.pop, map(key, right), repeat(None)))
    differs = list(map(ne, right, counterparts))
    wrong = [*filter(None, compress(counterparts, differs)), *unmatched.values()]
    return Difference(table, wrong, list(compress(right, differs)))


def mend(connection: Connection, found: Difference, *, may_clash: bool = False) -> None:
    """`may_clash`: a missing row's key may be held by a row outside the compared range."""
    table, wrong, missing = found
    *leading, last = table.primary_key.columns
    doomed = [*wrong, *missing] if may_clash and not leading else wrong
    for prefix, rows in groupby(doomed, itemgetter(slice(len(leading)))):
        shared = [column == value for column, value in zip(leading, prefix, strict=True)]
        keys = set(map(itemgetter(len(leading)), rows))
        chosen = last.in_(keys) if table is Period.__table__ else among(last, keys)
        connection.execute(delete(table).where(*shared, chosen))
    write_rows(connection, table, missing)
