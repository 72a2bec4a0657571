"""Copying a ledger to one file."""

from pathlib import Path

from ledger.actions.handover.tables import copy_ledger
from ledger.core.drafts import replacing
from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.receipt import Receipt
from ledger.derived.stale import Progress
from ledger.store.database import HEAD_REVISION, Database
from ledger.store.files import refuse_leftovers


def back_up(
    database: Database, file: Path, progress: Progress, *, overwrite: bool, dry_run: bool
) -> Receipt:
    if database.is_at(file):
        raise LedgerError("handover.backup_is_ledger", file=str(file))
    if file.exists() and not (overwrite and file.is_file()):
        raise LedgerError("handover.backup_exists", file=str(file))
    refuse_leftovers(file)
    with database.reading():
        if dry_run:
            return Receipt(Message("handover.would_copy", name=database.name, file=str(file)))
    write_backup(database, file, progress)
    return Receipt(Message("handover.copied", file=str(file)))


def write_backup(database: Database, file: Path, progress: Progress) -> None:
    """A ledger file of what is committed, whichever engine holds the original."""
    if database.path:
        database.copy_file(file)
        return
    with (
        database.reading() as source,
        replacing(file, database.access) as draft,
        Database(draft, name=str(file)).creating(HEAD_REVISION) as target,
    ):
        copy_ledger(source, target, progress)
        target.commit()
