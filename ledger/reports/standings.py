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
from ledger.store.bulk import among, read_rows
from ledger.store.lists import Listed, list_on, ranked
from ledger.store.members import USUAL_ACTIVE_MONTHS, Eligibility, non_members
from ledger.store.models import Adjustment, Club, Game, Player, Rating
from ledger.store.pools import PoolView, birth_years, today
from ledger.store.states import Position, current_snapshots, snapshots_before
from ledger.tournament.notation import shared_ranks

_COLUMNS = (
    columns.RANK,
    columns.PLAYER,
    columns.PLAYER_ID,
    columns.RATING,
    columns.EXACT._replace(heading=None),
    columns.CHANGE,
    columns.GAMES,
    *columns.RESULTS,
    columns.K._replace(heading=None),
    Column("peak", None, Kind.WHOLE),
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
    min_games: int | None,
    active_months: int | None,
) -> Table:
    latest = today(connection, pool)
    who = _eligibility(connection, latest, as_of, everybody, min_games, active_months)
    day = who.day
    reach = None if limit is None else offset + limit
    top = None if category else reach
    if as_of:
        positions, _, total, inactive = list_on(connection, pool, who, top)
    else:
        positions, total, inactive = _current_list(connection, pool, who, top)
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
        notes.append(_left_out(inactive, who))
    elif not total and not category:
        is_stuck = latest and not as_of and pool.current_rules.start is None
        notes.append(nobody_rated() if is_stuck else Message("reports.no_ratings"))
    code = "reports.on_day" if as_of or latest else "reports.before_any_game"
    title = category.added_to(Message(code, heading=heading(connection, pool), day=day))
    footer = [Message("reports.live")] if rows else []
    if rows and (as_of or latest):
        footer.append(Message("reports.change_since", period=previous_label(pool, day)))
    if latest and not as_of:
        footer += _later_facts(connection, pool, day)
    return Table(title, _COLUMNS, rows, legend(pool, day, rows, footer), notes, total=total)


def ranks(connection: Connection, pool: PoolView) -> dict[int, int]:
    """Each player's rank on the usual list, without the cost of its rows."""
    who = _eligibility(connection, today(connection, pool))
    query = select(Rating.player_id, Rating.rating).where(*_rated(pool, who), *_regular(who))
    best_first = read_rows(connection, query.order_by(Rating.rating.desc()))
    places = shared_ranks(rating for _, rating in best_first)
    return {player: rank for (player, _), rank in zip(best_first, places, strict=True)}


def _eligibility(
    connection: Connection,
    latest: date | None,
    as_of: date | None = None,
    everybody: bool = False,
    min_games: int | None = None,
    active_months: int | None = None,
) -> Eligibility:
    day = as_of or latest or date.today()
    club = connection.execute(select(Club.min_games, Club.active_months)).one()
    usual = (
        (0, 0) if everybody else (club.min_games or 0, _or(club.active_months, USUAL_ACTIVE_MONTHS))
    )
    return Eligibility(
        day,
        non_members(connection, as_of or max(day, date.today()), with_leavers=everybody),
        _or(min_games, usual[0]),
        _or(active_months, usual[1]) if latest else 0,
    )


def _rated(pool: PoolView, who: Eligibility) -> list[ColumnElement[bool]]:
    is_member = ~among(Rating.player_id, who.unlisted)
    return [Rating.pool_id == pool.id, Rating.rating.is_not(None), is_member]


def _regular(who: Eligibility) -> list[ColumnElement[bool]]:
    active = [Rating.last_played >= who.active_since] if who.active_months else []
    return [*active, Rating.games >= who.min_games]


def _or(chosen: int | None, usual: int) -> int:
    return usual if chosen is None else chosen


def _left_out(count: int, who: Eligibility) -> Message:
    reasons = (
        [Message("reports.no_recent_game", count=who.active_months, day=who.day)]
        if who.active_months
        else []
    )
    reasons += [Message("rules.if_games_under", count=who.min_games)] if who.min_games else []
    why = Message("reports.either", one=reasons[0], other=reasons[1]) if reasons[1:] else reasons[0]
    return Message("reports.inactive", count=count, why=why)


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


def previous_label(pool: PoolView, day: date) -> str:
    return pool.calendar.label(pool.calendar.start(pool.calendar.start(day) - timedelta(days=1)))


def _later_facts(connection: Connection, pool: PoolView, day: date) -> list[Message]:
    """The current ratings hold everything known, so they may differ from that day's."""
    adjustments = Adjustment.pool_id == pool.id, Adjustment.day > day, Adjustment.rating.is_(None)
    lists = select(func.max(Adjustment.day)).where(*adjustments[:2], Adjustment.rating.is_not(None))
    listed_on = connection.scalar(lists)
    found = [Message("reports.later_list", day=listed_on)] if listed_on else []
    games = Game.pool_id == pool.id, Game.played_on > day, Game.outcome.in_(RATED), ~Game.void
    played = connection.scalar(select(func.count()).where(*games))
    if adjusted := connection.scalar(select(func.count()).where(*adjustments)):
        code = "reports.later_facts" if played else "reports.later_adjustments"
        return [*found, Message(code, games=played, count=adjusted, day=day)]
    return [*found, Message("reports.later_games", games=played, day=day)] if played else found


def _current_list(
    connection: Connection, pool: PoolView, who: Eligibility, limit: int | None
) -> tuple[dict[int, Position], int, int]:
    """Those who make the limit, how many are listed in all, and how many are inactive."""
    listed = _rated(pool, who)
    rated = total = connection.scalar(select(func.count()).where(*listed)) or 0
    if who.active_months or who.min_games:
        listed += _regular(who)
        total = connection.scalar(select(func.count()).where(*listed)) or 0
    if limit is not None and total > limit:
        top = select(Rating.rating).where(*listed).order_by(Rating.rating.desc())
        listed.append(Rating.rating >= connection.scalar(top.offset(max(limit, 1) - 1).limit(1)))
    snapshots = current_snapshots(connection, pool, *listed)
    born = birth_years(connection, among(Player.id, snapshots)) if pool.timeline.age_limits else {}
    period = pool.calendar.start(who.day)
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
