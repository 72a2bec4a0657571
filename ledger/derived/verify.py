"""Checking that the derived rows are what a fresh replay of the facts gives."""

from collections.abc import Iterator
from datetime import date

from sqlalchemy import Connection, select

from ledger.core.messages import Mention, Message
from ledger.derived.differences import Difference, difference
from ledger.derived.replay import replay
from ledger.derived.rerate import rating_differences, span_differences
from ledger.derived.stale import Progress
from ledger.store.bulk import read_rows
from ledger.store.database import broken_references
from ledger.store.models import Game, GameChange, Seat
from ledger.store.pools import PoolView, all_pools, load_facts
from ledger.store.seats import seat_rows
from ledger.store.shown_names import player_names

_MOST_FAULTS = 1000


def find_faults(connection: Connection, progress: Progress) -> list[Message]:
    """Every stored row that is wrong, missing or not wanted; up to a thousand."""
    faults: list[Message] = []
    try:
        for fault in _faults(connection, progress):
            faults.append(fault)
            if len(faults) == _MOST_FAULTS:
                break
    except (LookupError, TypeError, ValueError) as error:
        faults.append(Message("verify.unreadable", cause=str(error)))
    names = player_names(connection) if faults else {}
    return [fault.naming(names) for fault in faults]


def file_faults(connection: Connection) -> list[Message]:
    """What SQLite itself finds wrong."""
    if connection.dialect.name != "sqlite":
        return []
    verdicts = connection.exec_driver_sql("PRAGMA integrity_check(10)").scalars()
    damage = [Message("verify.damaged_file", cause=each) for each in verdicts if each != "ok"]
    return damage + broken_references(connection)


def _faults(connection: Connection, progress: Progress) -> Iterator[Message]:
    yield from _described(span_differences(connection, None), None)
    extras = read_rows(connection, select(Game.id, Game.extras).where(Game.extras.is_not(None)))
    seats = read_rows(connection, select(Seat.__table__))
    yield from _described(difference(Seat.__table__, seats, list(seat_rows(extras))), None)
    undated = select(GameChange.game_id).join(Game).where(Game.played_on.is_(None))
    for game in connection.scalars(undated).all():
        yield Message("verify.undated_game", game=game)
    for pool in all_pools(connection):
        facts = load_facts(connection, pool)
        for found in replay(connection, pool, facts, date.min, progress):
            yield from _described(found, pool)
        yield from _described(rating_differences(connection, pool, facts, None), pool)


def _described(found: Difference, pool: PoolView | None) -> Iterator[Message]:
    table = found.table
    names, width = table.columns.keys(), len(table.primary_key.columns)
    stored = {row[:width]: row for row in found.wrong}
    right = {row[:width]: row for row in found.missing}
    for key in sorted(stored | right):
        parts: list[object] = []
        for name, value in zip(names, key, strict=False):
            if name == "player_id":
                parts.append(Mention(value))
            elif name == "period" and pool:
                parts.append(pool.calendar.label(value))
            elif name != "pool_id":
                parts.append(Message(f"verify.key_{name}", value=value))
        row = {"table": table.name.replace("_", " "), "key": parts}
        if key not in stored or key not in right:
            yield Message("verify.missing_row" if key in right else "verify.unwanted_row", **row)
            continue
        wrong = [
            Message("verify.wrong_value", column=name, stored=str(was), right=str(due))
            for name, was, due in zip(names, stored[key], right[key], strict=True)
            if was != due
        ]
        yield Message("verify.wrong_row", values=wrong, **row)
