"""Pools and their rules, and what a game would do."""

from collections.abc import Iterator, Sequence
from datetime import date

from sqlalchemy import Connection, func, select

from ledger.core.errors import LedgerError
from ledger.core.extras import Extras
from ledger.core.messages import Message
from ledger.core.outcome import Outcome
from ledger.output.table import Column, Kind, Table
from ledger.rating import model
from ledger.rating.calculator import forecast_after, game_between
from ledger.rating.periods import ONE_DAY
from ledger.rating.settings import as_toml
from ledger.rating.wording import describe, rules_name
from ledger.reports import columns
from ledger.reports.calc import forecast_cells
from ledger.reports.tonight import period_so_far
from ledger.store.bulk import read_rows
from ledger.store.models import Period, Rating
from ledger.store.pools import PoolView, all_pools, pool_habits, today
from ledger.store.shown_names import player_names

_POOLS = (
    Column("pool", "Pool"),
    Column("pool_id", None, Kind.WHOLE),
    Column("rules", "Rules"),
    Column("periods", "Periods"),
    columns.GAMES,
    Column("players", "Players", Kind.WHOLE),
)
_RULES = (
    Column("from", None, Kind.DATE),
    Column("rules"),
    Column("topic", "Topic"),
    Column("rule", "Rule"),
)
_PREDICTION = (
    Column("result", "If"),
    columns.PLAYER,
    columns.PLAYER_ID,
    Column("expected", "Expected", Kind.RATIO),
    Column("k", "K", Kind.NUMBER),
    Column("delta", "Change", Kind.SIGNED),
    Column("exact", "Exact", Kind.EXACT),
    Column("rating", "Rating", Kind.WHOLE),
)


def pool_list(connection: Connection) -> Table:
    games = select(Period.pool_id, func.sum(Period.games)).group_by(Period.pool_id)
    players = select(Rating.pool_id, func.count()).group_by(Rating.pool_id)
    games_in, players_in = dict(read_rows(connection, games)), dict(read_rows(connection, players))
    rows = [
        {
            "pool": pool.name,
            "pool_id": pool.id,
            "rules": rules_name(pool.current_rules),
            "periods": str(pool.calendar),
            "games": games_in.get(pool.id, 0),
            "players": players_in.get(pool.id, 0),
        }
        for pool in all_pools(connection)
    ]
    return Table(Message("reports.pools"), _POOLS, rows)


def rules_show(pool: PoolView) -> Table:
    """A section for each rule set that has applied, in words and as TOML."""
    sections = []
    for start, rules in zip(pool.timeline.starts, pool.timeline.rules, strict=True):
        shared = {"from": None if start == date.min else start, "rules": rules_name(rules)}
        rows = [shared | {"topic": topic, "rule": rule} for topic, rule in describe(rules)]
        code = "reports.later_rules" if shared["from"] else "reports.first_rules"
        title = Message(code, day=start, rules=shared["rules"])
        sections.append(Table(title, _RULES, rows, [as_toml(rules)]))
    return Table(
        Message("reports.rules", pool=pool.name, calendar=pool.calendar.in_words),
        [column._replace(heading=None) for column in _RULES],
        [row for section in sections for row in section],
        sections=sections,
    )


def predict(
    connection: Connection, pool: PoolView, sides: Sequence[Sequence[int]], day: date | None = None
) -> Table:
    """The period is replayed with one game more, so that this is just what entering it would do."""
    named = [player for side in sides for player in side]
    if len(set(named)) < len(named):
        raise LedgerError("reports.same_player")
    day = day or (today(connection, pool) or date.today()) + ONE_DAY
    since, rules = pool.calendar.start(day), pool.timeline.on(day)
    so_far, names = period_so_far(connection, pool, day, named), player_names(connection, named)
    coloured, rows = pool_habits(connection, pool.id).has_colours and len(named) == 2, []
    for result, game, shown in _possible_games(sides, day, coloured):
        effects = forecast_after(so_far.facts, so_far.games, so_far.states(), game)
        for player in shown:
            if effects[player].side.before is None and effects[player].side.used is None:
                raise LedgerError("reports.cannot_predict", player=names[player], day=day)
            cells = forecast_cells(rules, effects[player])
            cells |= {"result": result, "player": names[player], "player_id": player}
            rows.append({column.key: cells[column.key] for column in _PREDICTION})
    first, *others = (columns.side_name(names, side) for side in sides)
    footer: list[str] = [Message("reports.expected", player=first, expected=rows[0]["expected"])]
    if rules.score == "share":
        footer.append(Message("reports.predicted_by_share"))
    if rules.update == "period":
        footer.append(Message("reports.predicted_for", day=day, period=pool.calendar.label(since)))
    return Table(Message("reports.pairing", white=first, black=others), _PREDICTION, rows, footer)


def _possible_games(
    sides: Sequence[Sequence[int]], day: date, coloured: bool
) -> Iterator[tuple[str, model.Game, Sequence[int]]]:
    """Each result, a game that has it, and whom to show. Of several sides, each in each place."""
    if len(sides) == 2:
        for outcome in (Outcome.WHITE_WINS, Outcome.DRAWN, Outcome.BLACK_WINS):
            yield (
                str(outcome),
                game_between(sides, outcome, day, coloured=coloured),
                [*sides[0], *sides[1]],
            )
        return
    places = Extras(places=tuple(range(1, len(sides) + 1)))
    for side in sides:
        rest = [other for other in sides if other is not side]
        for at in range(len(sides)):
            game = game_between([*rest[:at], side, *rest[at:]], Outcome.WHITE_WINS, day, places)
            yield Message("reports.place", place=at + 1), game, side
