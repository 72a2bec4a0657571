"""Several events added up."""

from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.output.table import Column, Kind, Row, Table
from ledger.reports import columns
from ledger.reports.categories import Category
from ledger.reports.event_data import EventData, Ranking
from ledger.reports.events import number
from ledger.tournament import series as pure


def series(
    connection: Connection,
    events: Sequence[EventData],
    *,
    place_points: str | None,
    best: int | None,
    category: Category,
) -> Table:
    if not events:
        raise LedgerError("reports.series_empty")
    if len({data.id for data in events}) < len(events):
        raise LedgerError("reports.series_repeats")
    tables = [data.ranked(Ranking()) for data in events]
    placings = [table.rows for table in tables]
    notes: list[str] = []
    if category:
        # A player's category is that of their first event, so that improving costs no prize.
        ratings = {row.player: row.rating for rows in reversed(placings) for row in rows}
        members, notes = category.members(connection, events[0].pool, ratings)
        placings = [table.among(members) for table in tables]
    points = pure.parse_place_points(place_points) if place_points else None
    names = {player: name for data in events for player, name in data.names.items()}
    keys = [f"event_{data.id}" for data in events]
    rows, dropped = [], set()
    for line in pure.series(placings, place_points=points, best=best):
        scores = dict(zip(keys, map(number, line.scores), strict=True))
        identity = {"rank": line.rank, "player": names[line.player], "player_id": line.player}
        played = sum(score is not None for score in line.scores)
        rows.append(identity | {"points": number(line.total), "events": played} | scores)
        dropped |= {
            (line.player, key) for key, kept in zip(keys, line.counted, strict=True) if not kept
        }

    def score(key: str, row: Row) -> str:
        if row[key] is None:
            return ""
        return f"({row[key]})" if (row["player_id"], key) in dropped else str(row[key])

    shown_columns = (
        columns.RANK,
        columns.PLAYER,
        columns.PLAYER_ID,
        Column("points", "Total", Kind.NUMBER),
        Column("events", None, Kind.WHOLE),
        *(
            Column(key, str(n), Kind.NUMBER, text=partial(score, key))
            for n, key in enumerate(keys, 1)
        ),
    )
    footer: list[str] = []
    for n, data in enumerate(events, 1):
        code = "reports.series_event" if data.event.start else "reports.series_undated_event"
        footer.append(Message(code, number=n, name=data.name, day=data.event.start))
    if best:
        footer.append(Message("reports.series_best", count=best))
    title = Message("reports.series_by_places" if points else "reports.series_by_points")
    return Table(category.added_to(title), shown_columns, rows, footer, notes)
