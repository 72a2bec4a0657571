"""What holds for the whole club."""

from sqlalchemy import Connection, select

from ledger.core.language import LANGUAGES
from ledger.core.messages import Message
from ledger.formats.remembered import DATE_ORDER, ENCODING
from ledger.output.table import Column, Kind, Table
from ledger.store.bulk import read_rows
from ledger.store.members import USUAL_ACTIVE_MONTHS
from ledger.store.models import Answer, Club


def settings(connection: Connection) -> Table:
    query = select(Answer.key, Answer.value).where(Answer.key.in_((ENCODING, DATE_ORDER)))
    stored = dict(read_rows(connection, query.order_by(Answer.id)))
    row = {"encoding": stored.get(ENCODING), "date_order": stored.get(DATE_ORDER)}
    club = connection.execute(select(Club.min_games, Club.active_months, Club.language)).one()
    months = USUAL_ACTIVE_MONTHS if club.active_months is None else club.active_months
    row |= {"min_games": club.min_games or 0, "active_months": months}
    row["language"] = code = club.language or "en"
    encoding = row["encoding"] or Message("reports.own_code_page")
    date_order = row["date_order"] or Message("reports.asked_about")
    columns = (
        Column("encoding", "Code page", text=lambda _: encoding),
        Column("date_order", Message("reports.date_order"), text=lambda _: date_order),
        Column("min_games", "Fewest games", Kind.WHOLE),
        Column("active_months", "Active months", Kind.WHOLE),
        Column("language", "Language", text=lambda _: LANGUAGES.get(code, code)),
    )
    return Table(Message("reports.settings"), columns, [row], is_card=True)
