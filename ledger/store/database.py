"""Opening a ledger: transactions, locks, creation, and errors in the organiser's terms."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from ledger.errors import LedgerError

# A test pins this to the last migration. Comparing with it spares most commands loading Alembic.
HEAD_REVISION = "0001"
PATIENCE_SECONDS = 600.0
_WRITER_LOCK = 0x656C6F  # any number that other users of the server are unlikely to pick

_SQLITE_FAULTS = {
    "SQLITE_NOTADB": "is not a ledger. Name the ledger with --db; results go in with `import`.",
    "SQLITE_CORRUPT": "is damaged. Go back to a backup, and import what has happened since.",
    "SQLITE_FULL": "cannot grow: the disk is full. Nothing was changed. Free some space.",
    "SQLITE_READONLY": "is read-only, or its folder is. Nothing was changed.",
    "SQLITE_CANTOPEN": "cannot be opened. Check that its folder exists and that you may use it.",
    "SQLITE_IOERR": "could not be read or written. Check that the disk is there and not full.",
    "SQLITE_BUSY": "is held by another program. Nothing was changed. Close it and try again.",
}


class NoLedger(LedgerError):
    """There is no ledger at this place yet."""


class CreatedMeanwhile(LedgerError):
    """Another command created the ledger first; the action can simply be run again."""


class Database:
    """A ledger's place. It holds no connection, and so no lock, between transactions."""

    def __init__(
        self, target: str | os.PathLike[str], notify: Callable[[str], None] | None = None
    ) -> None:
        self.notify = notify or (lambda message: None)
        self.url = _url(os.fspath(target))
        self.path = None
        if self.url.get_backend_name() == "sqlite":
            self.path = Path(self.url.database or "").expanduser()
        hidden = self.url.set(drivername="postgresql", query={}).render_as_string()
        self.name = str(self.path or hidden)
        self._engine = _sqlite_engine(self.path) if self.path else _server_engine(self.url)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view of the ledger."""
        with self._transaction(write=False) as (connection, is_empty):
            if is_empty:
                raise self._missing()
            yield connection

    @contextmanager
    def writing(self, *, create: bool = False) -> Iterator[tuple[Connection, bool]]:
        """The writer's lock, and whether the ledger is new. Nothing lasts unless committed."""
        from ledger.store import upgrades

        if create and self.path and not self.path.exists():
            with self._new_file(self.path) as connection:
                upgrades.migrate(connection)
                yield connection, True
            return
        with self._transaction(write=True) as (connection, is_empty):
            if is_empty:
                if not create:
                    raise self._missing()
                upgrades.migrate(connection)
            yield connection, is_empty

    def back_up(self, destination: Path) -> None:
        """Copy the ledger as one transaction sees it, however busy it is."""
        with self.reading() as connection:
            self._copy_file(connection, destination)

    def compact(self) -> None:
        """Rewrite the file, so that nothing deleted lingers in its free pages."""
        with self._translated_errors(), self._engine.connect() as connection:
            if self.path:
                self._wait_for(connection, "VACUUM")
            else:
                connection.execution_options(isolation_level="AUTOCOMMIT")
                connection.exec_driver_sql("VACUUM")

    def automatic_backups(self) -> list[Path]:
        if not self.path:
            return []
        prefix = f"{self.path.name}.before-upgrade-"
        return sorted(each for each in self.path.parent.iterdir() if each.name.startswith(prefix))

    @contextmanager
    def _transaction(self, *, write: bool) -> Iterator[tuple[Connection, bool]]:
        if self.path and not self.path.exists():
            raise self._missing()
        with self._translated_errors(), self._engine.connect() as connection:
            self._begin(connection, write=write)
            revision = self._revision(connection)
            if revision not in (None, HEAD_REVISION):
                connection.rollback()
                self._upgrade()
                self._begin(connection, write=write)
            yield connection, revision is None

    @contextmanager
    def _new_file(self, path: Path) -> Iterator[Connection]:
        """Build beside the ledger and move in on success, so that a refusal leaves nothing."""
        draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.new")
        try:
            with self._translated_errors(), _sqlite_engine(draft, "rwc").connect() as connection:
                self._begin(connection, write=True)
                yield connection
            if draft.stat().st_size:
                _move_without_overwriting(draft, path)
        finally:
            for leftover in (draft, draft.with_name(f"{draft.name}-journal")):
                if leftover.exists():
                    leftover.unlink()

    def _begin(self, connection: Connection, *, write: bool) -> None:
        if self.path:
            # A reader that turns writer would fail at once under contention, so writers lock first.
            if not write:
                connection.exec_driver_sql("BEGIN")
            self._wait_for(connection, "BEGIN IMMEDIATE" if write else "PRAGMA schema_version")
            connection.exec_driver_sql("PRAGMA busy_timeout = 60000")
            connection.exec_driver_sql("PRAGMA cache_size = -32000")
        elif write:
            self._wait_for(connection, f"SELECT pg_try_advisory_xact_lock({_WRITER_LOCK})")
        else:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")

    def _wait_for(self, connection: Connection, statement: str) -> None:
        """Run a statement that takes a lock, in short tries so that Ctrl-C is heard."""
        started, announced = time.monotonic(), False
        while True:
            try:
                result = connection.exec_driver_sql(statement)
                if not result.returns_rows or result.scalar() is not False:
                    return
            except DBAPIError as error:
                if _sqlite_fault(error.orig) != "SQLITE_BUSY":
                    raise
            waited = time.monotonic() - started
            if waited > PATIENCE_SECONDS:
                raise LedgerError(
                    f"Gave up after {waited:.0f} seconds: another program is still using "
                    f"{self.name}. Nothing was changed. Try again when it has finished."
                )
            if waited > 0.5 and not announced:
                self.notify(f"Waiting for another program to finish with {self.name} ...")
                announced = True
            time.sleep(0.03)

    def _revision(self, connection: Connection) -> str | None:
        """The schema's revision; None for an empty database."""
        tables = set(inspect(connection).get_table_names())
        if not tables:
            return None
        if tables >= {"alembic_version", "journal", "games"}:
            found = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
            if found:
                return str(found)
        raise LedgerError(f"{self.name} is a database, but not a ledger. It was left as it is.")

    def _upgrade(self) -> None:
        from ledger.store import upgrades

        with self._engine.connect() as connection:
            if self.path:
                # Rebuilding a table with these on would delete the rows that refer to it.
                connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            self._begin(connection, write=True)
            revision = self._revision(connection)
            if revision is None or revision == HEAD_REVISION:
                return
            if not upgrades.is_known(revision):
                raise LedgerError(
                    f"{self.name} was written by a newer elo-ledger, and was left as it is. "
                    "Upgrade the program to open it."
                )
            kept = ""
            if self.path:
                stamp = time.strftime("%Y%m%d-%H%M%S")
                backup = self.path.with_name(f"{self.path.name}.before-upgrade-{stamp}")
                with self._engine.connect() as reader:
                    self._copy_file(reader, backup)
                kept = f" The old one is kept as {backup}."
            upgrades.migrate(connection)
            if self.path and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise LedgerError(f"{self.name} could not be upgraded whole, so it is unchanged.")
            connection.commit()
            self.notify(f"Upgraded {self.name} for this version of elo-ledger.{kept}")

    def _copy_file(self, connection: Connection, destination: Path) -> None:
        source = connection.connection.driver_connection
        assert isinstance(source, sqlite3.Connection)
        draft = destination.with_name(f".{destination.name}.{os.urandom(4).hex()}.new")
        try:
            with self._translated_errors(str(destination)), closing(sqlite3.connect(draft)) as copy:
                source.backup(copy)
            draft.replace(destination)
        finally:
            if draft.exists():
                draft.unlink()

    def _missing(self) -> NoLedger:
        return NoLedger(
            f"There is no ledger at {self.name}. Start one with `ledger import FILE` or "
            "`ledger init`, or name yours with --db."
        )

    @contextmanager
    def _translated_errors(self, name: str | None = None) -> Iterator[None]:
        name = name or self.name
        try:
            yield
        except Exception as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            if fault := _SQLITE_FAULTS.get(_sqlite_fault(cause)):
                raise LedgerError(f"{name} {fault}") from error
            if not self.path and _is_server_fault(cause):
                detail = str(cause).strip().splitlines()[0]
                raise LedgerError(f"{name} cannot be used: {detail}") from None
            raise


def _sqlite_fault(error: BaseException | None) -> str:
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


def _is_server_fault(error: BaseException | None) -> bool:
    from psycopg import OperationalError, errors

    refusals = errors.InsufficientPrivilege, errors.ReadOnlySqlTransaction, errors.InvalidSchemaName
    return isinstance(error, (OperationalError, *refusals))


def _url(target: str) -> URL:
    if "://" not in target:
        return URL.create("sqlite", database=target)
    try:
        url = make_url(target)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgres", "postgresql"):
        if "@" in f"{url.host}{url.database}":
            raise LedgerError("Write each @ in the database's password as %40.")
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or not url.database:
        # The address is not repeated, as it may hold a password.
        raise LedgerError("A ledger is a file, or an address like postgresql://user@host/database.")
    return url


def _sqlite_engine(path: Path, mode: str = "rw") -> Engine:
    address = f"{path.absolute().as_uri()}?mode={mode}"

    def connect() -> sqlite3.Connection:
        # With the driver's own transactions, DDL would survive a rollback.
        connection = sqlite3.connect(address, uri=True, isolation_level=None, timeout=0.1)
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")
        return connection

    return create_engine("sqlite://", creator=connect, poolclass=NullPool)


def _server_engine(url: URL) -> Engine:
    try:
        return create_engine(url, poolclass=NullPool, connect_args={"connect_timeout": 10})
    except ImportError:
        raise LedgerError(
            "PostgreSQL needs its driver. Install elo-ledger again with the [postgresql] extra."
        ) from None


def _move_without_overwriting(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except OSError:
        if os.path.lexists(path):
            raise CreatedMeanwhile(f"Something else has just been put at {path}.") from None
        draft.rename(path)  # a memory stick's file system has no links
