"""Opening a ledger: transactions, creation, upgrades and backups."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, inspect

from ledger.core.collector import collector_paused
from ledger.core.drafts import OWNER_ONLY, Access, access_of, draft_of, replacing
from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.store import upgrades, vacuum
from ledger.store.engines import (
    Damaged,
    plain_faults,
    retry_while_locked,
    server_engine,
    sqlite_engine,
    url_of,
)
from ledger.store.files import CreatedMeanwhile as CreatedMeanwhile
from ledger.store.files import move_without_overwriting, refuse_leftovers, side_files
from ledger.store.large_loads import OWN_TABLES
from ledger.store.links import remove_links

# A test pins this to the last migration. Comparing with it spares most commands loading Alembic.
HEAD_REVISION = "0002"
_WRITER_LOCK = 0x656C6F  # any number that other users of the server are unlikely to pick


class NoLedger(LedgerError):
    """There is no ledger at this place yet."""


class Database:
    """A ledger's place. It holds no connection, and so no lock, between transactions."""

    def __init__(
        self,
        target: str | os.PathLike[str],
        notify: Callable[[str], None] | None = None,
        *,
        name: str | None = None,
    ) -> None:
        """`name` is what messages call it, if not by its place."""
        self.notify = notify or (lambda message: None)
        self.language: str | None = None  # the club's, as the latest transaction found it
        self.url = url_of(os.fspath(target))
        self.path = None
        if self.url.get_backend_name() == "sqlite":
            self.path = Path(self.url.database or "").expanduser()
        hidden = self.url.set(drivername="postgresql", query={}).render_as_string()
        self.name = name or str(self.path or hidden)
        self._wait = partial(retry_while_locked, self.name, self.notify)
        self._engine = (
            sqlite_engine(self.path, self._wait) if self.path else server_engine(self.url)
        )

    @property
    def access(self) -> Access:
        """Who may read a copy. A server's ledger is behind a password, so only its maker."""
        return access_of(self.path) if self.path else OWNER_ONLY

    def is_at(self, file: Path) -> bool:
        return bool(self.path and self.path.exists() and file.exists() and file.samefile(self.path))

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view of the ledger."""
        with self._transaction(write=False) as (connection, is_empty):
            if is_empty:
                raise NoLedger("store.no_ledger", name=self.name)
            yield connection

    @contextmanager
    def writing(self, *, create: bool = False) -> Iterator[tuple[Connection, bool]]:
        """The writer's lock, and whether the ledger is new. Nothing lasts unless committed."""
        if create and self.path and not self.path.exists():
            with self._new_file(self.path) as connection:
                upgrades.create_schema(connection, HEAD_REVISION)
                yield connection, True
            return
        with self._transaction(write=True) as (connection, is_empty):
            if is_empty:
                if not create:
                    raise NoLedger("store.no_ledger", name=self.name)
                if self._revision(connection) is None:
                    upgrades.create_schema(connection, HEAD_REVISION)
            yield connection, is_empty

    @contextmanager
    def creating(self, revision: str) -> Iterator[Connection]:
        """A new ledger's empty tables, as `revision` had them, ready to be filled and migrated."""
        with ExitStack() as stack:
            if self.path and not self.path.exists():
                connection = stack.enter_context(self._new_file(self.path))
            else:
                opened = self._transaction(write=True, foreign_keys=False)
                connection, is_empty = stack.enter_context(opened)
                if not is_empty:
                    raise LedgerError("store.exists", name=self.name)
                if self._revision(connection) not in (None, revision):
                    upgrades.drop_schema(connection)
            upgrades.migrate(connection, revision)
            yield connection

    def copy_file(self, destination: Path) -> None:
        """Copy the file as one transaction sees it, however busy it is and of whichever version."""
        refuse_leftovers(destination)
        with plain_faults(self.name), self._engine.connect() as connection:
            self._begin(connection, write=False)
            source = connection.connection.driver_connection
            assert isinstance(source, sqlite3.Connection)
            with (
                replacing(destination, self.access) as draft,
                plain_faults(str(destination)),
                closing(sqlite3.connect(draft)) as copy,
            ):
                source.backup(copy)
                remove_links(copy)

    def check_file(self) -> None:
        """Read every page. Raises `Damaged`."""
        with plain_faults(self.name), self._engine.connect() as connection:
            self._begin(connection, write=False)
            if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
                raise Damaged("store.damaged", name=self.name)

    def is_damaged(self) -> bool:
        try:
            if self.path and self.path.exists():
                self.check_file()
        except Damaged:
            return True
        return False

    def require_compactable(self, connection: Connection) -> None:
        """Refuse an action that relies on `compact`, if this user could not do that."""
        if not self.path:
            vacuum.require_owner(connection)

    def compact(self) -> None:
        """Rewrite the files after an action, so that nothing deleted lingers in their pages."""
        try:
            with plain_faults(self.name), self._engine.connect() as connection:
                if self.path:
                    self._wait(lambda: connection.exec_driver_sql("VACUUM"))
                else:
                    vacuum.vacuum(connection, self._wait)
        except LedgerError as error:
            sql = "VACUUM" if self.path else "VACUUM FULL ANALYZE"
            raise LedgerError(
                "store.not_erased", sql=sql, name=self.name, cause=error.message
            ) from error

    def automatic_backup(self, occasion: str) -> Path:
        """The name of a copy made unasked: beside the file or, for a server, in this folder."""
        place = self.path or Path(Path(self.url.database or "ledger").name)
        return place.with_name(f"{place.name}.before-{occasion}")

    def automatic_backups(self) -> list[Path]:
        prefixes = tuple(self.automatic_backup(each).name for each in ("upgrade-", "going-back-"))
        folder = self.path.parent if self.path else Path()
        return sorted(each for each in folder.iterdir() if each.name.startswith(prefixes))

    @contextmanager
    def _transaction(
        self, *, write: bool, foreign_keys: bool = True
    ) -> Iterator[tuple[Connection, bool]]:
        if self.path and not self.path.exists():
            raise NoLedger("store.no_ledger", name=self.name)
        with collector_paused(), plain_faults(self.name), self._engine.connect() as connection:
            self._begin(connection, write=write, foreign_keys=foreign_keys)
            revision = self._revision(connection)
            if revision not in (None, HEAD_REVISION):
                connection.rollback()
                self._upgrade()
                self._begin(connection, write=write, foreign_keys=foreign_keys)
            connection.info[OWN_TABLES] = revision is None
            # `alembic upgrade head` alone leaves a schema with nothing in it.
            query = "SELECT language FROM club"
            club = connection.exec_driver_sql(query).first() if revision else None
            self.language = (club.language or "en") if club else None
            yield connection, not club

    @contextmanager
    def _new_file(self, path: Path) -> Iterator[Connection]:
        """Build beside the ledger and move in on success, so that a refusal leaves nothing."""
        if side_files(path) and not path.exists():  # or it is of a ledger created meanwhile
            refuse_leftovers(path)
        with collector_paused(), draft_of(path) as draft:
            engine = sqlite_engine(draft, self._wait, "rwc")
            with plain_faults(self.name), engine.connect() as connection:
                # A draft that is cut short is never used, so it needs no journal on disk.
                connection.exec_driver_sql("PRAGMA journal_mode = MEMORY").close()
                # The action makes every row itself, and checking its references would add a
                # tenth to a first import. `verify` checks them all.
                self._begin(connection, write=True, foreign_keys=False)
                yield connection
            if draft.stat().st_size:
                move_without_overwriting(draft, path)

    def _begin(self, connection: Connection, *, write: bool, foreign_keys: bool = True) -> None:
        if self.path:
            if not foreign_keys:
                connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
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
        raise LedgerError("store.not_a_ledger", name=self.name)

    def _upgrade(self) -> None:
        with self._engine.connect() as connection:
            # Rebuilding a table with foreign keys on would delete the rows that refer to it.
            self._begin(connection, write=True, foreign_keys=False)
            revision = self._revision(connection)
            if revision is None or revision == HEAD_REVISION:
                return
            if not upgrades.is_known(revision):
                raise LedgerError("store.newer", name=self.name)
            notice = Message("store.upgraded", name=self.name)
            if self.path:
                backup = self.automatic_backup(time.strftime("upgrade-%Y%m%d-%H%M%S"))
                self.copy_file(backup)
                notice = Message("store.upgraded_and_kept", name=self.name, backup=str(backup))
            upgrades.migrate(connection)
            if broken_references(connection):
                raise LedgerError("store.upgrade_failed", name=self.name)
            connection.commit()
            self.notify(notice)


def broken_references(connection: Connection) -> list[Message]:
    """PostgreSQL never lets one in; SQLite does while its checks are off."""
    if connection.dialect.name != "sqlite":
        return []
    broken = connection.exec_driver_sql("SELECT * FROM pragma_foreign_key_check LIMIT 1000")
    return [
        Message("store.broken_reference", row=row, table=table, target=target)
        for table, row, target, _ in broken
    ]
