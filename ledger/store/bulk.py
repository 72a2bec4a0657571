"""Many rows in and out at the driver's speed, still driven by the models' own tables."""

import sys
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import reduce
from itertools import chain, islice
from operator import iconcat, itemgetter
from typing import Any, TypeVar

from sqlalchemy import (
    ColumnElement,
    Connection,
    Dialect,
    Select,
    SQLColumnExpression,
    Table,
    bindparam,
    false,
)
from sqlalchemy.types import UserDefinedType

from ledger.memo import Memo

Columns = Mapping[str, Sequence[Any]]
T = TypeVar("T")

_BY_PLAYER = ("white_id", "black_id", "player_id")
BATCH_ROWS = 10_000
_WRITES_IN_HAND = 8
_ROWS_PER_STATEMENT = 1000  # 16 columns stay well under the 32,766 variables that SQLite allows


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


def write_rows(connection: Connection, table: Table, rows: Sequence[Sequence[Any]]) -> None:
    """Insert rows whose values are in the order of the table's columns."""
    if rows:
        names = table.columns.keys()
        write_columns(
            connection, table, dict(zip(names, _transposed(rows, len(names)), strict=True))
        )


def _transposed(rows: Sequence[Sequence[Any]], width: int) -> list[list[Any]]:
    """Twice as fast as `zip(*rows)`, which jumps from row to row for every value."""
    flat: list[Any] = reduce(iconcat, rows, [])
    assert len(flat) == width * len(rows)
    return [flat[column::width] for column in range(width)]


def write_columns(connection: Connection, table: Table, columns: Columns) -> None:
    """Insert rows given as one sequence for each column. Columns left out are null."""
    count = len(next(iter(columns.values())))
    if not count:
        return
    dialect = connection.dialect
    shared: dict[str, int] = {}
    own: dict[str, Iterator[Any]] = {}
    for name, values in columns.items():
        first = values[0]
        is_shared = first == values[-1] and values.count(first) == count
        if is_shared and first is None:
            continue
        if is_shared and isinstance(first, int) and dialect.name == "sqlite":
            shared[name] = int(first)  # it goes into the statement, as binding it costs more
        elif convert := table.c[name].type.dialect_impl(dialect).bind_processor(dialect):
            own[name] = map(Memo(convert).__getitem__, values)
        else:
            own[name] = iter(values)
    quote = dialect.identifier_preparer.quote
    target = f"{quote(table.name)} ({', '.join(map(quote, [*shared, *own]))})"
    if dialect.name == "sqlite":
        _insert_values(connection, target, list(shared.values()), list(own.values()), count)
    else:
        _copy(connection, target, list(own.values()))


def _copy(connection: Connection, target: str, columns: list[Iterator[Any]]) -> None:
    cursor: Any = connection.connection.cursor()
    with cursor, cursor.copy(f"COPY {target} FROM STDIN") as copy:
        for row in zip(*columns, strict=True):
            copy.write_row(row)


def _insert_values(
    connection: Connection, target: str, shared: list[int], own: list[Iterator[Any]], count: int
) -> None:
    row = f"({','.join([*map(str, shared), *'?' * len(own)])})"
    statements: Memo[int, str] = Memo(
        lambda size: f"INSERT INTO {target} VALUES {','.join([row] * size)}"
    )
    values = chain.from_iterable(zip(*own, strict=True))
    for start in range(0, count, _ROWS_PER_STATEMENT):
        size = min(_ROWS_PER_STATEMENT, count - start)
        connection.exec_driver_sql(statements[size], tuple(islice(values, size * len(own))))


@contextmanager
def written_behind(when: bool) -> Iterator[Callable[[Callable[[], None]], None]]:
    """Run writes one after another on a second thread, while the caller works out the next.

    SQLite works without the interpreter's lock, so two cores are used. The caller must leave the
    connection alone meanwhile.
    """
    if not when:
        yield lambda write: write()
        return
    from concurrent.futures import Future, ThreadPoolExecutor

    pending: deque[Future[None]] = deque()

    def submit(write: Callable[[], None]) -> None:
        while len(pending) >= _WRITES_IN_HAND:
            pending.popleft().result()
        pending.append(writer.submit(unless_failed, pending[-1] if pending else None, write))

    def unless_failed(previous: Future[None] | None, write: Callable[[], None]) -> None:
        if previous:
            previous.result()  # a failure can end the transaction, and nothing may follow it
        write()

    # The writer needs the lock back after every statement, and would wait 5 ms for it each time.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(0.0002)
    try:
        with ThreadPoolExecutor(1) as writer:
            yield submit
            for future in pending:
                future.result()
    finally:
        sys.setswitchinterval(interval)


def column_batches(
    connection: Connection, query: Select[*tuple[Any, ...]]
) -> Iterator[list[Sequence[Any]]]:
    """A query's result, a batch at a time, as one sequence for each column."""
    memos = _result_memos(connection, query)
    with connection.execute(query) as result:
        cursor: Any = result.cursor
        while rows := cursor.fetchmany(BATCH_ROWS):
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
    return [
        values if memo is None else list(map(memo.__getitem__, values))
        for memo, values in zip(memos, _transposed(rows, len(memos)), strict=True)
    ]


@contextmanager
def indexes_deferred(connection: Connection, table: Table, when: bool) -> Iterator[None]:
    """Build indexes after a large load, which is twice as fast as keeping them up.

    Not on PostgreSQL, where dropping an index would lock out the other officers' reading.
    """
    indexes = []
    if when and connection.dialect.name == "sqlite":
        # Rows come roughly in order of date, so only the indexes by player are costly to keep up.
        indexes = [each for each in table.indexes if each.columns[0].name in _BY_PLAYER]
    for index in indexes:
        index.drop(connection)
    yield
    for index in sorted(indexes, key=lambda index: str(index.name)):
        index.create(connection)
