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
from ledger.core.messages import Message
from ledger.core.receipt import ActionOptions, Move, NeedsConsent, Receipt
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


def go_back(
    database: Database, file: Backup, options: ActionOptions, progress: Progress
) -> Receipt:
    """The backup itself is left as it is. The ledger's journal becomes its, with one more entry."""
    if isinstance(file, Path) and database.is_at(file):
        raise LedgerError("handover.go_back_to_ledger", file=str(file))
    with _working_copy(file) as backup:
        with backup.reading() as connection:
            then = _State.of(connection)
        recorded = _record(backup, then, options, progress)
        receipt = Receipt(recorded.summary, rewrites_past=True)
        if database.is_damaged():
            _replace_file(database, backup, receipt, options)
        else:
            _replace_rows(database, backup, then, receipt, options, progress)
    receipt.entry = None if options.get("dry_run") else recorded.entry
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
            raise LedgerError("handover.no_file", file=name)
        not_one = LedgerError("handover.not_a_backup", file=name)
        if not is_database(original):
            raise not_one
        copy = Database(Path(folder, "backup.db"), name=name)
        try:
            Database(original.absolute(), name=name).copy_file(Path(folder, "backup.db"))
            copy.check_file()
            with copy.reading():
                pass
        except Damaged:
            raise LedgerError("handover.damaged_backup", file=name) from None
        except NoLedger:
            raise not_one from None
        yield copy


def _record(backup: Database, then: _State, options: ActionOptions, progress: Progress) -> Receipt:
    """The entry is made in the working copy, and so arrives in the same transaction as the rest."""
    number, at, _ = then.entries[-1]

    def work(change: Change) -> None:
        change.summary = Message("handover.went_back", entry=number, day=at.date())
        change.always_kept = True

    own = options | ActionOptions(dry_run=False, agreed=None, yes=True)
    return perform(backup, "go-back", work, own, progress)


def _replace_rows(
    database: Database,
    backup: Database,
    then: _State,
    receipt: Receipt,
    options: ActionOptions,
    progress: Progress,
) -> None:
    """One transaction under the writer's lock, so other users see it as any other action."""
    with database.writing(create=True) as (connection, is_new):
        kept = None if is_new else _name_to_keep(database)
        if kept:
            _compare(_State.of(connection), then, receipt)
            receipt.details.append(Message("handover.kept", file=str(kept)))
        else:
            receipt.details.append(Message("handover.was_missing", name=database.name))
        if not _may_go_ahead(receipt, options):
            return
        if kept:
            write_backup(database, kept, progress)
        with backup.reading() as source:
            copy_ledger(source, connection, progress)
        connection.commit()


def _replace_file(
    database: Database, backup: Database, receipt: Receipt, options: ActionOptions
) -> None:
    """A damaged file cannot be relied on for a transaction."""
    assert database.path
    path, kept = database.path.resolve(), _name_to_keep(database)
    receipt.rewrites_past = False  # who moves cannot be told, so no moves are shown
    receipt.details += [
        Message("handover.was_damaged", name=database.name),
        Message("handover.damaged_kept", file=str(kept)),
    ]
    if _may_go_ahead(receipt, options):
        with draft_of(path) as draft:
            backup.copy_file(draft)
            copy_permissions(path.stat(), draft)
            set_aside(path, kept)
            move_without_overwriting(draft, path)


def _may_go_ahead(receipt: Receipt, options: ActionOptions) -> bool:
    """False for a dry run. Raises `NeedsConsent` unless this very effect is agreed to."""
    if options.get("dry_run"):
        return False
    agreed = options.get("agreed")
    if not (agreed == receipt.fingerprint if agreed else options.get("yes")):
        raise NeedsConsent(receipt)
    return True


def _name_to_keep(database: Database) -> Path:
    """Numbered, not timed, so that the preview can give it."""
    names = (database.automatic_backup(f"going-back-{number}") for number in count(1))
    return next(name for name in names if not name.exists() and not side_files(name))


def _compare(now: _State, then: _State, receipt: Receipt) -> None:
    """Put into `receipt` the entries that going back would take away, and who would move."""
    is_same_ledger = now.identity == then.identity
    if not is_same_ledger:
        receipt.details.append(Message("handover.another_ledger"))
    shared = set(then.entries) if is_same_ledger else set()
    lost = [entry for entry in reversed(now.entries) if entry not in shared]
    if lost:
        entries = [
            Message("handover.entry", entry=number, action=action, day=at.date())
            for number, at, action in lost
        ]
        receipt.details.append(Message("handover.takes_back", count=len(lost), entries=entries))
    if any(action == "player anonymise" for _, _, action in lost):
        receipt.details.append(Message("handover.leavers_named"))
    moves = [
        Move(*key, exact(now.ratings.get(key)), exact(then.ratings.get(key)))
        for key in sorted(now.ratings.keys() | then.ratings.keys())
        if now.ratings.get(key) != then.ratings.get(key)
    ]
    receipt.moves = sorted(moves, key=lambda move: -abs((move.after or 0) - (move.before or 0)))
