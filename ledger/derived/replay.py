"""Replaying a pool's stored games, for everybody or for those whom a change reaches."""

from collections.abc import Collection, Iterator, Set
from datetime import date
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, func, select

from ledger.derived.differences import Difference, Row, difference
from ledger.journal.change import Progress, Stale
from ledger.rating import model
from ledger.rating.knock_on import Patch, rate_reached
from ledger.rating.periods import ONE_DAY
from ledger.rating.processor import Facts, PeriodFacts, active_in, periods, rate
from ledger.store.bulk import BATCH_ROWS, Columns, among, read_rows
from ledger.store.models import Game, GameChange, Period, Shift, Snapshot
from ledger.store.pools import PoolView, batches_from, game_batches
from ledger.store.states import rated_within, snapshots_before

# With fewer games to a period, following a change costs more in queries than it saves in rating.
BUSY_PERIOD = 1000

_LastSnapshots = dict[int, model.Snapshot | None]  # by player; None for a newcomer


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


def replay_everybody(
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


def is_worth_following(connection: Connection, pool: PoolView, games: Games, stale: Stale) -> bool:
    if stale.everybody or not pool.timeline.updates_by_game:
        return False
    later = Period.pool_id == pool.id, Period.period >= games.since
    stored = connection.scalars(select(Period.games).where(*later)).all()
    is_mostly_recorded = 2 * sum(stored) > games.total
    return is_mostly_recorded and sum(stored) >= len(stored) * BUSY_PERIOD


def replay_reached(
    connection: Connection, pool: PoolView, facts: Facts, games: Games, stale: Stale
) -> Iterator[Difference]:
    """Rate the games of those whose facts changed, and of others for as long as they differ."""
    # Those whose stored rows cannot be relied on, each with their latest right snapshot.
    followed = _last_snapshots(connection, pool, games.since, stale.players)
    reordered = stale.event_days_with_rounds()
    totals = _Window(connection, pool, games.since)
    first = games.since  # of the days still to be compared, which may span emptied periods
    for period in periods(facts, games.batches, games.since):
        patch = _patch(connection, pool, facts, period, followed, reordered)
        yield Difference(GameChange.__table__, patch.replaced, patch.rated.changes)

        reached, last = patch.rated.snapshots, pool.calendar.end(period.start)
        window = _Window(connection, pool, first)
        window.add_snapshots(patch.rated)
        snapshots = window.snapshots_differing(last, stale.players.union(r[0] for r in reached))
        yield snapshots
        unsettled = stale.players.union(row[2] for row in snapshots.missing)
        for row in reached:
            if row[0] in unsettled:
                followed[row[0]] = tuple.__new__(model.Snapshot, row)
            else:
                followed.pop(row[0], None)
        totals.add_totals(patch.rated, len(period.games), patch.players)
        first = last + ONE_DAY
    yield _Window(connection, pool, first).snapshots_differing(date.max, stale.players)
    yield from totals.totals_differing(date.max)


def _patch(
    connection: Connection,
    pool: PoolView,
    facts: Facts,
    period: PeriodFacts,
    followed: _LastSnapshots,
    reordered: Set[tuple[date, int | None]],
) -> Patch:
    opening = dict(followed)

    def opening_states(players: set[int]) -> dict[int, model.PlayerState]:
        opening.update(_last_snapshots(connection, pool, period.start, players - opening.keys()))
        born = facts.born
        return {p: last.resumed(born.get(p)) for p in players if (last := opening[p])}

    def recorded_changes(ids: list[int]) -> list[Row]:
        query = select(GameChange.__table__).where(among(GameChange.game_id, ids))
        return read_rows(connection, query)

    shuffled = [g for g in period.games if (g.day, g.event) in reordered] if reordered else []
    disturbed = followed.keys() | active_in(shuffled, [])
    return rate_reached(facts, period, disturbed, opening_states, recorded_changes)


def _last_snapshots(
    connection: Connection, pool: PoolView, period: date, players: Collection[int]
) -> _LastSnapshots:
    earlier = snapshots_before(connection, pool, period, players) if players else {}
    return dict.fromkeys(players) | {player: last for player, (_, last) in earlier.items()}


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
        self.add_snapshots(period)
        self.add_totals(period, len(period.changes), len(period.snapshots))

    def add_snapshots(self, period: model.RatedPeriod) -> None:
        self.snapshots += map((self.pool.id, period.start).__add__, period.snapshots)

    def add_totals(self, period: model.RatedPeriod, games: int, players: int) -> None:
        key = self.pool.id, period.start
        self.shifts += [(*key, position, *shift) for position, shift in enumerate(period.shifts)]
        self.periods.append((*key, games, players))

    def differences(self, last: date) -> Iterator[Difference]:
        table = GameChange.__table__
        query = select(table).join(Game).where(rated_within(self.pool, self.first, last))
        stored = read_rows(self.connection, query) if self.connection else []
        yield difference(table, stored, self.changes)
        yield self._differing(Snapshot.__table__, self.snapshots, last)
        yield from self.totals_differing(last)

    def snapshots_differing(self, last: date, players: Collection[int]) -> Difference:
        chosen = among(Snapshot.player_id + 0, players)  # "+ 0" keeps SQLite to the period's rows
        return self._differing(Snapshot.__table__, self.snapshots, last, chosen)

    def totals_differing(self, last: date) -> Iterator[Difference]:
        yield self._differing(Shift.__table__, self.shifts, last)
        yield self._differing(Period.__table__, self.periods, last)

    def _differing(
        self, table: Table, right: list[Row], last: date, *conditions: ColumnElement[bool]
    ) -> Difference:
        within = table.c.pool_id == self.pool.id, table.c.period.between(self.first, last)
        query = select(table).where(*within, *conditions)
        return difference(
            table, read_rows(self.connection, query) if self.connection else [], right
        )
