"""A player's games with every change of rating, and the reason for each K."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from sqlalchemy import Connection, select

from ledger.core.outcome import DRAW, LOSS, WIN
from ledger.core.phrases import counted
from ledger.output.table import Column, Kind, Row, Table, plain_number
from ledger.rating.model import Shift
from ledger.rating.units import CERTAIN, POINT, exact
from ledger.rating.wording import k_reason
from ledger.reports import columns
from ledger.reports.columns import k_value
from ledger.store.bulk import among, read_rows
from ledger.store.lookup import player_names
from ledger.store.models import Event
from ledger.store.pools import PoolView
from ledger.store.states import PlayedGame, history

Step = PlayedGame | Shift


def _opponent(row: Row) -> str:
    return row["opponent"] or f"({row['kind']})"


def _result(row: Row) -> str:
    colour = {"white": " W", "black": " B", None: ""}[row["colour"]]
    return (
        ""
        if row["score"] is None
        else f"{('lost', 'drew', 'won')[int(row['score'] * 2)]:4}{colour}"
    )


COLUMNS = (
    Column("game_id", "Game", Kind.WHOLE, spare=2),
    Column("date", "Date", Kind.DATE),
    Column("kind"),
    Column("event", "Event", spare=6),
    columns.EVENT_ID,
    Column("round", "Rd", spare=5),
    Column("opponent", "Opponent", text=_opponent),
    Column("opponent_id", None, Kind.WHOLE),
    Column("opponent_rating", "Rated", Kind.EXACT, spare=1),
    Column("colour"),
    Column("score", "Result", Kind.NUMBER, text=_result),
    Column("games_before", None, Kind.WHOLE),
    Column("rating_before", "Before", Kind.EXACT, spare=4),
    Column("rating_used", None, Kind.EXACT),
    Column("expected", "Expected", Kind.RATIO, spare=3),
    Column("k", "K", Kind.NUMBER),
    Column("k_reason", "Why that K", private=True),
    Column("delta", "Change", Kind.SIGNED),
    Column("rating_after", "After", Kind.EXACT),
)


def player_history(
    connection: Connection,
    pool: PoolView,
    player: int,
    *,
    first: date | None,
    last: date | None,
    against: int | None,
) -> Table:
    steps = [
        step
        for step in history(connection, pool, player)
        if (first or date.min) <= step.day <= (last or date.max)
        and (against is None or (isinstance(step, PlayedGame) and step.opponent == against))
    ]
    names = player_names(connection, {player, against or player})
    title = names[player] + (f" against {names[against]}" if against else "")
    notes = [] if steps else ["There are no rated games to show."]
    return Table(title, COLUMNS, history_rows(connection, pool, steps), totals(steps), notes)


def history_rows(connection: Connection, pool: PoolView, steps: Sequence[Step]) -> list[Row]:
    games = [step for step in steps if isinstance(step, PlayedGame)]
    names = player_names(connection, {game.opponent for game in games})
    events = event_names(connection, (game.event_id for game in games))
    return [history_row(pool, step, names, events) for step in steps]


def history_row(
    pool: PoolView, step: Step, names: dict[int, str], events: dict[int | None, str]
) -> Row:
    if isinstance(step, Shift):
        return dict.fromkeys(column.key for column in COLUMNS) | {
            "date": step.day,
            "kind": str(step.kind),
            "games_before": step.games,
            "rating_before": exact(step.before),
            "delta": exact(delta_of(step)),
            "rating_after": exact(step.after),
        }
    own = step.own
    reason = "no rating yet"
    if own.k is not None:
        reason = k_reason(pool.timeline.on(step.rated_on), own.k_step or 0, own.k)
    return {
        "game_id": step.game_id,
        "date": step.day,
        "kind": "game",
        "event": events.get(step.event_id),
        "event_id": step.event_id,
        "round": step.round,
        "opponent": names[step.opponent],
        "opponent_id": step.opponent,
        "opponent_rating": exact(step.opponent_rating),
        "colour": step.colour,
        "score": (0, 0.5, 1)[step.score],
        "games_before": own.games,
        "rating_before": exact(own.before),
        "rating_used": exact(own.before if own.used is None else own.used),
        "expected": None if own.expected is None else own.expected / CERTAIN,
        "k": k_value(own.k),
        "k_reason": reason,
        "delta": exact(own.delta),
        "rating_after": exact(step.after),
    }


def names_in(connection: Connection, histories: Mapping[int, Sequence[Step]]) -> dict[int, str]:
    """The names of these players and of everybody they have met."""
    steps = (step for own in histories.values() for step in own)
    met = {step.opponent for step in steps if isinstance(step, PlayedGame)}
    return player_names(connection, met.union(histories))


def event_names(connection: Connection, events: Iterable[int | None]) -> dict[int | None, str]:
    wanted = set(filter(None, events))
    query = select(Event.id, Event.name).where(among(Event.id, wanted))
    return dict(read_rows(connection, query)) if wanted else {}


def delta_of(step: Step) -> int | None:
    if isinstance(step, PlayedGame):
        return step.own.delta
    return None if step.before is None or step.after is None else step.after - step.before


def totals(steps: Sequence[Step]) -> list[str]:
    scores = [step.score for step in steps if isinstance(step, PlayedGame)]
    if not scores:
        return []
    change = sum(delta_of(step) or 0 for step in steps) / POINT
    return [
        f"{counted(len(scores), 'game')}: {scores.count(WIN)} won, {scores.count(DRAW)} drawn, "
        f"{scores.count(LOSS)} lost; score {plain_number(sum(scores) / 2)}; change {change:+.2f}."
    ]
