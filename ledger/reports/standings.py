"""The club by rating."""

from datetime import date, timedelta

from sqlalchemy import ColumnElement, Connection, func, select

from ledger.core.messages import Message
from ledger.core.outcome import RATED
from ledger.output.table import Column, Kind, Row, Table
from ledger.rating.units import POINT, shown
from ledger.rating.wording import nobody_rated
from ledger.reports import columns
from ledger.reports.categories import Category
from ledger.reports.columns import k_value, rating_cells
from ledger.store.bulk import among
from ledger.store.lists import Listed, guests, list_on, ranked
from ledger.store.models import Adjustment, Club, Game, Player, Rating
from ledger.store.pools import PoolView, birth_years, today
from ledger.store.states import Position, current_snapshots, snapshots_before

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
    top = None if category else reach
    if as_of:
        positions, _, total, inactive = list_on(connection, pool, day, top, active_since)
    else:
        positions, total, inactive = _current_list(connection, pool, day, top, active_since)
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
        notes.append(Message("reports.inactive", count=inactive, day=day))
    elif not total and not category:
        is_stuck = latest and not as_of and pool.timeline.latest.start is None
        notes.append(nobody_rated() if is_stuck else Message("reports.no_ratings"))
    code = "reports.on_day" if as_of or latest else "reports.before_any_game"
    title = category.added_to(Message(code, heading=heading(connection, pool), day=day))
    footer = []
    if rows and (as_of or latest):
        footer.append(Message("reports.change_since", period=_previous_label(pool, day)))
    if latest and not as_of:
        footer += _later_facts(connection, pool, day)
    return Table(title, _COLUMNS, rows, legend(pool, day, rows, footer), notes, total=total)


def heading(connection: Connection, pool: PoolView) -> Message:
    """How a list's title begins: with the club, if it has a name, and any unusual pool."""
    club = connection.scalar(select(Club.name))
    if pool.name == "standard":
        return Message("reports.club_ratings" if club else "reports.ratings", club=club)
    code = "reports.club_pool_ratings" if club else "reports.pool_ratings"
    capitalised = pool.name[0].upper() + pool.name[1:]
    return Message(code, club=club, pool=pool.name, capitalised=capitalised)


def legend(pool: PoolView, day: date, rows: list[Row], sentences: list[Message]) -> list[str]:
    """A list's footer: what "?" means, if any row has one, and then these sentences."""
    if any(row["provisional"] for row in rows):
        under = pool.timeline.on(day).provisional_under
        sentences = [Message("reports.provisional", count=under), *sentences]
    return [Message("reports.paragraph", sentences=sentences)] if sentences else []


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


def _later_facts(connection: Connection, pool: PoolView, day: date) -> list[Message]:
    """The current ratings hold everything known, so they may differ from that day's."""
    adjustments = Adjustment.pool_id == pool.id, Adjustment.day > day
    games = Game.pool_id == pool.id, Game.played_on > day, Game.outcome.in_(RATED), ~Game.void
    played = connection.scalar(select(func.count()).where(*games))
    if adjusted := connection.scalar(select(func.count()).where(*adjustments)):
        code = "reports.later_facts" if played else "reports.later_adjustments"
        return [Message(code, games=played, count=adjusted, day=day)]
    return [Message("reports.later_games", games=played, day=day)] if played else []


def _current_list(
    connection: Connection, pool: PoolView, day: date, limit: int | None, active_since: date | None
) -> tuple[dict[int, Position], int, int]:
    """Those who make the limit, how many are listed in all, and how many are inactive."""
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
