"""The journal: every action, with its time, reason and effect."""

from sqlalchemy import Connection, select

from ledger.core.messages import Message
from ledger.output.table import Column, Kind, Row, Table
from ledger.reports.columns import moment
from ledger.store.journal import summaries, undone_entries
from ledger.store.models import Entry


def _what(row: Row) -> str:
    parts = [row["effect"]]
    parts += [Message("journal.reason", reason=row["reason"])] if row["reason"] else []
    parts += [Message("journal.undone_by", entry=row["undone_by"])] if row["undone_by"] else []
    return Message("core.sentences", parts=parts)


COLUMNS = (
    Column("entry", "Entry", Kind.WHOLE),
    Column("at", "When (UTC)", text=lambda row: moment(row["at"])),
    Column("action"),
    Column("effect", "What", text=_what, private=True),
    Column("reason", private=True),
    Column("players_moved", "Moved", Kind.WHOLE),
    Column("undoes", None, Kind.WHOLE),
    Column("undone_by", None, Kind.WHOLE),
    Column("actor", "Who", spare=1, private=True),
)


def log(connection: Connection, latest: int | None = None) -> Table:
    entries = connection.execute(
        select(Entry.__table__).order_by(Entry.id.desc()).limit(latest)
    ).all()
    effects = summaries(connection, [entry.summary for entry in entries])
    undone = undone_entries(connection)
    rows = [
        {
            "entry": entry.id,
            "at": f"{entry.at.isoformat()}Z",
            "action": entry.action,
            "effect": effects[entry.summary],
            "reason": entry.reason,
            "players_moved": entry.players_moved,
            "undoes": entry.undoes,
            "undone_by": undone.get(entry.id),
            "actor": entry.actor,
        }
        for entry in reversed(entries)
    ]
    return Table(Message("output.journal"), COLUMNS, rows)
