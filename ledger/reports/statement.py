"""Why did my rating move? From a list to now, adding up to the hundredth."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, select

from ledger.core.messages import Mention, Message
from ledger.output.table import Column, Kind, Row, Table
from ledger.rating.model import Shift, ShiftKind
from ledger.rating.periods import ONE_DAY
from ledger.rating.units import POINT, exact
from ledger.reports.history import Step, history_rows
from ledger.store.bulk import among, read_rows
from ledger.store.journal import games_touched
from ledger.store.lists import Published, publications, published_list, ratings_as_known
from ledger.store.lookup import player_names
from ledger.store.models import Entry, Game, ListMove, Rating
from ledger.store.pools import PoolView, today
from ledger.store.states import PlayedGame, history

COLUMNS = (
    Column("date", "Date", Kind.DATE),
    Column("kind", "Kind"),
    Column("detail", "What happened"),
    Column("delta", "Change", Kind.SIGNED),
    Column("rating_after", "Rating", Kind.EXACT),
    Column("game_id", None, Kind.WHOLE),
    Column("entry", None, Kind.WHOLE),
)
_SHIFTS = {
    ShiftKind.ADJUSTMENT: Message("statements.adjustment"),
    ShiftKind.ROUNDING: Message("statements.rounding"),
    ShiftKind.FIRST_RATING: Message("statements.first_rating"),
    ShiftKind.FLOOR: Message("statements.floor"),
}


def explain(connection: Connection, pool: PoolView, player: int, since: str | None) -> Table:
    return statements(connection, pool, {player: history(connection, pool, player)}, since)[player]


def statements(
    connection: Connection, pool: PoolView, histories: Mapping[int, list[Step]], since: str | None
) -> dict[int, Table]:
    """For many players, reading what they share once."""
    published = publications(connection, pool)
    if since:
        period = pool.calendar.parse(since)
    elif published:
        period = max(published)
    else:
        current = pool.calendar.start(today(connection, pool) or date.today())
        period = pool.calendar.start(current - ONE_DAY)
    known = ratings_as_known(connection, pool, pool.calendar.end(period), histories)
    names, latest = player_names(connection, histories), published.get(period)
    lines = published_list(connection, latest.id, histories) if latest else []
    listed = {line.player_id: line.rating for line in lines}
    moved = select(ListMove.player_id).where(ListMove.pool_id == pool.id, ListMove.period == period)
    amended = set(connection.scalars(moved.where(among(ListMove.player_id, histories))))
    held = select(Rating.player_id).where(Rating.pool_id == pool.id)
    in_pool = set(connection.scalars(held.where(among(Rating.player_id, histories))))
    return {
        player: _statement(
            connection,
            pool,
            player,
            steps,
            _Start(
                names[player],
                period,
                latest,
                known[player],
                listed.get(player),
                player in amended,
                player in in_pool,
            ),
        )
        if player in in_pool or player in listed
        else Table(Message("statements.no_rating", name=names[player]), COLUMNS, [])
        for player, steps in histories.items()
    }


class _Start(NamedTuple):
    """Where a player's statement begins."""

    name: str
    period: date
    published: Published | None
    known: int  # their rating at the period's end, as now known
    listed: int | None  # and as published
    is_amended: bool  # some entry has moved it since a publication
    is_rated: bool  # they have a rating in the pool now


def _statement(
    connection: Connection, pool: PoolView, player: int, steps: list[Step], begins: _Start
) -> Table:
    name, period, published, known, listed, is_amended, is_rated = begins
    label, end, rating = pool.calendar.label(period), pool.calendar.end(period), known
    origin, rows = Message("statements.at_end", period=label), []
    if published:
        if listed is not None:
            rating, origin = listed, Message("statements.on_list", period=label)
            if is_amended or known != listed:
                rows = _changes_to_the_past(connection, pool, player, published, known - listed)
        elif (
            steps and is_amended and _changes_to_the_past(connection, pool, player, published, None)
        ):
            # Their earlier games reached the ledger after the list, so those need showing too.
            first, end = steps[0], date.min
            rating = (first.own.before if isinstance(first, PlayedGame) else first.before) or 0
            origin = Message("statements.opening_unlisted", period=label)
        else:
            origin = Message("statements.at_end_unlisted", period=label)
    later = [step for step in steps if _rated_on(step) > end]
    if len(later) == len(steps) and not rows and not published:
        origin = Message("statements.opening")
    if later:
        rows += map(_step_row, later, history_rows(connection, pool, later))

    start = rating
    for row in rows:
        rating += row["delta"]
        row |= {"delta": row["delta"] / POINT, "rating_after": exact(rating or None)}
    code = "statements.title" if is_rated else "statements.title_without_games"
    title = Message(code, name=name, start=_figure(start), origin=origin, now=_figure(rating))
    footer: list[str] = [
        Message("statements.in_all", points=(rating - start) / POINT)
        if rows
        else Message("statements.nothing")
    ]
    if any(row["kind"] == "knock-on" for row in rows):
        footer.append(Message("statements.knock_on"))
    return Table(title, COLUMNS, rows, footer)


def _figure(rating: int) -> str:
    return f"{rating / POINT:.2f}" if rating else Message("statements.unrated")


def _rated_on(step: Step) -> date:
    return step.rated_on if isinstance(step, PlayedGame) else step.day


def _row(day: date | None, kind: str, detail: str, delta: int, **source: int) -> Row:
    row: Row = dict.fromkeys(column.key for column in COLUMNS)
    return row | {"date": day, "kind": kind, "detail": detail, "delta": delta} | source


def _step_row(step: Step, row: Row) -> Row:
    if isinstance(step, Shift):
        delta = (step.after or 0) - (step.before or 0)
        return _row(step.day, "adjustment", _SHIFTS[step.kind], delta)
    code = ("statements.lost", "statements.drew", "statements.won")[step.score]
    detail = Message(code, opponent=row["opponent"], rating=row["opponent_rating"])
    if row["k"] is not None:
        working = {name: row[name] for name in ("k", "score", "expected")}
        detail = Message("statements.working", game=detail, **working)
    return _row(step.day, "game", detail, step.own.delta or 0, game_id=step.game_id)


def _changes_to_the_past(
    connection: Connection, pool: PoolView, player: int, published: Published, total: int | None
) -> list[Row]:
    """Each entry since publication that moved this player's rating at the list's date."""
    query = (
        select(Entry.__table__, ListMove.delta, ListMove.own)
        .join_from(ListMove, Entry)
        .where(ListMove.pool_id == pool.id, ListMove.period == published.period)
        .where(ListMove.player_id == player, ListMove.entry_id > published.entry_id)
        .order_by(Entry.id)
    )
    rows: dict[int | None, Row] = {}
    for entry in connection.execute(query).all():
        if entry.undoes in rows and rows[entry.undoes]["delta"] == -entry.delta:
            del rows[entry.undoes]
            continue
        kind, text = "correction" if entry.own else "knock-on", Message.from_json(entry.summary)
        if entry.own and entry.action == "player adjust":
            kind = "adjustment"
        elif entry.action == "import":
            text = _imported(connection, entry.id, published, player if entry.own else None) or text
        detail = text.naming(player_names(connection, text.mentions()))
        rows[entry.id] = _row(entry.at.date(), kind, detail, entry.delta, entry=entry.id)
    if total is not None and (rest := total - sum(row["delta"] for row in rows.values())):
        detail = Message("statements.between_revisions")
        rows[None] = _row(None, "correction", detail, rest)
    return list(rows.values())


def _imported(
    connection: Connection, entry: int, published: Published, player: int | None
) -> Message | None:
    """The listed period's games that an import added or altered; with `player`, only theirs.

    An import's own summary is mostly about later games, and would tell a member nothing.
    """
    query = select(Game.id, Game.white_id, Game.black_id, Game.played_on).order_by(Game.id)
    query = query.where(Game.played_on <= published.last_day)
    phrases, others = [], 0
    for kind, first, last in games_touched(connection, entry):
        code = "statements.entered_late" if kind == "insert" else "statements.corrected"
        for game, white, black, day in read_rows(
            connection, query.where(Game.id.between(first, last))
        ):
            if player in (None, white, black):
                sides = {"white": Mention(white), "black": Mention(black)}
                phrases.append(Message(code, game=game, day=day, **sides))
            else:
                others += 1
    if not phrases:
        return None
    return Message(
        "statements.file_and_others" if others else "statements.file", games=phrases, count=others
    )
