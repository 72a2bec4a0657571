"""How a derived table differs from what it should hold, and fixing that."""

from datetime import date
from itertools import compress
from operator import ne
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table

from ledger.store.bulk import delete_rows, write_rows

Row = tuple[Any, ...]  # in the order of the table's columns, so beginning with its key


class Difference(NamedTuple):
    """Rows that a table holds but should not, and rows that it lacks."""

    table: Table
    wrong: list[Row]
    missing: list[Row]
    until: date = date.max  # none of them is for a later day


def difference(table: Table, stored: list[Row], right: list[Row]) -> Difference:
    if not stored:
        return Difference(table, [], right)
    if len(stored) == len(right):
        # Both usually come in one order, and comparing a row costs far less than hashing it.
        differs = list(map(ne, stored, right))
        stored, right = list(compress(stored, differs)), list(compress(right, differs))
    same = set(stored).intersection(right)
    wrong = [row for row in stored if row not in same]
    return Difference(table, wrong, [row for row in right if row not in same])


def apply_difference(connection: Connection, found: Difference, *, may_clash: bool = False) -> None:
    """`may_clash`: a missing row's key may be held by a row outside the compared range."""
    table, wrong, missing, _ = found
    if wrong:
        width = len(table.primary_key)
        rewritten = {row[:width] for row in missing}
        delete_rows(connection, table, [row for row in wrong if row[:width] not in rewritten])
    write_rows(connection, table, missing, overwrite=may_clash or bool(wrong))
