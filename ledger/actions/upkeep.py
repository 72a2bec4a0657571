"""Undoing, repairing, and handing a ledger on."""

from datetime import date
from pathlib import Path

from sqlalchemy import delete, select

from ledger.actions.running import Context
from ledger.core.messages import Message
from ledger.core.receipt import Receipt
from ledger.derived.stale import Stale
from ledger.derived.verify import file_faults, find_faults
from ledger.journal.change import Change
from ledger.journal.undo import undo
from ledger.requests.upkeep import BackUp, Export, GoBack, Repair, Restore, Undo
from ledger.store import models
from ledger.store.bulk import read_rows
from ledger.store.models import Rating
from ledger.store.pools import all_pools
from ledger.store.seats import index_seats


def undo_entry(change: Change, request: Undo) -> None:
    undo(change, request.entry)


def repair(change: Change, _: Repair) -> None:
    faults = file_faults(change.connection) + find_faults(change.connection, change.progress)
    if not faults:
        change.summary = Message("journal.sound")
        return
    for pool in all_pools(change.connection):
        stored = select(Rating.player_id, Rating.rating).where(Rating.pool_id == pool.id)
        change.former_ratings[pool.id] = {
            player: rating if isinstance(rating, int) else None
            for player, rating in read_rows(change.connection, stored)
        }
        change.stale[pool.id] = Stale(date.min, everybody=True)
    for derived in models.DERIVED:
        change.connection.execute(delete(derived))
    index_seats(change.connection)
    change.stale_events.update(change.ids(models.Event))
    change.always_kept = True
    change.summary = Message("journal.repaired", count=len(faults))
    change.details += faults[:20]


def back_up(context: Context, request: BackUp) -> Receipt:
    from ledger.actions.handover import backups

    overwrite = bool(request.overwrite or request.yes)
    return backups.back_up(
        context.database,
        request.file,
        context.progress,
        overwrite=overwrite,
        dry_run=request.dry_run,
    )


def go_back(context: Context, request: GoBack) -> Receipt:
    from ledger.actions.handover import going_back

    file = request.file if isinstance(request.file, tuple) else Path(request.file)
    options = request.options | {"actor": context.actor}
    return going_back.go_back(context.database, file, options, context.progress)


def export(context: Context, request: Export) -> Receipt:
    from ledger.actions.handover import exports

    return exports.export(context.database, request.folder, dry_run=request.dry_run)


def restore(context: Context, request: Restore) -> Receipt:
    from ledger.actions.handover import restoring

    return restoring.restore(
        context.database, request.folder, context.progress, dry_run=request.dry_run
    )
