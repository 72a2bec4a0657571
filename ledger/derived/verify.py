"""Checking that the derived rows are what a fresh replay of the facts gives."""

from collections.abc import Iterator
from datetime import date

from sqlalchemy import Connection, select

from ledger.core.phrases import mention, mentioned, with_names
from ledger.derived.differences import Difference
from ledger.derived.replay import games_since, replay
from ledger.derived.rerate import rating_differences, span_differences
from ledger.derived.stale import Progress
from ledger.store.database import broken_references
from ledger.store.lookup import player_names
from ledger.store.models import Game, GameChange
from ledger.store.pools import PoolView, all_pools, load_facts

_MOST_FAULTS = 1000


def find_faults(connection: Connection, progress: Progress) -> list[str]:
    """Every stored row that is wrong, missing or not wanted, in words; up to a thousand."""
    faults: list[str] = []
    try:
        for fault in _faults(connection, progress):
            faults.append(fault)
            if len(faults) == _MOST_FAULTS:
                break
    except (LookupError, TypeError, ValueError) as error:
        faults.append(f"a stored value cannot be read: {error}")
    names = player_names(connection, mentioned(" ".join(faults)))
    return [with_names(fault, names) for fault in faults]


def _faults(connection: Connection, progress: Progress) -> Iterator[str]:
    if connection.dialect.name == "sqlite":
        for (verdict,) in connection.exec_driver_sql("PRAGMA integrity_check(10)").all():
            if verdict != "ok":
                yield f"the file is damaged: {verdict}"
    yield from broken_references(connection)
    yield from _described(span_differences(connection, None), None)
    undated = select(GameChange.game_id).join(Game).where(Game.played_on.is_(None))
    for game in connection.scalars(undated).all():
        yield f"game {game}: it has no date, yet has rating changes"
    for pool in all_pools(connection):
        facts = load_facts(connection, pool)
        games = games_since(connection, pool, date.min, progress)
        for difference in replay(connection, pool, facts, games):
            yield from _described(difference, pool)
        yield from _described(rating_differences(connection, pool, facts, None), pool)


def _described(difference: Difference, pool: PoolView | None) -> Iterator[str]:
    table = difference.table
    names, width = table.columns.keys(), len(table.primary_key.columns)
    stored = {row[:width]: row for row in difference.wrong}
    right = {row[:width]: row for row in difference.missing}
    for key in sorted(stored | right):
        parts = []
        for name, value in zip(names, key, strict=False):
            if name == "player_id":
                parts.append(mention(value))
            elif name == "period" and pool:
                parts.append(pool.calendar.label(value))
            elif name != "pool_id":
                parts.append(f"{name.removesuffix('_id')} {value}")
        subject = f"{table.name.replace('_', ' ')}, {', '.join(parts)}"
        if key not in stored or key not in right:
            yield f"{subject}: {'missing' if key in right else 'should not be there'}"
            continue
        values = zip(names, stored[key], right[key], strict=True)
        wrong = [f"{name} is {was}, not {due}" for name, was, due in values if was != due]
        yield f"{subject}: {'; '.join(wrong)}"
