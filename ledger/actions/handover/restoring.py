"""Creating a ledger from an export of this version or of an earlier one."""

from pathlib import Path

from sqlalchemy import Connection, Enum, MetaData, select
from sqlalchemy.exc import DataError, IntegrityError

from ledger.actions.handover.exports import BadExport, Export, open_export, totals
from ledger.actions.handover.tables import derive_all, kept_tables, load
from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.outcome import RATED
from ledger.core.receipt import Receipt
from ledger.derived.stale import Progress
from ledger.formats.zips import ZIP_FAULTS
from ledger.store import upgrades
from ledger.store.database import HEAD_REVISION, Database, broken_references
from ledger.store.models import Base, Game

_DAMAGE = (*ZIP_FAULTS, LookupError, TypeError, OverflowError, IntegrityError, DataError)


def restore(database: Database, path: Path, progress: Progress, *, dry_run: bool) -> Receipt:
    """`path` is an export's folder or zip. All is one transaction, the migrations included."""
    try:
        with open_export(path) as export:
            if not export:
                raise LedgerError("handover.not_an_export", path=str(path))
            if not upgrades.is_known(export.revision):
                raise LedgerError("handover.newer_export", path=str(path))
            with database.creating(export.revision) as connection:
                _load_and_upgrade(connection, export)
                _check_facts(connection)
                derive_all(connection, progress)
                if not dry_run:
                    connection.commit()
    except BadExport as error:
        raise LedgerError("handover.damaged_export", path=str(path), cause=error.message) from error
    except _DAMAGE as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise LedgerError("handover.damaged_export", path=str(path), cause=cause) from error
    figures = totals(export.counts)
    return Receipt(Message("handover.restored", name=database.name, path=str(path), **figures))


def _load_and_upgrade(connection: Connection, export: Export) -> None:
    schema = Base.metadata
    if export.revision != HEAD_REVISION:
        schema = MetaData()
        schema.reflect(connection)
    load(connection, schema, export.rows)
    if broken := broken_references(connection):
        raise BadExport(broken[0])
    upgrades.migrate(connection)


def _check_facts(connection: Connection) -> None:
    """Raises for what the database lets in, but the ledger could not read or rate."""
    for table in kept_tables():
        for column in table.columns:
            if isinstance(column.type, Enum):
                connection.scalars(select(column).distinct()).all()  # an unknown choice raises
    lacking = Game.played_on.is_(None) | Game.white_id.is_(None) | Game.black_id.is_(None)
    if game := connection.scalar(select(Game.id).where(Game.outcome.in_(RATED), lacking)):
        raise BadExport("handover.incomplete_game", game=game)
