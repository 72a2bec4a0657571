"""How far each entry moves the ratings on lists that are already published."""

from ledger.core.messages import Message
from ledger.derived.rerate import Effect
from ledger.journal.change import Change
from ledger.store.bulk import write_rows
from ledger.store.lists import (
    Published,
    list_difference,
    list_drift,
    publications,
    published_list,
    ratings_as_known,
)
from ledger.store.members import Eligibility
from ledger.store.models import ListMove
from ledger.store.pools import PoolView
from ledger.store.states import positions_on


def record_list_moves(change: Change, pool: PoolView, effect: Effect) -> list[Message]:
    """Keep what this entry did to each published rating, and say which lists it touched."""
    stale = change.stale[pool.id]
    remarks = []
    for published in publications(change.connection, pool).values():
        # Before the games that were touched, only an opening rating can have moved anybody.
        is_earlier = published.last_day < stale.since and not stale.everybody
        players = effect.opened_differently if is_earlier else effect.players
        if players and published.entry_id != change.entry_id:
            remarks += _record_moves(change, pool, published, players)
    return remarks


def _record_moves(
    change: Change, pool: PoolView, published: Published, players: set[int]
) -> list[Message]:
    connection, stale = change.connection, change.stale[pool.id]
    listed = {line.player_id: line.rating for line in published_list(connection, published.id)}
    drift, who = (
        list_drift(connection, pool, published),
        Eligibility.for_period(connection, published.last_day),
    )
    # Somebody whom the list lacks counts as 0 on it, and matters once they have a game by then.
    unlisted = players - listed.keys()
    known = dict.fromkeys(unlisted, 0)
    candidates = unlisted - who.unlisted
    for player, at in positions_on(connection, pool, published.last_day, candidates).items():
        if at.state.last_played and who.admits(player, at.state.games, at.state.last_played):
            known[player] = at.state.rating or 0
    known |= ratings_as_known(connection, pool, published.last_day, players - unlisted)
    moved = {p: d for p in sorted(known) if (d := known[p] - listed.get(p, 0) - drift[p])}
    if not moved:
        return []
    own = moved if stale.everybody else stale.own_until(published.last_day)
    key = pool.id, published.period
    rows = [(*key, p, change.entry_id, delta, p in own) for p, delta in moved.items()]
    write_rows(connection, ListMove.__table__, rows)

    drift.update(moved)
    differing = {player for player, delta in drift.items() if delta}
    name = pool.calendar.label(published.period) + ("" if pool.id == 1 else f" ({pool.name})")
    if not differing:
        return [Message("journal.list_right", list=name)]
    difference = list_difference(len(differing & listed.keys()), len(differing - listed.keys()))
    return [Message("journal.list_differs", list=name, difference=difference)]
