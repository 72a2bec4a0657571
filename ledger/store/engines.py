"""Reaching SQLite and PostgreSQL, waiting for their locks, and their faults in plain words."""

import os
import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from sqlalchemy import URL, Engine, NullPool, create_engine, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from ledger.core.errors import LedgerError
from ledger.core.messages import Message

PATIENCE_SECONDS = 600.0

# Runs an attempt until it says that it has got its lock.
Wait = Callable[[Callable[[], object]], None]

_SQLITE_FAULTS = {
    "SQLITE_NOTADB": "store.not_a_database",
    "SQLITE_FULL": "store.disk_full",
    "SQLITE_READONLY": "store.read_only",
    "SQLITE_CANTOPEN": "store.cannot_open",
    "SQLITE_IOERR": "store.disk_fault",
    "SQLITE_BUSY": "store.busy",
}
# libpq's "host=... dbname=..." and its like, or an address that lacks its slashes.
_NO_FILE_NAME = re.compile(
    r"(?i:\s*(\w+\s*=.*[\s;])?(host|hostaddr|server|port|dbname|database|user|service)\s*="
    r"|.*password\s*=)|postgres(ql)?[:+]",
    re.DOTALL,
)


class Damaged(LedgerError):
    """SQLite cannot make sense of the file's pages."""


def url_of(target: str) -> URL:
    """From a file's name or a server's address, as typed, to SQLAlchemy's URL."""
    if "://" not in target:
        if _NO_FILE_NAME.match(target):
            raise LedgerError("store.settings_as_address")
        return URL.create("sqlite", database=target)
    try:
        url = make_url(target)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgres", "postgresql"):
        if "@" in f"{url.host}{url.database}":
            raise LedgerError("store.at_in_password")
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or not url.database:
        # The address is not repeated, as it may hold a password.
        raise LedgerError("store.bad_address")
    return url


def file_uri(path: PurePath, mode: str) -> str:
    """Slashes are escaped too: SQLite would take the server of a UNC path for a URI's host."""
    return f"file:{quote(os.fsencode(path), safe='')}?mode={mode}"


def sqlite_engine(path: Path, wait: Wait, mode: str = "rw") -> Engine:
    """Unless `mode` is "rwc", a mistyped path is not created."""
    if sqlite3.sqlite_version_info < (3, 32):
        raise LedgerError("store.old_sqlite", version=sqlite3.sqlite_version)
    address = file_uri(path.absolute(), mode)

    class WaitingConnection(sqlite3.Connection):
        def commit(self) -> None:
            wait(super().commit)  # for readers to finish

    def connect() -> sqlite3.Connection:
        # With the driver's own transactions, DDL would survive a rollback. And its own waiting
        # would say nothing and not hear Ctrl-C.
        connection = WaitingConnection(address, uri=True, isolation_level=None, timeout=0)
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")
        return connection

    return create_engine("sqlite://", creator=connect, poolclass=NullPool)


def server_engine(url: URL) -> Engine:
    # Behind a transaction pooler, a prepared statement would be left for the next client.
    settings = {"connect_timeout": 10, "client_encoding": "utf8", "prepare_threshold": None}
    try:
        return create_engine(url, poolclass=NullPool, connect_args=settings)
    except ImportError:
        raise LedgerError("store.no_driver") from None


def retry_while_locked(
    name: str, notify: Callable[[str], None], attempt: Callable[[], object]
) -> None:
    """Repeat `attempt` while it returns False or finds the database busy."""
    started, announced = time.monotonic(), False
    while True:
        try:
            if attempt() is not False:
                return
        except (DBAPIError, sqlite3.Error) as error:
            if _sqlite_fault(error) != "SQLITE_BUSY":
                raise
        waited = time.monotonic() - started
        if waited > PATIENCE_SECONDS:
            raise LedgerError("store.gave_up", count=round(waited), name=name)
        if waited > 0.5 and not announced:
            notify(Message("store.waiting", name=name))
            announced = True
        time.sleep(min(0.1, 0.005 + waited / 20))


@contextmanager
def plain_faults(name: str) -> Iterator[None]:
    """Faults of the disk or the server become refusals. Anything else is a bug, and surfaces."""
    try:
        yield
    except Exception as error:
        if _sqlite_fault(error) == "SQLITE_CORRUPT":
            raise Damaged("store.damaged", name=name) from error
        if code := _SQLITE_FAULTS.get(_sqlite_fault(error)):
            raise LedgerError(code, name=name) from error
        if _is_server_fault(cause := _cause(error)):
            detail = str(cause).strip().splitlines()[0]
            raise LedgerError("store.server_fault", name=name, detail=detail) from None
        raise


def _cause(error: Exception) -> BaseException | None:
    return error.orig if isinstance(error, DBAPIError) else error


def _sqlite_fault(error: Exception) -> str:
    return "_".join(getattr(_cause(error), "sqlite_errorname", "").split("_")[:2])


def _is_server_fault(error: BaseException | None) -> bool:
    if not type(error).__module__.startswith("psycopg"):
        return False
    from psycopg import OperationalError, ProgrammingError, errors

    refusals = (
        errors.InsufficientPrivilege,
        errors.ReadOnlySqlTransaction,
        errors.InvalidSchemaName,
        errors.UntranslatableCharacter,
    )
    is_bad_address = type(error) is ProgrammingError and error.sqlstate is None
    return is_bad_address or isinstance(error, (OperationalError, *refusals))
