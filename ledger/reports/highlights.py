"""What is new in the club: who rose, and which events are under way."""

from datetime import date, timedelta

from sqlalchemy import Connection, func, select

from ledger.core.messages import Message
from ledger.output.table import Column, Kind, Table
from ledger.rating.units import POINT
from ledger.reports import columns
from ledger.reports.standings import previous_label
from ledger.store.bulk import among, read_rows
from ledger.store.members import non_members
from ledger.store.models import PENDING, Event, EventSpan, Game, Rating
from ledger.store.pools import PoolView
from ledger.store.shown_names import player_names

_RECENT, _ABANDONED = timedelta(days=30), timedelta(days=365)
_RISERS = (
    columns.PLAYER,
    columns.PLAYER_ID,
    Column("rating", "Rating", Kind.WHOLE),
    columns.EXACT._replace(heading=None),
    columns.CHANGE,
)
_EVENTS = (
    columns.EVENT_ID,
    Column("event", "Event"),
    Column("end", "End", Kind.DATE),
    Column("pending", None, Kind.WHOLE),
)


def risers(connection: Connection, pool: PoolView, day: date, limit: int) -> Table:
    """The members who have gained most in the period of `day`."""
    query = select(Rating.player_id, Rating.rating, Rating.change).where(
        Rating.pool_id == pool.id,
        Rating.period == pool.calendar.start(day),
        Rating.change >= POINT,
        Rating.rating.is_not(None),
        ~among(Rating.player_id, non_members(connection, max(day, date.today()))),
    )
    best = read_rows(
        connection, query.order_by(Rating.change.desc(), Rating.player_id).limit(limit)
    )
    names = player_names(connection, [player for player, _, _ in best])
    rows = [
        {"player": names[player], "player_id": player, "change": change / POINT}
        | columns.rating_cells(rating)
        for player, rating, change in best
    ]
    footer: list[str] = [Message("reports.change_since", period=previous_label(pool, day))]
    return Table(Message("pages.risers"), _RISERS, rows, footer)


def current_events(connection: Connection, pool: PoolView, day: date, limit: int) -> Table:
    """Those with games still to play, and then those played in the month before `day`."""
    waiting = select(Game.event_id, func.count()).where(Game.pool_id == pool.id, PENDING)
    pending = dict(read_rows(connection, waiting.where(~Game.void).group_by(Game.event_id)))
    query = select(Event.id, Event.name, EventSpan.last_day).join(EventSpan)
    rows = [
        {"event_id": event, "event": name, "end": end, "pending": pending.get(event, 0)}
        for event, name, end in read_rows(connection, query.where(Event.pool_id == pool.id))
        if (day - (end or day) <= _ABANDONED if event in pending else end and day - end <= _RECENT)
    ]
    rows.sort(key=lambda row: (row["pending"] > 0, row["end"] or date.max), reverse=True)
    return Table(Message("pages.current_events"), _EVENTS, rows[:limit])
