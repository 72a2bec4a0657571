"""Which journal entries still stand."""

from sqlalchemy import Connection, select

from ledger.store.models import Entry


def undone_entries(connection: Connection) -> dict[int, int]:
    """Each entry that is undone, and the entry that undid it. An undone undo undoes nothing."""
    undone: dict[int, int] = {}
    query = select(Entry.id, Entry.undoes).where(Entry.undoes.is_not(None))
    for entry, target in connection.execute(query.order_by(Entry.id.desc())):
        if entry not in undone and target is not None:
            undone[target] = entry
    return undone
