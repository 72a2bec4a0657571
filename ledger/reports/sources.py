"""The sheets and files that games came from."""

import json
from collections import defaultdict
from dataclasses import replace
from datetime import date

from sqlalchemy import Connection, select

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.names import tidy
from ledger.output.table import Column, Kind, Row, Table
from ledger.reports.columns import moment
from ledger.store.bulk import read_rows
from ledger.store.journal import summaries
from ledger.store.models import Entry, Game, Import, RowState, Source, SourceDay
from ledger.store.pools import PoolView
from ledger.store.runs import run_ids


def _when(row: Row) -> str:
    return moment(row["imported"])


COLUMNS = (
    Column("source", "Source"),
    Column("games", "Games", Kind.WHOLE),
    Column("first", "From", Kind.DATE, spare=1),
    Column("last", "To", Kind.DATE, spare=1),
    Column("imported", "Last changed (UTC)", text=_when),
    Column("entry", "Entry", Kind.WHOLE, spare=2),
)
_VERSION_COLUMNS = (
    Column("entry", "Entry", Kind.WHOLE),
    Column("imported", "When (UTC)", text=_when),
    Column("effect", "What"),
)


def source_list(connection: Connection, pool: PoolView) -> Table:
    """Those that hold a row. A game that is void is not counted."""
    games: dict[int, set[int]] = defaultdict(set)
    days: dict[int, list[date]] = defaultdict(list)
    held = select(SourceDay.source_id, SourceDay.day, SourceDay.games)
    for source, day, runs in read_rows(
        connection, held.where(SourceDay.state != RowState.WITHDRAWN)
    ):
        games[source].update(run_ids(json.loads(runs)))
        days[source] += [day] if day else []
    given = select(Import.source_id, Import.day).where(Import.day.is_not(None))
    for source, day in read_rows(connection, given):
        days[source].append(day)
    void = set(connection.scalars(select(Game.id).where(Game.void)))
    query = select(Source.id, Source.name, Entry.at, Entry.id).join(Entry)
    rows = [
        {
            "source": name,
            "games": len(games[source] - void),
            "first": min(days[source], default=None),
            "last": max(days[source], default=None),
            "imported": f"{at.isoformat()}Z",
            "entry": entry,
        }
        for source, name, at, entry in connection.execute(
            query.where(Source.pool_id == pool.id).order_by(Source.id)
        )
        if source in games
    ]
    return Table(Message("output.sources"), COLUMNS, rows)


def source_show(connection: Connection, pool: PoolView, name: str) -> Table:
    table = source_list(connection, pool)
    rows = [row for row in table if row["source"].casefold() == tidy(name).casefold()]
    if not rows:
        raise LedgerError("sources.missing", name=tidy(name))
    query = select(Entry.id, Entry.at, Entry.summary).distinct().join(Import)
    query = query.join(Source, Source.id == Import.source_id).order_by(Entry.id)
    entries = connection.execute(
        query.where(Source.pool_id == pool.id, Source.name == rows[0]["source"])
    ).all()
    effects = summaries(connection, [each.summary for each in entries])
    versions = [
        {"entry": entry, "imported": f"{at.isoformat()}Z", "effect": effects[summary]}
        for entry, at, summary in entries
    ]
    sections = [Table(Message("output.versions"), _VERSION_COLUMNS, versions)]
    return replace(table, title=rows[0]["source"], rows=rows, is_card=True, sections=sections)
