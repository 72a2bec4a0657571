"""Opening a ledger: transactions, creation, upgrades and backups."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, inspect

from ledger.collector import collector_paused
from ledger.drafts import draft_of
from ledger.errors import LedgerError
from ledger.store import upgrades
from ledger.store.engines import patiently, plain_faults, server_engine, sqlite_engine, url_of
from ledger.store.large_loads import OWN_TABLES

# A test pins this to the last migration. Comparing with it spares most commands loading Alembic.
HEAD_REVISION = "0002"
_TABLES_WITH_NAMES = (
    "players, spellings, outside_ids, events, sources, club, pools, journal, journal_edits"
)
_WRITER_LOCK = 0x656C6F  # any number that other users of the server are unlikely to pick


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
        self.url = url_of(os.fspath(target))
        self.path = None
        if self.url.get_backend_name() == "sqlite":
            self.path = Path(self.url.database or "").expanduser()
        hidden = self.url.set(drivername="postgresql", query={}).render_as_string()
        self.name = str(self.path or hidden)
        self._wait = partial(patiently, self.name, self.notify)
        self._engine = (
            sqlite_engine(self.path, self._wait) if self.path else server_engine(self.url)
        )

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
        with plain_faults(self.name), self._engine.connect() as connection:
            if self.path:
                self._wait(lambda: connection.exec_driver_sql("VACUUM"))
            else:
                connection.execution_options(isolation_level="AUTOCOMMIT")
                # The planner's statistics hold samples of each column, until they are redone.
                connection.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {_TABLES_WITH_NAMES}")

    def automatic_backups(self) -> list[Path]:
        if not self.path:
            return []
        prefix = f"{self.path.name}.before-upgrade-"
        return sorted(each for each in self.path.parent.iterdir() if each.name.startswith(prefix))

    @contextmanager
    def _transaction(self, *, write: bool) -> Iterator[tuple[Connection, bool]]:
        if self.path and not self.path.exists():
            raise self._missing()
        with collector_paused(), plain_faults(self.name), self._engine.connect() as connection:
            self._begin(connection, write=write)
            revision = self._revision(connection)
            if revision not in (None, HEAD_REVISION):
                connection.rollback()
                self._upgrade()
                self._begin(connection, write=write)
            connection.info[OWN_TABLES] = revision is None
            # `alembic upgrade head` alone leaves a schema with nothing in it.
            is_founded = revision and connection.exec_driver_sql("SELECT id FROM club").first()
            yield connection, not is_founded

    @contextmanager
    def _new_file(self, path: Path) -> Iterator[Connection]:
        """Build beside the ledger and move in on success, so that a refusal leaves nothing."""
        with collector_paused(), draft_of(path) as draft:
            engine = sqlite_engine(draft, self._wait, "rwc")
            with plain_faults(self.name), engine.connect() as connection:
                # The action makes every row itself, and checking its references would add a
                # tenth to a first import. `verify` checks them all.
                connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                # A draft that is cut short is never used, so it needs no journal on disk.
                connection.exec_driver_sql("PRAGMA journal_mode = MEMORY").close()
                self._begin(connection, write=True)
                yield connection
            if draft.stat().st_size:
                _move_without_overwriting(draft, path)

    def _begin(self, connection: Connection, *, write: bool) -> None:
        if self.path:
            # A reader that turns writer would fail at once under contention, so writers lock first.
            if not write:
                connection.exec_driver_sql("BEGIN")
            locking = "BEGIN IMMEDIATE" if write else "SELECT count(*) FROM sqlite_master"
            self._wait(lambda: connection.exec_driver_sql(locking).close())
            if write:
                connection.exec_driver_sql("PRAGMA cache_size = -16000")
        elif write:
            # At a stricter level, the view would date from the first try for the lock.
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
            locking = f"SELECT pg_try_advisory_xact_lock({_WRITER_LOCK})"
            self._wait(lambda: connection.exec_driver_sql(locking).scalar())
        else:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")

    def _revision(self, connection: Connection) -> str | None:
        """The schema's revision; None for an empty database."""
        tables = set(inspect(connection).get_table_names())
        # SQLite takes a file of one byte for an empty database.
        if not tables and not (self.path and self.path.stat().st_size == 1):
            return None
        if tables >= {"alembic_version", "journal", "games"}:
            found = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
            if found:
                return str(found)
        raise LedgerError(f"{self.name} is not a ledger. It was left as it is.")

    def _upgrade(self) -> None:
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
            if broken_references(connection):
                raise LedgerError(f"{self.name} could not be upgraded whole, so it is unchanged.")
            connection.commit()
            self.notify(f"Upgraded {self.name} for this version of elo-ledger.{kept}")

    def _copy_file(self, connection: Connection, destination: Path) -> None:
        source = connection.connection.driver_connection
        assert isinstance(source, sqlite3.Connection)
        with draft_of(destination) as draft:
            with plain_faults(str(destination)), closing(sqlite3.connect(draft)) as copy:
                source.backup(copy)
            draft.replace(destination)

    def _missing(self) -> NoLedger:
        return NoLedger(
            f"There is no ledger at {self.name}. Start one with `ledger import FILE` or "
            "`ledger init`, or name yours with --db."
        )


def broken_references(connection: Connection) -> list[str]:
    """PostgreSQL never lets one in; SQLite does while its checks are off."""
    if connection.dialect.name != "sqlite":
        return []
    broken = connection.exec_driver_sql("SELECT * FROM pragma_foreign_key_check LIMIT 1000")
    return [f"row {row} of {table} refers to a missing row of {to}" for table, row, to, _ in broken]


def _move_without_overwriting(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except OSError:
        if os.path.lexists(path):
            raise CreatedMeanwhile(f"Something else has just been put at {path}.") from None
        draft.rename(path)  # a memory stick's file system has no links
    # The new name, too, must outlast a power cut. Not every system lets a folder be synchronised.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
