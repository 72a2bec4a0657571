"""A short cut for the usual action: adding games that follow all the others in their period."""

from sqlalchemy import Connection, func, select, update

from ledger.derived.stale import Stale
from ledger.rating import model
from ledger.rating.processor import Facts, active_in, rate
from ledger.store.bulk import write_rows
from ledger.store.models import Game, GameChange, Period, Snapshot
from ledger.store.pools import PoolView, load_games
from ledger.store.states import snapshots_before


def rate_latest_games(connection: Connection, pool: PoolView, facts: Facts, stale: Stale) -> bool:
    """Rate the added games from where their players stand, and add them to the period's rows.

    Returns False, having done nothing, if the period has to be replayed instead.
    """
    period = pool.calendar.start(stale.since)
    this_period = Period.pool_id == pool.id, Period.period == period
    if not connection.scalar(select(Period.games).where(*this_period)):
        return False
    if not _only_follow(connection, pool, facts, stale):
        return False
    games = load_games(connection, Game.pool_id == pool.id, Game.played_on >= stale.since)
    players = active_in(games) - {None}  # a bye has no opponent
    latest = snapshots_before(connection, pool, pool.calendar.following(period), players)
    states = {p: snapshot.resumed(facts.born.get(p)) for p, (_, snapshot) in latest.items()}
    so_far = {p: snapshot for p, (taken, snapshot) in latest.items() if taken == period}
    for rated in rate(facts, [games], states, period):
        rows = []
        for new in map(model.Snapshot._make, rated.snapshots):
            if old := so_far.get(new.player):
                change, count = old.change + new.change, old.period_games + new.period_games
                new = new._replace(change=change, period_games=count)
            rows.append((pool.id, period, *new))
        write_rows(connection, GameChange.__table__, rated.changes)
        write_rows(connection, Snapshot.__table__, rows, overwrite=True)
        joined = sum(player not in so_far for player, *_ in rated.snapshots)
        totals = {"games": Period.games + len(rated.changes), "players": Period.players + joined}
        connection.execute(update(Period).where(*this_period).values(totals))
    return True


def _only_follow(connection: Connection, pool: PoolView, facts: Facts, stale: Stale) -> bool:
    """Whether the one change is new games in one period, on later days than any other fact."""
    if not stale.added_games or len(stale.games) > 1 or stale.others or stale.everybody:
        return False
    period = pool.calendar.start(stale.since)
    days = [day for day in stale.added_games["played_on"] if day]
    from_then = select(func.count()).where(Game.pool_id == pool.id, Game.played_on >= stale.since)
    return (
        pool.timeline.updates_by_game
        and min(days, default=None) == stale.since
        and max(days) <= pool.calendar.end(period)
        and all(each.day < period for each in facts.adjustments)
        and connection.scalar(from_then) == len(days)
    )
