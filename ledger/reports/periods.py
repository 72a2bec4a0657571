"""Rating periods and their lists."""

from datetime import date
from functools import cache
from itertools import chain

from sqlalchemy import Connection, func, select

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.output.packed import Batch, packed_rows
from ledger.output.table import Column, Kind, Row, Table
from ledger.rating.units import exact, shown
from ledger.reports import columns
from ledger.reports.categories import Category
from ledger.reports.standings import heading, legend, list_row
from ledger.store.bulk import batches, column_batches, read_rows
from ledger.store.lists import (
    Published,
    list_difference,
    period_list,
    publications,
    published_list,
    ranked,
)
from ledger.store.models import Entry, Period, Publication, PublishedRating, Snapshot
from ledger.store.pools import PoolView
from ledger.store.shown_names import player_names
from ledger.tournament.notation import shared_ranks

_PERIODS = (
    Column("period", "Period"),
    Column("start", None, Kind.DATE),
    Column("end", "Ends", Kind.DATE),
    columns.GAMES,
    Column("players", "Players", Kind.WHOLE),
    Column("revision", "Revision", Kind.WHOLE),
    Column("published_on", "Published", Kind.DATE),
    Column("applies_from", "Applies from", Kind.DATE, spare=1),
    Column("differs", "Differs now", Kind.FLAG),
)
_LIST = (
    columns.RANK,
    columns.PLAYER,
    columns.PLAYER_ID,
    columns.RATING,
    columns.EXACT._replace(heading=None),
    columns.CHANGE,
    columns.GAMES,
    Column("period_games", "In period", Kind.WHOLE, spare=2),
    columns.K._replace(heading=None),
    columns.PROVISIONAL,
)
_SNAPSHOTS = (
    Column("period", "Period"),
    columns.PLAYER,
    columns.PLAYER_ID,
    Column("rating", "Rating", Kind.WHOLE),
    columns.EXACT,
    columns.GAMES,
    Column("period_games", "In period", Kind.WHOLE),
)


def period_table(
    connection: Connection, pool: PoolView, first: str | None, last: str | None
) -> Table:
    snapshot, calendar = Snapshot.__table__.c, pool.calendar
    span = calendar.parse(first) if first else date.min, calendar.parse(last) if last else date.max
    query = (
        select(*snapshot["period", "player_id", "rating", "games", "period_games"])
        .where(snapshot.pool_id == pool.id, snapshot.period.between(*span))
        .order_by(snapshot.period, snapshot.player_id)
    )
    names, label = player_names(connection), cache(calendar.label)

    def as_rows(batch: Batch) -> list[Row]:
        return [
            {"period": label(period), "player": names[player], "player_id": player}
            | columns.rating_cells(rating)
            | {"games": games, "period_games": period_games}
            for period, player, rating, games, period_games in batch
        ]

    found = chain.from_iterable(
        zip(*each, strict=True) for each in column_batches(connection, query)
    )
    title = Message(
        "reports.periods", heading=heading(connection, pool), calendar=calendar.in_words
    )
    return Table(title, _SNAPSHOTS, packed_rows(batches(found), as_rows))


def periods(connection: Connection, pool: PoolView) -> Table:
    query = select(Period.period, Period.games, Period.players).where(Period.pool_id == pool.id)
    activity = {period: counts for period, *counts in read_rows(connection, query)}
    published = publications(connection, pool)
    times = dict(read_rows(connection, select(Publication.id, Entry.at).join(Entry)))
    rows = []
    for period in sorted(activity.keys() | published.keys()):
        games, players = activity.get(period, (0, 0))
        latest = published.get(period)
        rows.append(
            {
                "period": pool.calendar.label(period),
                "start": period,
                "end": pool.calendar.end(period),
                "games": games,
                "players": players,
                "revision": latest.revision if latest else None,
                "published_on": times[latest.id].date() if latest else None,
                "applies_from": latest.applies_from if latest else None,
                "differs": bool(latest and _differs(connection, pool, latest)),
            }
        )
    calendar = pool.calendar.in_words
    title = Message("reports.periods", heading=heading(connection, pool), calendar=calendar)
    return Table(title, _PERIODS, rows)


def _differs(connection: Connection, pool: PoolView, published: Published) -> bool:
    """In a rating, or in who is on it."""
    frozen = select(PublishedRating.player_id, PublishedRating.rating)
    frozen = frozen.where(PublishedRating.publication_id == published.id)
    known = period_list(connection, pool, published.period, limit=1).ratings
    return known != dict(read_rows(connection, frozen))


def period_show(
    connection: Connection,
    pool: PoolView,
    label: str,
    *,
    published: bool,
    revision: int | None,
    limit: int | None,
    offset: int,
    category: Category,
) -> Table:
    period = pool.calendar.parse(label)
    label, end = pool.calendar.label(period), pool.calendar.end(period)
    latest = publications(connection, pool).get(period)
    title = category.added_to(
        Message("reports.at_period_end", heading=heading(connection, pool), period=label)
    )
    reach = None if limit is None or category else offset + limit
    if published or revision is not None:
        if latest is None:
            raise LedgerError("reports.unpublished", period=label)
        revision = latest.revision if revision is None else revision
        if not 1 <= revision <= latest.revision:
            raise LedgerError("reports.no_revision", period=label, latest=latest.revision)
        chosen = select(Publication.id).filter_by(pool_id=pool.id, period=period, revision=revision)
        publication = connection.execute(chosen).scalar_one()
        lines = published_list(connection, publication, limit=reach)
        names = player_names(connection, [line.player_id for line in lines])
        total = connection.scalar(
            select(func.count()).where(PublishedRating.publication_id == publication)
        )
        title = Message("reports.as_published", title=title, revision=revision)
        latest, footer = None, []
        if day := connection.scalar(select(Publication.applies_from).filter_by(id=publication)):
            footer.append(Message("reports.applies_from", day=day))
    else:
        footer = [Message("reports.as_now_known")]
        positions, known, *_ = period_list(connection, pool, period, reach)
        lines, names = ranked(connection, pool, positions, end, reach)
        total = len(known)
    notes: list[str] = []
    if category:
        ratings = {line.player_id: shown(line.rating) for line in lines}
        members, notes = category.members(connection, pool, ratings)
        lines = [line for line in lines if line.player_id in members]
        ranks = shared_ranks(line.rank for line in lines)
        lines = [line._replace(rank=rank) for line, rank in zip(lines, ranks, strict=True)]
        total = len(lines)
    lines = lines[offset:][:limit]
    rows = [list_row(line, names) | {"period_games": line.period_games} for line in lines]
    shown_columns = list(_LIST)
    if latest:
        frozen = {line.player_id: line.rating for line in published_list(connection, latest.id)}
        for row in rows:
            row["published"] = exact(frozen.get(row["player_id"]))
        # The two lists may differ by less than a point.
        shown_columns[4] = columns.EXACT
        shown_columns.insert(5, Column("published", "Published", Kind.EXACT))
        differing = sum(known.get(player) != rating for player, rating in frozen.items())
        difference = list_difference(differing, len(known.keys() - frozen.keys()))
        code = "reports.list_differs" if difference else "reports.list_agrees"
        footer.append(Message(code, revision=latest.revision, difference=difference))
    if not rows:
        notes.append(Message("reports.empty_list", period=label))
    return Table(title, shown_columns, rows, legend(pool, end, rows, footer), notes, total=total)
