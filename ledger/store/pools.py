"""A pool with its rules, and the facts that its ratings follow from."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain, compress, islice, repeat
from operator import le
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from ledger.core.errors import LedgerError
from ledger.core.extras import read_extras
from ledger.core.names import name_key
from ledger.core.outcome import RATED
from ledger.rating import model
from ledger.rating.order import order_days
from ledger.rating.periods import Calendar
from ledger.rating.processor import Facts, Timeline
from ledger.rating.rules import Rules
from ledger.rating.settings import rules_from
from ledger.store.bulk import BATCH_ROWS, Columns, batches, column_batches, read_rows
from ledger.store.models import Adjustment, EventSpan, Game, Opening, Player, Pool, RuleChange
from ledger.store.seats import involving

# In the order of the processor's `Game`.
_GAME_COLUMNS = (
    Game.id,
    Game.played_on,
    Game.white_id,
    Game.black_id,
    Game.outcome,
    Game.time,
    Game.event_id,
    Game.round,
    Game.coloured,
    Game.import_id,
    Game.void,
    Game.by_round,
    Game.extras,
)


@dataclass(frozen=True)
class PoolView:
    id: int
    name: str
    calendar: Calendar
    timeline: Timeline

    @property
    def current_rules(self) -> Rules:
        """Not those that are set for a day to come."""
        return self.timeline.on(date.today())


def all_pools(connection: Connection) -> list[PoolView]:
    changes = sorted(
        connection.execute(select(RuleChange.pool_id, RuleChange.starts, RuleChange.settings)),
        key=lambda change: change.starts or date.min,
    )
    pools = []
    for pool in connection.execute(select(Pool.id, Pool.name, Pool.calendar).order_by(Pool.id)):
        own = [change for change in changes if change.pool_id == pool.id]
        starts = [change.starts or date.min for change in own]
        rules = [rules_from(json.loads(change.settings)) for change in own]
        pools.append(PoolView(pool.id, pool.name, pool.calendar, Timeline(starts, rules)))
    return pools


def find_pool(connection: Connection, name: str | int | None) -> PoolView:
    """The pool with this name or ID; by default the first."""
    pools = all_pools(connection)
    for pool in pools:
        if name in (None, pool.id) or (
            isinstance(name, str) and name_key(name) == name_key(pool.name)
        ):
            return pool
    raise LedgerError("lookup.no_pool", name=name, pools=[pool.name for pool in pools])


def today(connection: Connection, pool: PoolView) -> date | None:
    """The date of the latest game, so that the same ledger always prints the same."""
    latest = (
        select(Game.played_on)
        .where(Game.pool_id == pool.id, Game.played_on.is_not(None), Game.outcome.in_(RATED))
        .where(~Game.void)
        .order_by(Game.played_on.desc())
        .limit(1)
    )
    return connection.scalar(latest.where(~Game.postdated)) or connection.scalar(latest)


class PoolHabits(NamedTuple):
    has_colours: bool
    has_scores: bool
    is_new: bool  # it has no games to judge by


def pool_habits(connection: Connection, pool_id: int) -> PoolHabits:
    """Judged by its latest games. A pool with none has colours.

    Scores and partners are signs of a game that has none, and outvote a few coloured games.
    """
    query = select(Game.coloured, Game.extras).where(
        Game.pool_id == pool_id, Game.outcome.in_(RATED)
    )
    latest = read_rows(connection, query.order_by(Game.played_on.desc()).limit(200))
    games = [(coloured, read_extras(extras)) for coloured, extras in latest]
    lead = sum(1 if coloured else -bool(own.score or own.others) for coloured, own in games)
    return PoolHabits(not games or lead > 0, any(own.score for _, own in games), not games)


def given_openings(
    connection: Connection, pool: PoolView, *conditions: ColumnElement[bool]
) -> dict[int, model.Opening]:
    """By player, the opening figures that the organiser gave, rather than a file of games."""
    query = select(Opening.player_id, Opening.rating, Opening.games, Opening.peak).where(
        Opening.pool_id == pool.id, Opening.import_id.is_(None), *conditions
    )
    return {player: model.Opening(*rest) for player, *rest in read_rows(connection, query)}


def birth_years(connection: Connection, *conditions: ColumnElement[bool]) -> dict[int, int]:
    year = func.coalesce(Player.born, Player.born_after)
    return dict(
        read_rows(connection, select(Player.id, year).where(year.is_not(None), *conditions))
    )


def load_facts(connection: Connection, pool: PoolView, *, with_events: bool = False) -> Facts:
    reported = (
        select(Opening.player_id, Opening.import_id, Opening.rating, Opening.games)
        .where(Opening.pool_id == pool.id, Opening.import_id.is_not(None))
        .order_by(Opening.id.desc())  # after a merge there can be two, and the first stands
    )
    adjustments = select(
        Adjustment.id,
        Adjustment.day,
        Adjustment.player_id,
        Adjustment.points,
        Adjustment.rating,
        Adjustment.games,
    ).where(Adjustment.pool_id == pool.id)
    events = {}
    if with_events or pool.timeline.reach:
        spans = select(EventSpan.event_id, EventSpan.first_day, EventSpan.last_day)
        dated = read_rows(connection, spans.where(EventSpan.first_day.is_not(None)))
        events = {event: (first, last) for event, first, last in dated}
    reports = {
        (player, source): model.Opening(rating, games)
        for player, source, rating, games in read_rows(connection, reported)
    }
    adjusted = list(map(model.Adjustment._make, read_rows(connection, adjustments)))
    # Somebody adjusted ahead of their first game enters with no source, that is, source 0.
    for player in {each.player for each in adjusted if each.rating is None} & {
        player for player, _ in reports
    }:
        if report := reports.get((player, _first_source(connection, pool, player))):
            reports[player, 0] = report
    return Facts(
        pool.timeline,
        pool.calendar,
        given_openings(connection, pool),
        reports,
        birth_years(connection),
        events,
        adjusted,
    )


def _first_source(connection: Connection, pool: PoolView, player: int) -> int | None:
    """Where a player's earliest rated game came from."""
    rated = Game.pool_id + 0 == pool.id, involving([player]), Game.outcome.in_(RATED), ~Game.void
    day = connection.scalar(select(func.min(Game.played_on)).where(*rated))
    games = order_days(load_games(connection, *rated, Game.played_on == day))
    return games[0].source if games else None


def game_batches(
    connection: Connection, *conditions: ColumnElement[bool]
) -> Iterator[list[model.Game]]:
    """Games by date and then by ID, as the processor takes them."""
    query = select(*_GAME_COLUMNS).where(*conditions).order_by(Game.played_on, Game.id)
    return batches(chain.from_iterable(map(_as_games, column_batches(connection, query))))


def batches_from(rows: Columns) -> Iterator[list[model.Game]]:
    """The same from rows in memory, in order of ID. By column, as there may be a million."""
    days = rows["played_on"]
    order: Sequence[int] = range(len(days))
    if None in days or not all(map(le, days, islice(days, 1, None))):
        order = sorted(compress(order, days), key=days.__getitem__)
    columns = [rows[column.key] for column in _GAME_COLUMNS]
    for start in range(0, len(order), BATCH_ROWS):
        part = order[start : start + BATCH_ROWS]
        if isinstance(part, range):
            yield _as_games([values[part.start : part.stop] for values in columns])
        else:
            yield _as_games([map(values.__getitem__, part) for values in columns])


def _as_games(columns: Sequence[Iterable[Any]]) -> list[model.Game]:
    # `Game._make`, without a Python call for each of a million rows.
    return list(map(tuple.__new__, repeat(model.Game), zip(*columns, strict=True)))


def load_games(connection: Connection, *conditions: ColumnElement[bool]) -> list[model.Game]:
    return [game for batch in game_batches(connection, *conditions) for game in batch]
