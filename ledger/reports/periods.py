"""Rating periods and their lists."""

from sqlalchemy import Connection, func, select

from ledger.core.errors import LedgerError
from ledger.core.phrases import list_difference
from ledger.output.table import Column, Kind, Table
from ledger.rating.units import exact, shown
from ledger.reports import columns
from ledger.reports.categories import Category
from ledger.reports.standings import heading, legend, list_row
from ledger.store.bulk import read_rows
from ledger.store.lists import publications, published_list, ranked, top_on
from ledger.store.lookup import player_names
from ledger.store.models import Entry, Period, Publication, PublishedRating
from ledger.store.pools import PoolView
from ledger.tournament.notation import shared_ranks

_PERIODS = (
    Column("period", "Period"),
    Column("start", None, Kind.DATE),
    Column("end", "Ends", Kind.DATE),
    columns.GAMES,
    Column("players", "Players", Kind.WHOLE),
    Column("revision", "Revision", Kind.WHOLE),
    Column("published_on", "Published", Kind.DATE),
)
_LIST = (
    columns.RANK,
    columns.PLAYER,
    columns.PLAYER_ID,
    columns.RATING,
    columns.EXACT._replace(spare=1),
    columns.CHANGE,
    columns.GAMES,
    Column("period_games", "In period", Kind.WHOLE, spare=2),
    columns.K._replace(spare=3),
    columns.PROVISIONAL,
)


def periods(connection: Connection, pool: PoolView) -> Table:
    query = select(Period.period, Period.games, Period.players).where(Period.pool_id == pool.id)
    activity = {row[0]: row[1:] for row in read_rows(connection, query)}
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
            }
        )
    return Table(f"{heading(connection, pool)}, {pool.calendar} periods", _PERIODS, rows)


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
    title = f"{heading(connection, pool)} at the end of {label}{category}"
    reach = None if limit is None or category else offset + limit
    if published or revision is not None:
        if latest is None:
            raise LedgerError(
                f"{label} has not been published. `ledger period publish {label}` does that."
            )
        if revision is not None and not 1 <= revision <= latest.revision:
            raise LedgerError(f"The revisions of {label} go from 1 to {latest.revision}.")
        chosen = select(Publication.id).where(
            Publication.pool_id == pool.id, Publication.period == period
        )
        publication = (
            connection.scalar(chosen.where(Publication.revision == (revision or latest.revision)))
            or 0
        )
        lines = published_list(connection, publication, limit=reach)
        names = player_names(connection, [line.player_id for line in lines])
        total = connection.scalar(
            select(func.count()).where(PublishedRating.publication_id == publication)
        )
        title += f", as published (revision {revision or latest.revision})"
        latest = None
    else:
        positions, known, *_ = top_on(connection, pool, end, reach)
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
    shown_columns, footer = list(_LIST), []
    if latest:
        frozen = {line.player_id: line.rating for line in published_list(connection, latest.id)}
        for row in rows:
            row["published"] = exact(frozen.get(row["player_id"]))
        shown_columns.insert(5, Column("published", "Published", Kind.EXACT))
        differing = sum(known.get(player) != rating for player, rating in frozen.items())
        verdict = list_difference(differing, len(known.keys() - frozen.keys())) or "agrees"
        footer.append(
            f"This is the list as now known. Revision {latest.revision}, as published, {verdict}."
        )
    if not rows:
        notes.append(f"Nobody to list at the end of {label}.")
    return Table(title, shown_columns, rows, legend(pool, end, rows, footer), notes, total=total)
