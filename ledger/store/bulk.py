"""Many rows in and out at the driver's speed, still driven by the models' own tables.

A first import passes millions of rows through here, so values are converted by slices and `map`,
which run no Python code for each of them.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import reduce
from itertools import groupby, islice
from operator import iconcat, itemgetter
from typing import Any, TypeVar

from sqlalchemy import (
    ColumnElement,
    Connection,
    Date,
    Dialect,
    Select,
    SQLColumnExpression,
    Table,
    bindparam,
    delete,
    false,
)
from sqlalchemy.exc import DBAPIError
from sqlalchemy.types import UserDefinedType

from ledger.core.memo import Memo

Columns = Mapping[str, Sequence[Any]]
T = TypeVar("T")

BATCH_ROWS = 10_000
CACHED_ROWS = 500  # few enough to be converted while the processor's cache still holds them
# The same text as SQLAlchemy stores in SQLite, made four times sooner and only once.
_DATE_TEXTS: Memo[Any, str | None] = Memo(date.isoformat)
_DATE_TEXTS[None] = None
_ROWS_PER_STATEMENT = 100  # more take longer to prepare than they save


def batches(items: Iterable[T], size: int = BATCH_ROWS) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


class _Ids(UserDefinedType[Collection[int]]):
    cache_ok = True

    def literal_processor(self, dialect: Dialect) -> Callable[[Collection[int]], str]:
        return lambda value: f"({','.join(map(int.__repr__, value))})"


def among(column: SQLColumnExpression[Any], ids: Collection[int]) -> ColumnElement[bool]:
    """`column IN ids`, written into the statement so that no limit on variables applies."""
    if not ids:
        return false()
    return column.bool_op("IN")(bindparam(None, tuple(ids), _Ids(), literal_execute=True))


def write_rows(
    connection: Connection, table: Table, rows: Sequence[Sequence[Any]], *, overwrite: bool = False
) -> None:
    """Insert rows whose values are in the order of the table's columns.

    With `overwrite`, each takes the place of any row with its key.
    """
    if not rows:
        return
    insert, width = _Insert(connection, table), len(table.columns)
    if overwrite and connection.dialect.name == "sqlite":
        insert.update_on_conflict()  # twice as fast as deleting first
    elif overwrite:
        delete_rows(connection, table, rows)
    flat = _flattened(rows, width)
    for name in table.columns.keys():  # noqa: SIM118
        at = len(insert.own)
        if flat[at] == flat[at - width] and insert.shares(name, flat[at::width]):
            del flat[at::width]
            width -= 1
        elif convert := insert.binds(name):
            flat[at::width] = map(convert, flat[at::width])
    insert.run(flat, len(rows))


def delete_rows(connection: Connection, table: Table, rows: Iterable[Sequence[Any]]) -> None:
    """Delete by key, which is what each row begins with."""
    *leading, last = table.primary_key.columns
    for prefix, group in groupby(rows, itemgetter(slice(len(leading)))):
        shared = [column == value for column, value in zip(leading, prefix, strict=True)]
        keys = set(map(itemgetter(len(leading)), group))
        chosen = last.in_(keys) if isinstance(last.type, Date) else among(last, keys)
        connection.execute(delete(table).where(*shared, chosen))


def write_columns(connection: Connection, table: Table, columns: Columns) -> None:
    """Insert rows given as one sequence for each column. Columns left out are null."""
    count = len(next(iter(columns.values())))
    if not count:
        return
    insert = _Insert(connection, table)
    own = [(v, insert.binds(name)) for name, v in columns.items() if not insert.shares(name, v)]
    for start in range(0, count, BATCH_ROWS):
        size = min(BATCH_ROWS, count - start)
        flat: list[Any] = [None] * (size * len(own))
        for at, (values, convert) in enumerate(own):
            part = values[start : start + size]
            flat[at :: len(own)] = map(convert, part) if convert else part
        insert.run(flat, size)


class _Insert:
    """Many rows to a statement on SQLite, and COPY on PostgreSQL."""

    def __init__(self, connection: Connection, table: Table) -> None:
        self.connection, self.table, self.dialect = connection, table, connection.dialect
        self.shared: dict[str, int] = {}
        self.own: list[str] = []
        self.closing = ""

    def update_on_conflict(self) -> None:
        quote = self.dialect.identifier_preparer.quote
        keys = ", ".join(quote(column.name) for column in self.table.primary_key)
        others = [quote(column.name) for column in self.table.columns if not column.primary_key]
        updates = ", ".join(f"{name} = excluded.{name}" for name in others)
        self.closing = f" ON CONFLICT ({keys}) DO UPDATE SET {updates}"

    def shares(self, name: str, values: Sequence[Any]) -> bool:
        """A null or a whole number that all rows have need not be sent with each."""
        first = values[0]
        can_inline = isinstance(first, int) and self.dialect.name == "sqlite"
        if (
            not (first is None or can_inline)
            or first != values[-1]
            or values.count(first) < len(values)
        ):
            return False
        if first is not None:
            self.shared[name] = int(first)
        return True

    def binds(self, name: str) -> Callable[[Any], Any] | None:
        """Send this column with each row. Returns what converts its values for the driver."""
        self.own.append(name)
        kind = self.table.c[name].type
        convert = kind.dialect_impl(self.dialect).bind_processor(self.dialect)
        if convert and isinstance(kind, Date):
            return _DATE_TEXTS.__getitem__
        return Memo(convert).__getitem__ if convert else None

    def run(self, flat: list[Any], count: int) -> None:
        """`flat` holds the bound values of one row after another."""
        quote, width = self.dialect.identifier_preparer.quote, len(self.own)
        target = f"{quote(self.table.name)} ({', '.join(map(quote, [*self.shared, *self.own]))})"
        if self.dialect.name == "postgresql":
            self._copy(f"COPY {target} FROM STDIN", zip(*[iter(flat)] * width, strict=True))
            return
        slots = f"({','.join([*map(str, self.shared.values()), *'?' * width])})"
        # OR ROLLBACK spares SQLite keeping a copy of every page that a statement changes.
        opening = f"INSERT OR ROLLBACK INTO {target} VALUES "
        full, rest = divmod(count, _ROWS_PER_STATEMENT)
        step = _ROWS_PER_STATEMENT * width
        for size, bound in (
            (_ROWS_PER_STATEMENT, [tuple(flat[n * step : (n + 1) * step]) for n in range(full)]),
            (rest, [tuple(flat[full * step :])]),
        ):
            if size and bound:
                statement = opening + ",".join([slots] * size) + self.closing
                self.connection.exec_driver_sql(statement, bound)

    def _copy(self, statement: str, rows: Iterable[Sequence[Any]]) -> None:
        """SQLAlchemy does not see this statement, so its handling of failures is repeated here."""
        driver_error = self.dialect.loaded_dbapi.Error
        cursor: Any = self.connection.connection.cursor()
        try:
            with cursor, cursor.copy(statement) as copy:
                for row in rows:
                    copy.write_row(row)
        except driver_error as error:
            if cursor.connection.broken:
                self.connection.invalidate()  # or a failing rollback would hide the cause
            raise DBAPIError.instance(statement, None, error, driver_error) from error


def _flattened(rows: Sequence[Sequence[Any]], width: int) -> list[Any]:
    """Slicing columns from this is twice as fast as `zip(*rows)`."""
    flat: list[Any] = reduce(iconcat, rows, [])
    assert len(flat) == width * len(rows)
    return flat


def column_batches(
    connection: Connection, query: Select[*tuple[Any, ...]]
) -> Iterator[list[Sequence[Any]]]:
    """A query's result, a batch at a time, as one sequence for each column."""
    memos = _result_memos(connection, query)
    with connection.execute(query) as result:
        cursor: Any = result.cursor
        while rows := cursor.fetchmany(CACHED_ROWS):
            yield _converted(rows, memos)


def read_columns(connection: Connection, query: Select[*tuple[Any, ...]]) -> list[list[Any]]:
    columns: list[list[Any]] = [[] for _ in query.selected_columns]
    for batch in column_batches(connection, query):
        for column, values in zip(columns, batch, strict=True):
            column += values
    return columns


def read_rows(connection: Connection, query: Select[*tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    memos = _result_memos(connection, query)
    with connection.execute(query) as result:
        cursor: Any = result.cursor
        rows: list[tuple[Any, ...]] = cursor.fetchall()
    # The driver's own rows will do unless some value in them has to be converted.
    if any(
        memo is not None and set(map(itemgetter(at), rows)) - {None}
        for at, memo in enumerate(memos)
    ):
        return list(zip(*_converted(rows, memos), strict=True))
    return rows


def _result_memos(
    connection: Connection, query: Select[*tuple[Any, ...]]
) -> list[Memo[Any, Any] | None]:
    dialect = connection.dialect
    converters = (
        column.type.dialect_impl(dialect).result_processor(dialect, None)
        for column in query.selected_columns
    )
    return [Memo(convert) if convert else None for convert in converters]


def _converted(
    rows: Sequence[Sequence[Any]], memos: list[Memo[Any, Any] | None]
) -> list[Sequence[Any]]:
    flat, width = _flattened(rows, len(memos)), len(memos)
    return [
        flat[at::width] if memo is None else list(map(memo.__getitem__, flat[at::width]))
        for at, memo in enumerate(memos)
    ]
