"""Rating a pool's games again from the start of a period, to see which stored rows differ."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from sqlalchemy import Connection, Select, func, select

from ledger.core.messages import Message
from ledger.derived.differences import Difference, Row, difference
from ledger.derived.stale import Progress
from ledger.rating import model
from ledger.rating.periods import ONE_DAY
from ledger.rating.processor import Facts, active_in, rate
from ledger.store.bulk import BATCH_ROWS, Columns, read_rows
from ledger.store.models import Game, GameChange, Period, Shift, Snapshot
from ledger.store.pools import PoolView, batches_from, game_batches
from ledger.store.states import rated_within, snapshots_before

Batches = Iterator[list[model.Game]]


def replay(
    connection: Connection,
    pool: PoolView,
    facts: Facts,
    since: date,
    progress: Progress,
    *,
    added: Columns | None = None,
    nothing_stored: bool = False,
) -> Iterator[Difference]:
    """Yields how the stored rows from `since` on differ, a few periods at a time.

    If the games just `added` are all that there are to rate, they are not read back.
    """
    players: dict[int, model.PlayerState] = {}
    batches = _games_since(connection, pool, since, progress, added)
    if since > date.min and not nothing_stored:
        batches = _resuming(connection, pool, facts, since, batches, players)
    window = _Window(None if nothing_stored else connection, pool, since)
    for period in rate(facts, batches, players, since):
        if len(window.changes) >= BATCH_ROWS:
            yield from window.differences(period.start - ONE_DAY)
            window = _Window(window.connection, pool, period.start)
        window.add(period)
    yield from window.differences(date.max)


def _games_since(
    connection: Connection, pool: PoolView, since: date, progress: Progress, added: Columns | None
) -> Batches:
    reach = pool.timeline.reach
    chosen = Game.pool_id == pool.id, Game.played_on >= max(since, date.min + reach) - reach
    total = connection.scalar(select(func.count()).where(*chosen)) or 0
    if added and total == len(added["id"]) - added["played_on"].count(None):
        batches = batches_from(added)
    else:
        batches = game_batches(connection, *chosen)
    done = 0
    for batch in batches:
        yield batch
        done += len(batch)
        progress(Message("verify.rating_games"), done, total)


def _resuming(
    connection: Connection,
    pool: PoolView,
    facts: Facts,
    since: date,
    batches: Batches,
    resumed: dict[int, model.PlayerState],
) -> Batches:
    """Passes on each batch, once its players' state before `since` is in `resumed`."""
    asked: set[int | None] = {None}

    def resume(players: set[int]) -> None:
        if unseen := players - asked:
            asked.update(unseen)
            for player, (_, snapshot) in snapshots_before(connection, pool, since, unseen).items():
                resumed[player] = snapshot.resumed(facts.born.get(player))

    resume({each.player for each in facts.adjustments if each.day >= since})
    for batch in batches:
        resume(active_in(batch))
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
        changes = select(GameChange.__table__).join(Game)
        query = changes.where(rated_within(self.pool, self.first, last))
        yield difference(GameChange.__table__, self._stored(query), self.changes)._replace(
            until=last
        )
        for table, right in (
            (Snapshot.__table__, self.snapshots),
            (Shift.__table__, self.shifts),
            (Period.__table__, self.periods),
        ):
            within = table.c.pool_id == self.pool.id, table.c.period.between(self.first, last)
            yield difference(table, self._stored(select(table).where(*within)), right)._replace(
                until=last
            )

    def _stored(self, query: Select[*tuple[Any, ...]]) -> list[Row]:
        return read_rows(self.connection, query) if self.connection else []
