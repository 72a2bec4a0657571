"""Rebuilding every derived row from the facts."""

from datetime import date

from sqlalchemy import delete, select

from ledger.core.phrases import counted
from ledger.derived.stale import Stale
from ledger.derived.verify import find_faults
from ledger.journal.change import Change
from ledger.store import models
from ledger.store.bulk import read_rows
from ledger.store.models import Rating
from ledger.store.pools import all_pools


def repair(change: Change) -> None:
    faults = find_faults(change.connection, change.progress)
    if not faults:
        change.summary = "Nothing needed repair."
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
    change.stale_events.update(change.ids(models.Event))
    change.always_kept = True
    change.summary = (
        f"Rebuilt every rating from the games, mending {counted(len(faults), 'fault')}."
    )
    change.details += faults[:20]
