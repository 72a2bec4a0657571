"""What the reports and the actions of a `Ledger` share."""

import getpass
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from datetime import date
from typing import Self

from sqlalchemy import Connection

from ledger.core.errors import LedgerError
from ledger.core.language import LANGUAGES, speaking
from ledger.core.wording import said
from ledger.requests import fields
from ledger.requests.fields import FilePath, Reference, reference
from ledger.store.database import Database
from ledger.store.lookup import find_event, find_player, is_one_name
from ledger.store.pools import PoolView, find_pool

Day = date | str


class LedgerBase:
    def __init__(
        self,
        db: FilePath | None = None,
        *,
        pool: str | None = None,
        actor: str | None = None,
        language: str | None = None,
        notify: Callable[[str], None] | None = None,
        progress: Callable[[str, int, int], None] | None = None,
    ) -> None:
        """`db` is a file or a PostgreSQL address; by default $LEDGER_DB, else ledger.db.

        `actor` is who the journal says acted; by default $LEDGER_ACTOR, else the user's account.
        `language` is that of tables and refusals as text, of `words`, and of a new ledger.
        `notify` hears of waits and upgrades; `progress` gets a task, the amount done and the total.
        """
        if language is not None and language not in LANGUAGES:
            raise LedgerError("core.not_a_choice", text=language, choices=list(LANGUAGES))
        self.language = language
        self.database = Database(db or os.environ.get("LEDGER_DB") or "ledger.db", notify)
        self.pool, self.actor = pool, actor or os.environ.get("LEDGER_ACTOR") or _user()
        self._progress = progress or (lambda task, done, total: None)

    @property
    def spoken(self) -> str | None:
        """For readers: the language given, else the club's once the ledger has been read."""
        return self.language or self.database.language

    def words(self, message: str) -> str:
        """A receipt's line, or any other message, in this `Ledger`'s language."""
        with speaking(self.language):
            return said(message)

    @contextmanager
    def _speaking(self) -> Iterator[None]:
        with speaking(self.language):
            try:
                yield
            except LedgerError as error:
                error.in_words = said(error.message) if self.language else None
                raise

    def in_pool(self, pool: str | None) -> Self:
        """The same ledger, with another pool's ratings."""
        other = copy(self)
        other.pool = pool
        return other

    def acting_as(self, actor: str | None) -> Self:
        """The same ledger, with the journal naming somebody else."""
        other = copy(self)
        other.actor = actor
        return other

    @contextmanager
    def _reading(self) -> Iterator[tuple[Connection, PoolView]]:
        with self._speaking(), self.database.reading() as connection:
            yield connection, find_pool(connection, self.pool)

    def _event(self, connection: Connection, event: Reference) -> int:
        """Unless a pool was named, an event is looked for in all of them."""
        pool = find_pool(connection, self.pool) if self.pool else None
        return find_event(connection, reference(event), pool)


def player_of(connection: Connection, player: Reference) -> int:
    return find_player(connection, reference(player), partial=True)


def side_of(connection: Connection, side: Reference) -> list[int]:
    from ledger.formats.values.sides import parse_side

    text = reference(side)
    names = [text] if is_one_name(connection, text, "+") else parse_side(text)
    return [player_of(connection, name) for name in names]


def as_day(given: Day | None) -> date | None:
    return None if given is None else fields.as_day(given)


def _user() -> str | None:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # an account with no name, as in many containers
        return None
