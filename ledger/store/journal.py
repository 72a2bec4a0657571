"""What journal entries did, and which of them still stand."""

import json

from sqlalchemy import Connection, select

from ledger.store.models import Edit, Entry, Game


def games_touched(connection: Connection, entry: int) -> list[tuple[str, int, int]]:
    """Each run of games that an entry wrote: the kind of edit, the first ID and the last."""
    query = select(Edit.kind, Edit.ids).where(
        Edit.entry_id == entry, Edit.table_name == Game.__tablename__
    )
    edits = connection.execute(query.order_by(Edit.position))
    return [(kind, first, last) for kind, ids in edits for first, last in json.loads(ids)]


def undone_entries(connection: Connection) -> dict[int, int]:
    """Each entry that is undone, and the entry that undid it. An undone undo undoes nothing."""
    undone: dict[int, int] = {}
    query = select(Entry.id, Entry.undoes).where(Entry.undoes.is_not(None))
    for entry, target in connection.execute(query.order_by(Entry.id.desc())):
        if entry not in undone and target is not None:
            undone[target] = entry
    return undone
