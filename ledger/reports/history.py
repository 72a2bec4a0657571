"""A player's games with every change of rating, and the reason for each K."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cache

from sqlalchemy import Connection, select

from ledger.core.messages import Message
from ledger.core.outcome import DRAW, LOSS, WIN
from ledger.core.wording import TERMINAL
from ledger.output.table import Column, Kind, Row, Table
from ledger.rating.model import Shift
from ledger.rating.rules import Rules
from ledger.rating.sides import side_scores
from ledger.rating.units import CERTAIN, POINT, exact
from ledger.rating.wording import k_reason
from ledger.reports import columns
from ledger.reports.columns import k_value
from ledger.reports.unrated import Unrated
from ledger.store.bulk import among, read_rows
from ledger.store.models import Event
from ledger.store.pools import PoolView
from ledger.store.shown_names import player_names
from ledger.store.states import Lineup, PlayedGame, history
from ledger.store.states import Step as Step
from ledger.tournament.notation import plain_number


def _opponent(row: Row) -> str:
    if row["partners"]:
        return Message("reports.with_partners", opponents=row["opponent"], partners=row["partners"])
    return row["opponent"] or columns.no_opponent(row["kind"])


def _result(row: Row) -> str:
    if row["standing"] is None:
        return ""
    if row["place"]:
        return Message("reports.place", place=row["place"])
    result = _result_text(row["standing"])
    return Message("core.sentences", parts=[result, row["points"]]) if row["points"] else result


@cache
def _result_text(score: float) -> Message:
    return Message({0: "reports.lost", 0.5: "reports.drew", 1: "reports.won"}[score])


@cache
def history_columns() -> tuple[Column, ...]:
    return (
        Column("game_id", "Game", Kind.WHOLE, spare=2),
        Column("date", "Date", Kind.DATE),
        Column("kind"),
        Column("event", "Event", spare=6),
        columns.EVENT_ID,
        Column("round", "Rd", spare=5),
        Column("opponent", "Opponent", text=_opponent),
        Column("opponent_id", None, Kind.WHOLE),
        Column("opponent_rating", "Rated", Kind.EXACT, spare=1),
        Column("colour", "Colour", spare=2),
        Column("score", "Result", Kind.NUMBER, text=_result),
        Column("games_before", None, Kind.WHOLE),
        Column("rating_before", "Before", Kind.EXACT, spare=4),
        Column("rating_used", None, Kind.EXACT),
        Column("expected", "Expected", Kind.RATIO, spare=3),
        Column("k", "K", Kind.NUMBER),
        Column("k_reason", Message("reports.why_that_k"), private=True),
        Column("delta", "Change", Kind.SIGNED),
        Column("rating_after", "After", Kind.EXACT),
        Column("partners", None, Kind.LIST),
        Column("opponents", None, Kind.LIST),
        Column("points"),  # the score as played, their own side's first
        Column("place", None, Kind.WHOLE),
        Column("standing", None, Kind.NUMBER),  # 1, 0.5 or 0, even where `score` is a share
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
        and (against is None or (isinstance(step, PlayedGame) and against in step.opponents))
    ]
    names = player_names(connection, {player, against or player})
    title = Message("core.joined", parts=[names[player]])
    if against:
        title = Message("reports.against", player=title, opponent=names[against])
    notes: list[str] = [] if steps else [Message("reports.no_rated_games")]
    return Table(
        title, history_columns(), history_rows(connection, pool, steps), totals(steps), notes
    )


def history_rows(
    connection: Connection, pool: PoolView, steps: Sequence[Step | Unrated]
) -> list[Row]:
    games = [step for step in steps if isinstance(step, PlayedGame)]
    names = player_names(connection, _met(games))
    events = event_names(connection, (game.event_id for game in games))
    return [history_row(pool, step, names, events) for step in steps]


@cache
def _no_rating_yet() -> Message:
    return Message("reports.no_rating_yet")


def history_row(
    pool: PoolView, step: Step | Unrated, names: dict[int, str], events: dict[int | None, str]
) -> Row:
    if isinstance(step, Unrated):
        known = {
            "game_id": step.game_id,
            "date": step.day,
            "kind": step.kind,
            "opponent": step.reason,
        }
        return dict.fromkeys(column.key for column in history_columns()) | known | {"delta": 0}
    if isinstance(step, Shift):
        return dict.fromkeys(column.key for column in history_columns()) | {
            "date": step.day,
            "kind": str(step.kind),
            "games_before": step.games,
            "rating_before": exact(step.before),
            "delta": exact(delta_of(step)),
            "rating_after": exact(step.after),
        }
    own, rules = step.own, pool.timeline.on(step.rated_on)
    reason = _no_rating_yet() if own.k is None else k_reason(rules, own.k_step or 0, own.k)
    row = {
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
        "partners": [names[player] for player in step.partners],
        "opponents": [names[player] for player in step.opponents],
        "points": None,
        "place": None,
        "standing": (0, 0.5, 1)[step.score],
    }
    if not step.lineup:
        return row
    return row | {"opponent": opposing_sides(names, step)} | _lineup_cells(rules, step.lineup)


def _lineup_cells(rules: Rules, lineup: Lineup) -> Row:
    extras, side = lineup.extras, lineup.side
    score = round(side_scores(rules, lineup.outcome, extras)[side], 6)
    cells: Row = {"score": int(score) if score.is_integer() else score}
    if extras.places:
        return cells | {
            "place": extras.places[side],
            "points": extras.score and f"{extras.score.points[side]:g}",
        }
    played = extras.score and str(extras.score.swapped() if side else extras.score)
    return cells | {"points": played}


def opposing_sides(names: Mapping[int, str], game: PlayedGame) -> str:
    """Sides are parted by commas, as in "Xia, Una + Vik"."""
    if not ((lineup := game.lineup) and lineup.extras.places):
        return columns.side_name(names, game.opponents)
    sides, players = lineup.extras.sides(0, 0), iter(lineup.opponents)
    return ", ".join(
        " + ".join(TERMINAL(names[next(players)]) for _ in side)
        for at, side in enumerate(sides)
        if at != lineup.side
    )


def _met(games: Iterable[PlayedGame]) -> set[int]:
    return {player for game in games for player in (*game.opponents, *game.partners)}


def names_in(connection: Connection, histories: Mapping[int, Sequence[Step]]) -> dict[int, str]:
    """The names of these players and of everybody they have met."""
    steps = (step for own in histories.values() for step in own)
    met = _met(step for step in steps if isinstance(step, PlayedGame))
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
    score, results = plain_number(sum(scores) / 2), result_counts(scores)
    return [Message("reports.totals", count=len(scores), score=score, change=change, **results)]


def result_counts(scores: Sequence[int]) -> Row:
    return {"wins": scores.count(WIN), "draws": scores.count(DRAW), "losses": scores.count(LOSS)}
