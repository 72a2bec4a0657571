"""Replaying a pool's stored games from the start of a period."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, Table, func, select

from ledger.derived.differences import Difference, Row, difference
from ledger.derived.stale import Progress
from ledger.rating import model
from ledger.rating.periods import ONE_DAY
from ledger.rating.processor import Facts, active_in, rate
from ledger.store.bulk import BATCH_ROWS, Columns, read_rows
from ledger.store.models import Game, GameChange, Period, Shift, Snapshot
from ledger.store.pools import PoolView, batches_from, game_batches
from ledger.store.states import rated_within, snapshots_before


class Games(NamedTuple):
    """Those that a replay from `since` needs."""

    since: date
    batches: Iterator[list[model.Game]]
    total: int


def games_since(
    connection: Connection,
    pool: PoolView,
    since: date,
    progress: Progress,
    added: Columns | None = None,
) -> Games:
    """If the games just `added` are all that there are, they are not read back."""
    reach = pool.timeline.reach
    chosen = Game.pool_id == pool.id, Game.played_on >= max(since, date.min + reach) - reach
    total = connection.scalar(select(func.count()).where(*chosen)) or 0

    def batches() -> Iterator[list[model.Game]]:
        done = 0
        are_all = added and total == len(added["id"]) - added["played_on"].count(None)
        for batch in (
            batches_from(added) if added and are_all else game_batches(connection, *chosen)
        ):
            yield batch
            done += len(batch)
            progress("Rating games", done, total)

    return Games(since, batches(), total)


def replay(
    connection: Connection, pool: PoolView, facts: Facts, games: Games, nothing_stored: bool = False
) -> Iterator[Difference]:
    """Rate every game, and compare with what is stored a few periods at a time."""
    players: dict[int, model.PlayerState] = {}
    batches = games.batches
    if games.since > date.min and not nothing_stored:
        batches = _resuming(connection, pool, facts, games, players)
    window = _Window(None if nothing_stored else connection, pool, games.since)
    for period in rate(facts, batches, players, games.since):
        if len(window.changes) >= BATCH_ROWS:
            yield from window.differences(period.start - ONE_DAY)
            window = _Window(window.connection, pool, period.start)
        window.add(period)
    yield from window.differences(date.max)


def _resuming(
    connection: Connection,
    pool: PoolView,
    facts: Facts,
    games: Games,
    resumed: dict[int, model.PlayerState],
) -> Iterator[list[model.Game]]:
    """Ahead of each batch of games, its players' earlier state goes into `resumed`."""
    asked: set[int | None] = {None}

    def resume(players: set[int]) -> None:
        if unseen := players - asked:
            asked.update(unseen)
            earlier = snapshots_before(connection, pool, games.since, unseen)
            for player, (_, snapshot) in earlier.items():
                resumed[player] = snapshot.resumed(facts.born.get(player))

    resume({each.player for each in facts.adjustments if each.day >= games.since})
    for batch in games.batches:
        resume(active_in(batch, []))
        yield batch


class _Window:
    """The rows due for the periods from `first` on. With no connection, nothing is stored yet."""

    def __init__(self, connection: Connection | None, pool: PoolView, first: date) -> None:
        self.connection, self.pool, self.first = connection, pool, first
        self.changes: list[Row] = []
        self.snapshots: list[Row] = []
        self.shifts: list[Row] = []
        self.periods: list[Row] = []

    def add(self, period: model.RatedPeriod) -> None:
        self.changes += period.changes
        key = self.pool.id, period.start
        self.snapshots += map(key.__add__, period.snapshots)  # over a million in a first import
        self.shifts += [(*key, position, *shift) for position, shift in enumerate(period.shifts)]
        self.periods.append((*key, len(period.changes), len(period.snapshots)))

    def differences(self, last: date) -> Iterator[Difference]:
        table = GameChange.__table__
        query = select(table).join(Game).where(rated_within(self.pool, self.first, last))
        stored = read_rows(self.connection, query) if self.connection else []
        yield difference(table, stored, self.changes)
        yield self._differing(Snapshot.__table__, self.snapshots, last)
        yield self._differing(Shift.__table__, self.shifts, last)
        yield self._differing(Period.__table__, self.periods, last)

    def _differing(self, table: Table, right: list[Row], last: date) -> Difference:
        within = table.c.pool_id == self.pool.id, table.c.period.between(self.first, last)
        query = select(table).where(*within)
        return difference(
            table, read_rows(self.connection, query) if self.connection else [], right
        )
