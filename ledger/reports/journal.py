"""The journal: every action, with its time, reason and effect."""

from sqlalchemy import Connection, select

from ledger.core.phrases import mentioned, with_names
from ledger.output.table import Column, Kind, Row, Table
from ledger.store.journal import undone_entries
from ledger.store.lookup import player_names
from ledger.store.models import Entry


def _what(row: Row) -> str:
    reason = f" Reason: {row['reason']}" if row["reason"] else ""
    undone = f" (Undone by entry {row['undone_by']}.)" if row["undone_by"] else ""
    return f"{row['effect']}{reason}{undone}"


COLUMNS = (
    Column("entry", "Entry", Kind.WHOLE),
    Column("at", "When (UTC)", text=lambda row: row["at"][:16].replace("T", " ")),
    Column("action"),
    Column("effect", "What", text=_what, private=True),
    Column("reason", private=True),
    Column("players_moved", "Moved", Kind.WHOLE),
    Column("undoes", None, Kind.WHOLE),
    Column("undone_by", None, Kind.WHOLE),
)


def log(connection: Connection, latest: int | None = None) -> Table:
    entries = connection.execute(
        select(Entry.__table__).order_by(Entry.id.desc()).limit(latest)
    ).all()
    names = player_names(connection, mentioned(" ".join(entry.summary for entry in entries)))
    undone = undone_entries(connection)
    rows = [
        {
            "entry": entry.id,
            "at": f"{entry.at.isoformat()}Z",
            "action": entry.action,
            "effect": with_names(entry.summary, names),
            "reason": entry.reason,
            "players_moved": entry.players_moved,
            "undoes": entry.undoes,
            "undone_by": undone.get(entry.id),
        }
        for entry in reversed(entries)
    ]
    return Table("Journal", COLUMNS, rows)
