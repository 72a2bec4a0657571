"""Why did my rating move? From a list to now, adding up to the hundredth."""

from datetime import date

from sqlalchemy import Connection, select

from ledger.output.table import Column, Kind, Row, Table
from ledger.phrases import counted, mention, mentioned, some_of, with_names
from ledger.rating.model import Shift, ShiftKind
from ledger.rating.periods import ONE_DAY
from ledger.rating.units import POINT, exact
from ledger.reports.history import Step, history_rows
from ledger.store.bulk import read_rows
from ledger.store.journal import games_touched
from ledger.store.lists import Published, publications, published_list, ratings_as_known
from ledger.store.lookup import player_names
from ledger.store.models import Entry, Game, ListMove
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


def explain(
    connection: Connection,
    pool: PoolView,
    player: int,
    since: str | None,
    steps: list[Step] | None = None,
) -> Table:
    published = publications(connection, pool)
    if since:
        period = pool.calendar.parse(since)
    elif published:
        period = max(published)
    else:
        current = pool.calendar.start(today(connection, pool) or date.today())
        period = pool.calendar.start(current - ONE_DAY)
    label, end = pool.calendar.label(period), pool.calendar.end(period)
    rating = known = ratings_as_known(connection, pool, end, [player])[player]
    origin, rows = f"at the end of {label}", []
    steps = history(connection, pool, player) if steps is None else steps
    if period in published:
        if lines := published_list(connection, published[period].id, [player]):
            rating, origin = lines[0].rating, f"on the published list for {label}"
            rows = _changes_to_the_past(connection, pool, player, published[period], known - rating)
        elif steps and _changes_to_the_past(connection, pool, player, published[period], None):
            # Their earlier games reached the ledger after the list, so those need showing too.
            first, end = steps[0], date.min
            rating = (first.own.before if isinstance(first, PlayedGame) else first.before) or 0
            origin = f"as their opening rating (not on the published list for {label})"
        else:
            origin += " (not on the list published then)"
    later = [step for step in steps if _rated_on(step) > end]
    if len(later) == len(steps) and not rows and period not in published:
        origin = "as their opening rating"
    rows += map(_step_row, later, history_rows(connection, pool, later))

    start = rating
    for row in rows:
        rating += row["delta"]
        row |= {"delta": row["delta"] / POINT, "rating_after": exact(rating or None)}
    name = player_names(connection, [player])[player]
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
