"""Putting a backup's contents in the ledger's place, and keeping what was there."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path

from sqlalchemy import Connection, select

from ledger.actions.handover.backups import write_backup
from ledger.actions.handover.tables import copy_ledger
from ledger.core.drafts import copy_permissions, draft_of
from ledger.core.errors import LedgerError
from ledger.core.phrases import counted, some_of
from ledger.core.receipt import Move, NeedsConsent, Receipt, Terms
from ledger.derived.stale import Progress
from ledger.journal.change import Change
from ledger.journal.perform import perform
from ledger.rating.units import exact
from ledger.store.database import Database, NoLedger
from ledger.store.engines import Damaged
from ledger.store.files import is_database, move_without_overwriting, set_aside, side_files
from ledger.store.models import Club, Entry, Player, Pool, Rating

Backup = Path | tuple[str, bytes]  # a file, or an upload's name and contents


@dataclass(frozen=True)
class _State:
    """As much of a ledger as a preview compares."""

    identity: str
    entries: list[tuple[int, datetime, str]]  # number, time and action
    ratings: dict[tuple[int, str, str], int | None]  # by the player's ID and name, and the pool

    @classmethod
    def of(cls, connection: Connection) -> "_State":
        entries = select(Entry.id, Entry.at, Entry.action).order_by(Entry.id)
        ratings = (
            select(Player.id, Player.name, Pool.name, Rating.rating)
            .join_from(Rating, Player, Rating.player_id == Player.id)
            .join(Pool, Rating.pool_id == Pool.id)
        )
        return cls(
            connection.execute(select(Club.salt)).scalar_one(),
            [(number, at, action) for number, at, action in connection.execute(entries)],
            {(n, name, pool): rating for n, name, pool, rating in connection.execute(ratings)},
        )


def go_back(database: Database, file: Backup, terms: Terms, progress: Progress) -> Receipt:
    """The backup itself is left as it is. The ledger's journal becomes its, with one more entry."""
    if isinstance(file, Path) and database.is_at(file):
        raise LedgerError(f"{file} is the ledger itself. Name a backup of it.")
    with _working_copy(file) as backup:
        with backup.reading() as connection:
            then = _State.of(connection)
        recorded = _record(backup, then, terms, progress)
        receipt = Receipt(recorded.summary, rewrites_past=True)
        if database.is_damaged():
            _replace_file(database, backup, receipt, terms)
        else:
            _replace_rows(database, backup, then, receipt, terms, progress)
    receipt.entry = None if terms.get("dry_run") else recorded.entry
    return receipt


@contextmanager
def _working_copy(file: Backup) -> Iterator[Database]:
    """A sound copy, which may be upgraded and written to."""
    with tempfile.TemporaryDirectory() as folder:
        if isinstance(file, Path):
            name, original = str(file), file
        else:
            name, original = file[0], Path(folder, "upload.db")
            original.write_bytes(file[1])
        if not original.exists():
            raise LedgerError(f"There is no file {name}.")
        not_one = LedgerError(f"{name} is not a backup of a ledger. Nothing was changed.")
        if not is_database(original):
            raise not_one
        copy = Database(Path(folder, "backup.db"), name=name)
        try:
            Database(original.absolute(), name=name).copy_file(Path(folder, "backup.db"))
            copy.check_file()
            with copy.reading():
                pass
        except Damaged:
            raise LedgerError(f"{name} is damaged. Nothing was changed. Try another.") from None
        except NoLedger:
            raise not_one from None
        yield copy


def _record(backup: Database, then: _State, terms: Terms, progress: Progress) -> Receipt:
    """The entry is made in the working copy, and so arrives in the same transaction as the rest."""
    number, at, _ = then.entries[-1]

    def work(change: Change) -> None:
        change.summary = f"Went back to a backup that ends with entry {number}, of {at.date()}."
        change.always_kept = True

    own = Terms(reason=terms.get("reason"), token=terms.get("token"), yes=True)
    return perform(backup, "go-back", work, own, progress)


def _replace_rows(
    database: Database,
    backup: Database,
    then: _State,
    receipt: Receipt,
    terms: Terms,
    progress: Progress,
) -> None:
    """One transaction under the writer's lock, so other users see it as any other action."""
    with database.writing(create=True) as (connection, is_new):
        kept = None if is_new else _name_to_keep(database)
        if kept:
            _compare(_State.of(connection), then, receipt)
            receipt.details.append(f"The ledger as it was is kept as {kept}.")
        else:
            receipt.details.append(f"There was no ledger at {database.name}.")
        if not _may_go_ahead(receipt, terms):
            return
        if kept:
            write_backup(database, kept, progress)
        with backup.reading() as source:
            copy_ledger(source, connection, progress)
        connection.commit()


def _replace_file(database: Database, backup: Database, receipt: Receipt, terms: Terms) -> None:
    """A damaged file cannot be relied on for a transaction."""
    assert database.path
    path, kept = database.path.resolve(), _name_to_keep(database)
    receipt.rewrites_past = False  # who moves cannot be told, so no moves are shown
    receipt.details += [
        f"{database.name} was damaged, so what has happened since cannot be listed.",
        f"The damaged file is kept as {kept}.",
    ]
    if _may_go_ahead(receipt, terms):
        with draft_of(path) as draft:
            backup.copy_file(draft)
            copy_permissions(path.stat(), draft)
            set_aside(path, kept)
            move_without_overwriting(draft, path)


def _may_go_ahead(receipt: Receipt, terms: Terms) -> bool:
    """False for a dry run. Raises `NeedsConsent` unless this very effect is agreed to."""
    if terms.get("dry_run"):
        return False
    agreed = terms.get("agreed")
    if not (agreed == receipt.fingerprint if agreed else terms.get("yes")):
        raise NeedsConsent(receipt)
    return True


def _name_to_keep(database: Database) -> Path:
    """Numbered, not timed, so that the preview can give it."""
    names = (database.automatic_backup(f"going-back-{number}") for number in count(1))
    return next(name for name in names if not name.exists() and not side_files(name))


def _compare(now: _State, then: _State, receipt: Receipt) -> None:
    is_same_ledger = now.identity == then.identity
    if not is_same_ledger:
        receipt.details.append("It is the backup of ANOTHER ledger.")
    shared = set(then.entries) if is_same_ledger else set()
    lost = [entry for entry in reversed(now.entries) if entry not in shared]
    if lost:
        listed = some_of([f"{number} ({action}, {at.date()})" for number, at, action in lost], 10)
        dropped = counted(len(lost), "journal entry", "journal entries")
        receipt.details.append(f"This takes back {dropped}: {listed}.")
    if any(action == "player anonymise" for _, _, action in lost):
        receipt.details.append("Leavers who were anonymised since the backup are named again.")
    moves = [
        Move(*key, exact(now.ratings.get(key)), exact(then.ratings.get(key)))
        for key in sorted(now.ratings.keys() | then.ratings.keys())
        if now.ratings.get(key) != then.ratings.get(key)
    ]
    receipt.moves = sorted(moves, key=lambda move: -abs((move.after or 0) - (move.before or 0)))
