"""Setting indexes and references aside during a large load. Building them after is far quicker."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection
from sqlalchemy.orm import QueryableAttribute
from sqlalchemy.schema import AddConstraint, DropConstraint

# In `Connection.info`: this transaction made the tables, so nobody else can be reading them.
OWN_TABLES = "own tables"


@contextmanager
def large_load(connection: Connection, *columns: QueryableAttribute[Any]) -> Iterator[None]:
    """For the indexes that begin with these columns and, on PostgreSQL, their tables' references.

    There it would lock out the other officers' reading, so it is done only for a new ledger.
    """
    is_sqlite = connection.dialect.name == "sqlite"
    if not columns or not (is_sqlite or connection.info.get(OWN_TABLES)):
        yield
        return
    tables = {column.class_.__table__ for column in columns}
    references = [] if is_sqlite else [key for t in tables for key in t.foreign_key_constraints]
    indexes = [
        index
        for column in columns
        for index in column.class_.__table__.indexes
        if index.columns[0].name == column.key
    ]
    for reference in references:
        connection.execute(DropConstraint(reference))
    for index in indexes:
        index.drop(connection)
    yield
    if is_sqlite:
        # SQLite sorts in runs of this size, and is quickest when the processor's cache holds one.
        cache_size = connection.exec_driver_sql("PRAGMA cache_size").scalar()
        connection.exec_driver_sql("PRAGMA cache_size = -1000")
    for index in indexes:
        index.create(connection)
    for reference in references:
        connection.execute(AddConstraint(reference, isolate_from_table=False))
    if is_sqlite:
        connection.exec_driver_sql(f"PRAGMA cache_size = {cache_size}")
