"""What holds for the whole club."""

from sqlalchemy import Connection, select

from ledger.formats.remembered import DATE_ORDER, ENCODING
from ledger.output.table import Column, Table
from ledger.store.bulk import read_rows
from ledger.store.models import Answer

COLUMNS = (
    Column("encoding", "Code page", text=lambda row: row["encoding"] or "this machine's"),
    Column("date_order", "Dates like 03/04", text=lambda row: row["date_order"] or "asked about"),
)


def settings(connection: Connection) -> Table:
    query = select(Answer.key, Answer.value).where(Answer.key.in_((ENCODING, DATE_ORDER)))
    stored = dict(read_rows(connection, query.order_by(Answer.id)))
    row = {"encoding": stored.get(ENCODING), "date_order": stored.get(DATE_ORDER)}
    return Table("Settings", COLUMNS, [row], is_card=True)
