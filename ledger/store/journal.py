"""What journal entries did, and which of them still stand."""

import json
from collections.abc import Iterable

from sqlalchemy import Connection, select

from ledger.core.messages import Message
from ledger.store.models import Edit, Entry, Game
from ledger.store.shown_names import player_names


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


def summaries(connection: Connection, stored: Iterable[str]) -> dict[str, Message]:
    """Each entry's stored summary as a message, with its players under their present names."""
    messages = {text: Message.from_json(text) for text in stored}
    names = player_names(connection, {n for each in messages.values() for n in each.mentions()})
    return {text: message.naming(names) for text, message in messages.items()}
