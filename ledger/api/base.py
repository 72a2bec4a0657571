"""What the reports and the actions of a `Ledger` share."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from datetime import date
from enum import StrEnum
from typing import Self, TypeVar, overload

from sqlalchemy import Connection

from ledger.core.errors import LedgerError
from ledger.core.questions import NEW, SAME, Answers
from ledger.store.database import Database
from ledger.store.lookup import find_event, find_player
from ledger.store.pools import PoolView, find_pool

Day = date | str
Reference = str | int  # a name or "#ID", or the ID itself
FilePath = str | os.PathLike[str]
Choice = TypeVar("Choice", bound=StrEnum)


class LedgerBase:
    def __init__(
        self,
        db: FilePath | None = None,
        *,
        pool: str | None = None,
        notify: Callable[[str], None] | None = None,
        progress: Callable[[str, int, int], None] | None = None,
    ) -> None:
        """`db` is a file or a PostgreSQL address; by default $LEDGER_DB, else ledger.db.

        `notify` hears of waits and upgrades; `progress` gets a task, the amount done and the total.
        """
        self.database = Database(db or os.environ.get("LEDGER_DB") or "ledger.db", notify)
        self.pool = pool
        self._progress = progress or (lambda task, done, total: None)

    def in_pool(self, pool: str | None) -> Self:
        """The same ledger, with another pool's ratings."""
        other = copy(self)
        other.pool = pool
        return other

    @contextmanager
    def _reading(self) -> Iterator[tuple[Connection, PoolView]]:
        with self.database.reading() as connection:
            yield connection, find_pool(connection, self.pool)

    def _event(self, connection: Connection, event: Reference) -> int:
        """Unless a pool was named, an event is looked for in all of them."""
        pool = find_pool(connection, self.pool) if self.pool else None
        return find_event(connection, reference(event), pool)


def reference(given: Reference) -> str:
    return f"#{given}" if isinstance(given, int) else given


def player_of(connection: Connection, player: Reference) -> int:
    return find_player(connection, reference(player), partial=True)


@overload
def as_day(given: Day) -> date: ...
@overload
def as_day(given: None) -> None: ...
def as_day(given: Day | None) -> date | None:
    if given is None:
        return None
    from ledger.formats.values.dates import parse_date

    return parse_date(given if isinstance(given, str) else given.isoformat()[:10])


def answers_from(answers: Sequence[str], same_games: bool, allow_repeats: bool) -> Answers:
    if same_games and allow_repeats:
        raise LedgerError("Give only one of same_games and allow_repeats.")
    given = [answers] if isinstance(answers, str) else list(answers)
    return Answers(given + ([SAME] if same_games else [NEW] if allow_repeats else []))


def as_choice(kind: type[Choice], given: str) -> Choice:
    if given not in set(kind):
        raise LedgerError(f'"{given}" is not one of: {", ".join(kind)}.')
    return kind(given)
