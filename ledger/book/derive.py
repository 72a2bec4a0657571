"""Bringing the derived rows into line with the facts, rewriting only those that differ."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import chain, compress, groupby, repeat
from operator import itemgetter, ne
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, delete, func, select

from ledger.book.change import Progress, Stale
from ledger.outcome import BYES
from ledger.rating import model
from ledger.rating.periods import ONE_DAY
from ledger.rating.processor import Facts, rate
from ledger.store.bulk import (
    BATCH_ROWS,
    Columns,
    among,
    indexes_deferred,
    read_rows,
    write_rows,
)
from ledger.store.models import Event, EventSpan, Game, GameChange, Period, Rating, Shift, Snapshot
from ledger.store.pools import PoolView, batches_from, game_batches, load_facts
from ledger.store.states import current_snapshots, rated_within, snapshots_before

Row = tuple[Any, ...]

_white, _black = model.game_field("white"), model.game_field("black")


class Difference(NamedTuple):
    """Rows that a table holds but should not, and rows that it lacks."""

    table: Table
    wrong: Sequence[Row]
    missing: Sequence[Row]


class Games(NamedTuple):
    """Those that a replay from `since` needs."""

    since: date
    batches: Iterator[list[model.Game]]
    total: int


@dataclass
class Effect:
    """What re-rating did to a pool."""

    players: set[int] = field(default_factory=set)  # anybody with a rewritten snapshot
    moves: dict[int, tuple[int | None, int | None]] = field(default_factory=dict)
    opened_differently: set[int] = field(default_factory=set)
    reopened: list[int] = field(default_factory=list)  # those of them who already had games


def rerate(connection: Connection, pool: PoolView, stale: Stale, progress: Progress) -> Effect:
    facts = load_facts(connection, pool)
    effect = Effect(set(stale.players))
    is_first = connection.scalar(select(Period.period).limit(1)) is None
    if stale.since != date.max:
        since = pool.calendar.start(stale.since)
        games = games_since(connection, pool, since, stale.added_games)
        with indexes_deferred(connection, *[Snapshot.player_id] * is_first):
            for difference in period_differences(
                connection, pool, facts, games, progress, is_first
            ):
                mend(connection, difference, may_clash=not is_first)
                if difference.table is Snapshot.__table__ and not is_first:
                    effect.players.update(
                        row[2] for row in chain(difference.wrong, difference.missing)
                    )
    players = None if stale.everybody or is_first else effect.players
    difference = rating_differences(connection, pool, facts, players)
    mend(connection, difference)
    _note_moves(effect, difference)
    return effect


def games_since(
    connection: Connection, pool: PoolView, since: date, added: Columns | None = None
) -> Games:
    """If the games just `added` are all that there are, they are not read back."""
    reach = pool.timeline.reach
    chosen = Game.pool_id == pool.id, Game.played_on >= max(since, date.min + reach) - reach
    total = connection.scalar(select(func.count()).where(*chosen)) or 0
    if added and total == len(added["id"]) - added["played_on"].count(None):
        return Games(since, batches_from(added), total)
    return Games(since, game_batches(connection, *chosen), total)


def period_differences(
    connection: Connection,
    pool: PoolView,
    facts: Facts,
    games: Games,
    progress: Progress,
    nothing_stored: bool = False,
) -> Iterator[Difference]:
    """Replay the games, and compare with what is stored a few periods at a time."""
    since = games.since
    players: dict[int, model.PlayerState] = {}
    resumes = since > date.min and not nothing_stored
    batches = _resuming(connection, pool, facts, games, players if resumes else None, progress)
    window: list[model.RatedPeriod] = []
    first, size = since, 0
    for period in rate(facts, batches, players, since):
        if size >= BATCH_ROWS:
            last = period.start - ONE_DAY
            yield from _compare(connection, pool, window, first, last, nothing_stored)
            window, first, size = [], period.start, 0
        window.append(period)
        size += len(period.changes)
    yield from _compare(connection, pool, window, first, date.max, nothing_stored)


def _resuming(
    connection: Connection,
    pool: PoolView,
    facts: Facts,
    games: Games,
    resumed: dict[int, model.PlayerState] | None,
    progress: Progress,
) -> Iterator[list[model.Game]]:
    """Ahead of each batch of games, its players' earlier state goes into `resumed`."""
    asked: set[int | None] = {None}

    def resume(players: set[int]) -> None:
        if resumed is not None and (unseen := players - asked):
            asked.update(unseen)
            earlier = snapshots_before(connection, pool, games.since, unseen)
            for player, (_, snapshot) in earlier.items():
                resumed[player] = snapshot.resumed(facts.born.get(player))

    resume({each.player for each in facts.adjustments if each.day >= games.since})
    done = 0
    for batch in games.batches:
        if resumed is not None:
            resume({*map(_white, batch), *map(_black, batch)})
        yield batch
        done += len(batch)
        progress("Rating games", done, games.total)


def _compare(
    connection: Connection,
    pool: PoolView,
    window: list[model.RatedPeriod],
    first: date,
    last: date,
    nothing_stored: bool,
) -> Iterator[Difference]:
    changes: list[Row] = []
    snapshots: list[Row] = []
    shifts: list[Row] = []
    periods: list[Row] = []
    for period in window:
        key = pool.id, period.start
        changes += period.changes
        snapshots += map(key.__add__, period.snapshots)
        shifts += [(*key, position, *shift) for position, shift in enumerate(period.shifts)]
        periods.append((*key, len(period.changes), len(period.snapshots)))
    for derived, right in (
        (GameChange, changes),
        (Snapshot, snapshots),
        (Shift, shifts),
        (Period, periods),
    ):
        table = derived.__table__
        if derived is GameChange:
            query = select(table).join(Game).where(rated_within(pool, first, last))
        else:
            within = table.c.pool_id == pool.id, table.c.period.between(first, last)
            query = select(table).where(*within)
        yield _difference(table, [] if nothing_stored else read_rows(connection, query), right)


def rating_differences(
    connection: Connection, pool: PoolView, facts: Facts, players: Collection[int] | None
) -> Difference:
    """How the current ratings differ from the snapshots and the opening ratings."""
    latest = snapshots_before(connection, pool, date.max, players)
    right: list[Row] = [
        (pool.id, player, period, *state[1:]) for player, (period, state) in latest.items()
    ]
    waiting = facts.given.keys() - latest.keys()
    for player in waiting if players is None else waiting.intersection(players):
        state = facts.newcomer(player, date.max)
        opening = model.Snapshot(
            player, state.rating, 0, state.games, 0, state.peak, 0, 0, 0, None, state.opening, None
        )
        right.append((pool.id, player, None, *opening[1:]))
    chosen = [] if players is None else [among(Rating.player_id, players)]
    stored = current_snapshots(connection, pool, *chosen)
    rows = [(pool.id, player, period, *state[1:]) for player, (period, state) in stored.items()]
    return _difference(Rating.__table__, rows, right)


def span_differences(connection: Connection, events: Collection[int] | None) -> Difference:
    def chosen(column: Any) -> ColumnElement[bool]:
        return column.is_not(None) if events is None else among(column, events)

    games_proper = func.count().filter(Game.black_id.is_not(None) | Game.outcome.not_in(BYES))
    played = (
        select(Game.event_id, func.min(Game.played_on), func.max(Game.played_on), games_proper)
        .where(chosen(Game.event_id), ~Game.void)
        .group_by(Game.event_id)
    )
    games = {row[0]: row[1:] for row in read_rows(connection, played)}
    stated = select(Event.id, Event.stated_start, Event.stated_end).where(chosen(Event.id))
    right = []
    for event, start, end in read_rows(connection, stated):
        first, last, count = games.get(event, (None, None, 0))
        days = [day for day in (start, end, first, last) if day]
        right.append((event, min(days, default=None), max(days, default=None), count))
    stored = read_rows(connection, select(EventSpan.__table__).where(chosen(EventSpan.event_id)))
    return _difference(EventSpan.__table__, stored, right)


def _difference(table: Table, stored: list[Row], right: list[Row]) -> Difference:
    if not stored:
        return Difference(table, [], right)
    key = itemgetter(*range(len(table.primary_key)))
    unmatched = dict(zip(map(key, stored), stored, strict=True))
    counterparts = list(map(unmatched.pop, map(key, right), repeat(None)))
    differs = list(map(ne, right, counterparts))
    wrong = [*filter(None, compress(counterparts, differs)), *unmatched.values()]
    return Difference(table, wrong, list(compress(right, differs)))


def mend(connection: Connection, difference: Difference, *, may_clash: bool = False) -> None:
    """`may_clash`: a missing row's key may be held by a row outside the compared range."""
    table, wrong, missing = difference
    *leading, last = table.primary_key.columns
    doomed = [*wrong, *missing] if may_clash and not leading else wrong
    for prefix, rows in groupby(doomed, itemgetter(slice(len(leading)))):
        shared = [column == value for column, value in zip(leading, prefix, strict=True)]
        keys = set(map(itemgetter(len(leading)), rows))
        chosen = last.in_(keys) if table is Period.__table__ else among(last, keys)
        connection.execute(delete(table).where(*shared, chosen))
    write_rows(connection, table, missing)


def _note_moves(effect: Effect, difference: Difference) -> None:
    def by_player(rows: Sequence[Row]) -> dict[int, model.Snapshot]:
        return {row[1]: model.Snapshot._make((row[1], *row[3:])) for row in rows}

    def opening(state: model.Snapshot) -> tuple[int | None, int]:
        return state.opening, state.games - state.wins - state.draws - state.losses

    old, new = by_player(difference.wrong), by_player(difference.missing)
    for player in old.keys() | new.keys():
        effect.players.add(player)
        before, after = old.get(player), new.get(player)
        move = before.rating if before else None, after.rating if after else None
        if move[0] != move[1]:
            effect.moves[player] = move
        if before is None or after is None:
            effect.opened_differently.add(player)
        elif opening(before) != opening(after):
            effect.opened_differently.add(player)
            if before.last_played:
                effect.reopened.append(player)
