"""The club by rating."""

from datetime import date, timedelta

from sqlalchemy import ColumnElement, Connection, func, select

from ledger.core.outcome import RATED
from ledger.core.phrases import counted
from ledger.output.table import Column, Kind, Row, Table
from ledger.rating.units import POINT, shown
from ledger.rating.wording import NOBODY_RATED
from ledger.reports import columns
from ledger.reports.categories import Category
from ledger.reports.columns import k_value, rating_cells
from ledger.store.bulk import among
from ledger.store.lists import Listed, guests, ranked, top_on
from ledger.store.models import Adjustment, Club, Game, Player, Rating
from ledger.store.pools import PoolView, birth_years, today
from ledger.store.states import (
    Position,
    current_snapshots,
    snapshots_before,
)

_COLUMNS = (
    columns.RANK,
    columns.PLAYER,
    columns.PLAYER_ID,
    columns.RATING,
    columns.EXACT,
    columns.CHANGE,
    columns.GAMES,
    *columns.RESULTS,
    columns.K,
    Column("peak", "Peak", Kind.WHOLE, spare=4),
    columns.PROVISIONAL,
    Column("last_played", "Last game", Kind.DATE, spare=5),
)


def standings(
    connection: Connection,
    pool: PoolView,
    *,
    as_of: date | None,
    everybody: bool,
    limit: int | None,
    offset: int,
    category: Category,
) -> Table:
    latest = today(connection, pool)
    day = as_of or latest or date.today()
    active_since = None if everybody or latest is None else year_before(day)
    reach = None if limit is None else offset + limit
    read = _past if as_of else _now
    positions, total, inactive = read(
        connection, pool, day, active_since, None if category else reach
    )
    notes: list[str] = []
    if category:
        ratings = {player: shown(at.state.rating or 0) for player, at in positions.items()}
        members, notes = category.members(connection, pool, ratings)
        positions, total = {player: positions[player] for player in members}, len(members)
    lines, names = ranked(connection, pool, positions, day, reach)
    rows = []
    for line in lines[offset:]:
        state = positions[line.player_id].state
        losses, draws, wins = state.results
        results = {"wins": wins, "draws": draws, "losses": losses}
        rows.append(
            list_row(line, names)
            | results
            | {"peak": shown(state.peak), "last_played": state.last_played}
        )
    if inactive:
        notes.append(
            f"Left out {counted(inactive, 'inactive player')}, with no game in the 12 months "
            f"to {day}; --all lists them."
        )
    elif not total and not category:
        is_stuck = latest and not as_of and pool.timeline.latest.start is None
        notes.append(NOBODY_RATED if is_stuck else "Nobody has a rating yet.")
    title = f"{heading(connection, pool)} {f'on {day}' if as_of or latest else 'before any game'}"
    since = f"Change is since the end of {_previous_label(pool, day)}."
    footer = [since] if rows and (as_of or latest) else []
    if latest and not as_of:
        footer += _later_facts(connection, pool, day)
    return Table(
        f"{title}{category}", _COLUMNS, rows, legend(pool, day, rows, footer), notes, total=total
    )


def heading(connection: Connection, pool: PoolView) -> str:
    club = connection.scalar(select(Club.name))
    ratings = "ratings" if pool.name == "standard" else f"{pool.name} ratings"
    return f"{club}: {ratings}" if club else ratings[0].upper() + ratings[1:]


def legend(pool: PoolView, day: date, rows: list[Row], more: list[str]) -> list[str]:
    under = pool.timeline.on(day).provisional_under
    marks = [f"? is provisional: under {under} games."] * any(row["provisional"] for row in rows)
    return [" ".join(marks + more)] if marks or more else []


def list_row(line: Listed, names: dict[int, str]) -> Row:
    return {
        "rank": line.rank,
        "player": names[line.player_id],
        "player_id": line.player_id,
        **rating_cells(line.rating),
        "change": line.change / POINT,
        "games": line.games,
        "k": k_value(line.k),
        "provisional": line.provisional,
    }


def year_before(day: date) -> date:
    return day.replace(year=day.year - 1, day=28 if (day.month, day.day) == (2, 29) else day.day)


def _previous_label(pool: PoolView, day: date) -> str:
    return pool.calendar.label(pool.calendar.start(pool.calendar.start(day) - timedelta(days=1)))


def _later_facts(connection: Connection, pool: PoolView, day: date) -> list[str]:
    """The current ratings hold everything known, so they may differ from that day's."""
    adjustments = Adjustment.pool_id == pool.id, Adjustment.day > day
    games = Game.pool_id == pool.id, Game.played_on > day, Game.outcome.in_(RATED), ~Game.void
    found = [
        counted(count, noun)
        for noun, chosen in (("game", games), ("adjustment", adjustments))
        if (count := connection.scalar(select(func.count()).where(*chosen)))
    ]
    return [f"Includes {' and '.join(found)} dated after {day}."] if found else []


def _past(
    connection: Connection, pool: PoolView, day: date, active_since: date | None, limit: int | None
) -> tuple[dict[int, Position], int, int]:
    top = top_on(connection, pool, day, limit, active_since)
    return top.positions, top.total, top.inactive


def _now(
    connection: Connection, pool: PoolView, day: date, active_since: date | None, limit: int | None
) -> tuple[dict[int, Position], int, int]:
    """Reads only the top of the list where that is all that is wanted."""
    listed: list[ColumnElement[bool]] = [
        Rating.pool_id == pool.id,
        Rating.rating.is_not(None),
        ~among(Rating.player_id, guests(connection)),
    ]
    rated = total = connection.scalar(select(func.count()).where(*listed)) or 0
    if active_since:
        listed.append(Rating.last_played >= active_since)
        total = connection.scalar(select(func.count()).where(*listed)) or 0
    if limit is not None and total > limit:
        top = select(Rating.rating).where(*listed).order_by(Rating.rating.desc())
        listed.append(Rating.rating >= connection.scalar(top.offset(max(limit, 1) - 1).limit(1)))
    snapshots = current_snapshots(connection, pool, *listed)
    born = birth_years(connection, among(Player.id, snapshots)) if pool.timeline.age_limits else {}
    period = pool.calendar.start(day)
    ahead = [player for player, (taken, _) in snapshots.items() if taken and taken > period]
    earlier = snapshots_before(connection, pool, period, ahead) if ahead else {}
    positions = {}
    for player, (taken, snapshot) in snapshots.items():
        change = snapshot.change if taken == period else 0
        if taken and taken > period:
            before = earlier[player][1].rating if player in earlier else snapshot.opening
            change = 0 if before is None else (snapshot.rating or 0) - before
        positions[player] = Position(snapshot.resumed(born.get(player)), change)
    return positions, total, rated - total
