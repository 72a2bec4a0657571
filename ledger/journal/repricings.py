"""How far each entry changes what earlier games were worth, so that a statement can say why."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from sqlalchemy import Connection, func, select

from ledger.derived.differences import Difference
from ledger.derived.rerate import Effect
from ledger.derived.stale import Stale
from ledger.rating import model
from ledger.rating.periods import ONE_DAY
from ledger.store.bulk import write_rows
from ledger.store.lists import publications
from ledger.store.members import months_before
from ledger.store.models import GameChange, Period, Repriced, Repricing, Shift
from ledger.store.pools import PoolView, today
from ledger.store.states import game_prices

_MONTHS_IN_DETAIL = 12


class RepricingRecorder:
    """Watches one pool being rated again. Only recent games are followed one by one."""

    def __init__(self, connection: Connection, pool: PoolView, stale: Stale) -> None:
        self.connection, self.pool, self.stale = connection, pool, stale
        # The periods are not yet rewritten, so this is the latest before the action.
        latest = connection.scalar(select(func.max(Period.period)).where(Period.pool_id == pool.id))
        self.is_first, self.latest_period = latest is None, latest or date.min
        recent = min(today(connection, pool) or date.max, latest or date.max)
        published = max(publications(connection, pool), default=date.max)
        self.since = min(pool.calendar.start(months_before(recent, _MONTHS_IN_DETAIL)), published)
        self.old_prices = Counter(stale.old_prices)
        self.games = {game for _, _, game in stale.old_prices}
        self.shifts: Counter[tuple[int, date]] = Counter()
        self.old_shifts: set[tuple[int, date]] = set()

    def before_rewriting(self, found: Difference) -> None:
        if self.is_first or found.until < self.since:
            return
        if found.table is GameChange.__table__:
            wrong = [game for game, *_ in found.wrong]
            self.old_prices.update(game_prices(self.connection, wrong, self.since))
            self.games.update(wrong, (row[0] for row in found.missing))
        elif found.table is Shift.__table__:
            for sign, rows in ((-1, found.wrong), (1, found.missing)):
                for shift in (model.Shift._make(row[3:]) for row in rows):
                    self.shifts[shift.player, shift.day] += sign * shift.delta
                    self.old_shifts.update([(shift.player, shift.day)] if sign < 0 else [])

    def record(self, entry: int, effect: Effect, *, is_correction: bool) -> None:
        is_late = self.stale.since < self.latest_period
        if self.is_first or not (self.old_prices or is_correction or is_late or effect.reopened):
            return
        own = self.stale.own_until(date.max)
        rows = [
            (
                self.pool.id,
                player,
                entry,
                n,
                day,
                kind,
                game,
                delta,
                self.stale.everybody or player in own,
            )
            for n, (player, day, kind, game, delta) in enumerate(self._steps(effect, is_correction))
            if delta
        ]
        rows.sort()  # by key, which the database writes several times faster
        write_rows(self.connection, Repricing.__table__, rows)

    def _steps(
        self, effect: Effect, is_correction: bool
    ) -> Iterator[tuple[int, date, Repriced, int | None, int]]:
        """Each player's add up to their move, less what new games in the latest period did."""
        differences = game_prices(self.connection, self.games, self.since)
        differences.subtract(self.old_prices)
        had_price = {game for _, _, game in self.old_prices}
        is_new = {game for run in self.stale.new_games for game in run}
        unexplained = Counter(
            {p: after - before for p, (before, after) in effect.moves.items() if before and after}
        )
        for (player, day, game), delta in differences.items():
            unexplained[player] -= delta
            if game in had_price or (is_correction and game not in is_new):
                yield player, day, Repriced.GAME, game, delta
            elif day < self.latest_period:
                yield player, day, Repriced.ADDED, None, delta
        for (player, day), delta in self.shifts.items():
            unexplained[player] -= delta
            if (player, day) in self.old_shifts:
                yield player, day, Repriced.SHIFT, None, delta
            elif day < self.latest_period:
                yield player, day, Repriced.ADDED, None, delta
        # What is left is a new opening rating, unless the change reaches back past the detail.
        before_detail = self.since - ONE_DAY if self.stale.since < self.since else date.min
        for player, delta in unexplained.items():
            if None not in effect.moves.get(player, ()):
                yield player, before_detail, Repriced.ADDED, None, delta
