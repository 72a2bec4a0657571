"""Why did my rating move? From a list to now, adding up to the hundredth."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, select

from ledger.core.phrases import counted, mention, mentioned, some_of, with_names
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
    ShiftKind.ADJUSTMENT: "Adjustment by the organiser",
    ShiftKind.ROUNDING: "The period's change, rounded",
    ShiftKind.FIRST_RATING: "First rating",
    ShiftKind.FLOOR: "The rating floor",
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
    tables = {
        player: _statement(
            connection,
            pool,
            player,
            steps,
            _Start(
                names[player], period, latest, known[player], listed.get(player), player in amended
            ),
        )
        if player in in_pool or player in listed
        else Table(f"{names[player]}: no rating yet", COLUMNS, [])
        for player, steps in histories.items()
    }
    for player in listed.keys() - in_pool:
        title = f"{tables[player].title.rpartition(', ')[0]}, no rated game now"
        tables[player] = replace(tables[player], title=title)
    return tables


class _Start(NamedTuple):
    """Where a player's statement begins."""

    name: str
    period: date
    published: Published | None
    known: int  # their rating at the period's end, as now known
    listed: int | None  # and as published
    is_amended: bool  # some entry has moved it since a publication


def _statement(
    connection: Connection, pool: PoolView, player: int, steps: list[Step], begins: _Start
) -> Table:
    name, period, published, known, listed, is_amended = begins
    label, end, rating = pool.calendar.label(period), pool.calendar.end(period), known
    origin, rows = f"at the end of {label}", []
    if published:
        if listed is not None:
            rating, origin = listed, f"on the published list for {label}"
            if is_amended or known != listed:
                rows = _changes_to_the_past(connection, pool, player, published, known - listed)
        elif (
            steps and is_amended and _changes_to_the_past(connection, pool, player, published, None)
        ):
            # Their earlier games reached the ledger after the list, so those need showing too.
            first, end = steps[0], date.min
            rating = (first.own.before if isinstance(first, PlayedGame) else first.before) or 0
            origin = f"as their opening rating (not on the published list for {label})"
        else:
            origin += " (not on the list published then)"
    later = [step for step in steps if _rated_on(step) > end]
    if len(later) == len(steps) and not rows and not published:
        origin = "as their opening rating"
    if later:
        rows += map(_step_row, later, history_rows(connection, pool, later))

    start = rating
    for row in rows:
        rating += row["delta"]
        row |= {"delta": row["delta"] / POINT, "rating_after": exact(rating or None)}
    title = f"{name}: {_figure(start)} {origin}, {_figure(rating)} now"
    footer = [f"In all {(rating - start) / POINT:+.2f}." if rows else "Nothing has moved it since."]
    if any(row["kind"] == "knock-on" for row in rows):
        footer.append(
            "Knock-on: a change to other people's games altered the ratings that this player's "
            "opponents had, and so what those games were worth."
        )
    return Table(title, COLUMNS, rows, footer)


def _figure(rating: int) -> str:
    return f"{rating / POINT:.2f}" if rating else "unrated"


def _rated_on(step: Step) -> date:
    return step.rated_on if isinstance(step, PlayedGame) else step.day


def _row(day: date | None, kind: str, detail: str, delta: int, **source: int) -> Row:
    row: Row = dict.fromkeys(column.key for column in COLUMNS)
    return row | {"date": day, "kind": kind, "detail": detail, "delta": delta} | source


def _step_row(step: Step, row: Row) -> Row:
    if isinstance(step, Shift):
        delta = (step.after or 0) - (step.before or 0)
        return _row(step.day, "adjustment", _SHIFTS[step.kind], delta)
    verb = ("Lost to", "Drew with", "Beat")[step.score]
    detail = f"{verb} {row['opponent']} ({row['opponent_rating']:.2f})"
    if row["k"] is not None:
        detail += f": {row['k']} x ({row['score']} - {row['expected']:.4f})"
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
        kind, text = "correction" if entry.own else "knock-on", entry.summary
        if entry.own and entry.action == "player adjust":
            kind = "adjustment"
        elif entry.action == "import":
            text = _imported(connection, entry.id, published, player if entry.own else None) or text
        detail = with_names(text, player_names(connection, mentioned(text)))
        rows[entry.id] = _row(entry.at.date(), kind, detail, entry.delta, entry=entry.id)
    if total is not None and (rest := total - sum(row["delta"] for row in rows.values())):
        detail = "Changes made while this revision of the list was not the latest"
        rows[None] = _row(None, "correction", detail, rest)
    return list(rows.values())


def _imported(connection: Connection, entry: int, published: Published, player: int | None) -> str:
    """The listed period's games that an import added or altered; with `player`, only theirs.

    An import's own summary is mostly about later games, and would tell a member nothing.
    """
    query = select(Game.id, Game.white_id, Game.black_id, Game.played_on).order_by(Game.id)
    query = query.where(Game.played_on <= published.last_day)
    phrases, others = [], 0
    for kind, first, last in games_touched(connection, entry):
        verb = "entered late" if kind == "insert" else "corrected"
        for game, white, black, day in read_rows(
            connection, query.where(Game.id.between(first, last))
        ):
            if player in (None, white, black):
                phrases.append(f"game {game} ({mention(white)} v {mention(black)}, {day}) {verb}")
            else:
                others += 1
    rest = f", with any knock-on from {counted(others, 'other game')}" if others else ""
    return f"From a file of results: {some_of(phrases, 5, '; ')}{rest}." if phrases else ""
