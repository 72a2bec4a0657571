"""Reading a ledger's tables whole, and filling a ledger from such rows."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from typing import Any

from sqlalchemy import Connection, MetaData, Table, bindparam, delete, select, update

from ledger.derived.differences import apply_difference
from ledger.derived.rerate import rerate, span_differences
from ledger.derived.stale import Progress, Stale
from ledger.store.bulk import Columns, column_batches, write_columns
from ledger.store.large_loads import large_load
from ledger.store.models import DERIVED, Base, Game, Link
from ledger.store.pools import all_pools
from ledger.store.seats import index_seats

RowsOf = Callable[[Table], Iterable[Columns]]

_LEFT_OUT = {"alembic_version", *(model.__tablename__ for model in (*DERIVED, Link))}


def kept_tables(schema: MetaData = Base.metadata) -> list[Table]:
    """All but the derived ones and the links, each after those that it refers to."""
    return [table for table in schema.sorted_tables if table.name not in _LEFT_OUT]


def stored_rows(connection: Connection, table: Table) -> Iterator[Columns]:
    for batch in column_batches(connection, select(table).order_by(*table.primary_key.columns)):
        yield dict(zip(table.columns.keys(), batch, strict=True))


def copy_ledger(source: Connection, target: Connection, progress: Progress) -> None:
    """Make `target` hold what `source` does, and nothing else but its own links."""
    for table in reversed(Base.metadata.sorted_tables):
        if table is not Link.__table__:
            target.execute(delete(table))
    target.execute(update(Link).values(entry=None))
    load(target, Base.metadata, lambda table: stored_rows(source, table))
    derive_all(target, progress)


def load(connection: Connection, schema: MetaData, rows_of: RowsOf) -> None:
    """Fill the empty tables of the facts and the journal."""
    for table in kept_tables(schema):
        scattered = [Game.white_id, Game.black_id] if table is Game.__table__ else []
        with large_load(connection, *scattered):
            _load_table(connection, table, rows_of(table))


def _load_table(connection: Connection, table: Table, batches: Iterable[Columns]) -> None:
    # A row may refer to one further down, as a merged player does, so such columns come last.
    links: dict[str, list[dict[str, Any]]] = {
        key.parent.name: [] for key in table.foreign_keys if key.column.table is table
    }
    for columns in map(dict, batches):
        for name, found in links.items():
            pairs = zip(columns["id"], columns.pop(name), strict=True)
            found += [{"row": row, name: to} for row, to in pairs if to is not None]
        write_columns(connection, table, columns)
    for found in filter(None, links.values()):
        connection.execute(update(table).where(table.c.id == bindparam("row")), found)


def derive_all(connection: Connection, progress: Progress) -> None:
    index_seats(connection)
    apply_difference(connection, span_differences(connection, None))
    for pool in all_pools(connection):
        rerate(connection, pool, Stale(date.min, everybody=True), progress)
