"""Setting indexes and references aside during a large load. Building them after is far quicker."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from sqlalchemy import Connection, select
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import QueryableAttribute
from sqlalchemy.schema import AddConstraint, DropConstraint

from ledger.store.models import Base, Game

# In `Connection.info`: this transaction made or locked the tables, so nobody else is reading them.
OWN_TABLES = "own tables"


def claim_if_unused(connection: Connection) -> None:
    """Lock a PostgreSQL ledger that has no games yet, if we may and nobody is reading it."""
    if connection.dialect.name == "sqlite" or connection.scalar(select(Game.id).limit(1)):
        return
    # With no statistics, the planner would scan all the new players to look up each one's name.
    connection.exec_driver_sql("ANALYZE players, spellings")
    quote = connection.dialect.identifier_preparer.quote
    tables = ", ".join(map(quote, Base.metadata.tables))
    owned = "SELECT pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = 'games'::regclass"
    if connection.exec_driver_sql(owned).scalar():
        with suppress(OperationalError), connection.begin_nested():
            connection.exec_driver_sql(f"LOCK TABLE {tables} NOWAIT")
            connection.info[OWN_TABLES] = True


@contextmanager
def large_load(connection: Connection, *columns: QueryableAttribute[Any]) -> Iterator[None]:
    """For the indexes that begin with these columns and, on PostgreSQL, their tables' references.

    There it would lock out the other officers' reading, so it is done only for a first import.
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
