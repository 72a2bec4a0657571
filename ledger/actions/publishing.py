"""Publishing a list, and keeping track of how later entries depart from it."""

from collections import Counter
from datetime import date

from sqlalchemy import func, select

from ledger.core.errors import LedgerError
from ledger.core.phrases import counted, list_difference, mention, some_of
from ledger.derived.rerate import Effect
from ledger.journal.change import Change
from ledger.rating.units import POINT
from ledger.store.bulk import read_rows, write_rows
from ledger.store.lists import (
    Listed,
    Published,
    guests,
    period_list,
    publications,
    published_list,
    ratings_as_known,
)
from ledger.store.models import ListMove, Publication, PublishedRating
from ledger.store.pools import PoolView, today
from ledger.store.states import positions_on


def publish(change: Change, pool: PoolView, label: str) -> None:
    connection = change.connection
    period = pool.calendar.parse(label)
    label, last_day = pool.calendar.label(period), pool.calendar.end(period)
    if period > max(date.today(), today(connection, pool) or date.min):
        raise LedgerError(f"{label} has not begun, so there is no list to publish yet.")
    lines, _ = period_list(connection, pool, period)
    if not lines:
        raise LedgerError(f"Nobody had a rating at the end of {label}, so there is no list.")
    earlier = publications(connection, pool).get(period)
    if earlier:
        old = published_list(connection, earlier.id)
        if old == lines:
            change.summary = f"The list for {label} stands as published; nothing has changed."
            return
        change.details.append(f"Changed since revision {earlier.revision}: {_changes(old, lines)}.")
    if not any(line.period_games for line in lines):
        change.notes.append(f"No game of a listed player was rated in {label}.")
    revision = earlier.revision + 1 if earlier else 1
    publication = change.insert(
        Publication,
        pool_id=pool.id,
        period=period,
        last_day=last_day,
        revision=revision,
        entry_id=change.entry_id,
    )
    columns = dict(zip(Listed._fields, zip(*lines, strict=True), strict=True))
    change.insert_columns(
        PublishedRating, columns | {"publication_id": (publication,) * len(lines)}
    )
    players = counted(len(lines), "player")
    change.summary = f"Published the list for {label}, revision {revision}: {players}."
    change.counts.update(revision=revision, players=len(lines))


def _changes(old: list[Listed], new: list[Listed]) -> str:
    before, after = ({line.player_id: line for line in lines} for lines in (old, new))
    phrases = []
    for player in after | before:
        was, now = before.get(player), after.get(player)
        if was is None or now is None:
            phrases.append(f"{mention(player)} {'added' if now else 'removed'}")
        elif was.rating != now.rating:
            phrases.append(
                f"{mention(player)} {was.rating / POINT:.2f} to {now.rating / POINT:.2f}"
            )
        elif was.games != now.games:
            phrases.append(f"{mention(player)} {was.games} to {now.games} games")
    return some_of(phrases, 100, "; ") or "no rating, only other columns"


def record_list_moves(change: Change, pool: PoolView, effect: Effect) -> list[str]:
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
) -> list[str]:
    connection, stale = change.connection, change.stale[pool.id]
    listed = {line.player_id: line.rating for line in published_list(connection, published.id)}
    recorded = (
        select(ListMove.player_id, func.sum(ListMove.delta))
        .where(ListMove.pool_id == pool.id, ListMove.period == published.period)
        .where(ListMove.entry_id > published.entry_id)
        .group_by(ListMove.player_id)
    )
    drift = Counter(dict(read_rows(connection, recorded)))
    # Somebody whom the list lacks counts as 0 on it, and matters once they have a game by then.
    unlisted = players - listed.keys()
    known = dict.fromkeys(unlisted, 0)
    candidates = unlisted - guests(connection)
    for player, at in positions_on(connection, pool, published.last_day, candidates).items():
        known[player] = (at.state.rating or 0) if at.state.last_played else 0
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
    verdict = list_difference(len(differing & listed.keys()), len(differing - listed.keys()))
    return [f"The published list {name} {f'now {verdict}' if verdict else 'is right again'}."]
