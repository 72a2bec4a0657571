"""What holds for the whole club."""

from sqlalchemy import Connection, select

from ledger.core.messages import Message
from ledger.formats.remembered import DATE_ORDER, ENCODING
from ledger.output.table import Column, Table
from ledger.store.bulk import read_rows
from ledger.store.models import Answer


def settings(connection: Connection) -> Table:
    query = select(Answer.key, Answer.value).where(Answer.key.in_((ENCODING, DATE_ORDER)))
    stored = dict(read_rows(connection, query.order_by(Answer.id)))
    row = {"encoding": stored.get(ENCODING), "date_order": stored.get(DATE_ORDER)}
    encoding = row["encoding"] or Message("reports.own_code_page")
    date_order = row["date_order"] or Message("reports.asked_about")
    columns = (
        Column("encoding", "Code page", text=lambda _: encoding),
        Column("date_order", Message("reports.date_order"), text=lambda _: date_order),
    )
    return Table(Message("reports.settings"), columns, [row], is_card=True)
