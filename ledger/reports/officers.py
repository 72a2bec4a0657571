"""Who holds a link to the organiser's pages."""

from sqlalchemy import Connection, select

from ledger.core.messages import Message
from ledger.output.table import Column, Kind, Table
from ledger.store.links import is_officers
from ledger.store.models import Entry, Link

COLUMNS = (
    Column("officer", "Officer", private=True),
    Column("since", "Since", Kind.DATE),
    Column("given_by", "Given by", private=True),
)


def officers(connection: Connection) -> Table:
    query = select(Link.officer, Entry.at, Entry.actor).where(is_officers)
    query = query.outerjoin(Entry, Entry.id == Link.entry).order_by(Link.entry, Link.key)
    rows = [
        {"officer": name, "since": at and at.date(), "given_by": actor}
        for name, at, actor in connection.execute(query)
    ]
    return Table(Message("officers.title"), COLUMNS, rows)
