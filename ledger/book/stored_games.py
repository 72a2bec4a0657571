"""The stored games that a file might hold, in the form in which files write them."""

from collections.abc import Iterable
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from ledger.book.directory import Directory
from ledger.memo import Memo
from ledger.outcome import Outcome
from ledger.store.bulk import among, column_batches, read_columns
from ledger.store.models import Game, Version


class Form(NamedTuple):
    """A game as written. Names are the directory's tokens."""

    day: date | None
    white: str | None
    black: str | None
    outcome: Outcome
    round: str | None
    time: int | None


def forms(*columns: Iterable[object]) -> list[Form]:
    return list(map(partial(tuple.__new__, Form), zip(*columns, strict=True)))


class StoredGames:
    """Everything about a game is kept by its ID. `load` can be called again to add more."""

    def __init__(self, connection: Connection, directory: Directory) -> None:
        self._connection = connection
        self._tokens: Memo[int | None, str | None] = Memo(
            lambda spelling: (
                directory.token(directory.spellings[spelling].key) if spelling else None
            )
        )
        self.form: dict[int, Form] = {}
        self.source: dict[int, int] = {}
        self.event: dict[int, int] = {}
        self.void: set[int] = set()
        self.uncoloured: set[int] = set()
        self.versions: dict[int, list[Form]] = {}  # oldest first; only games that have any

    def load(self, *conditions: ColumnElement[bool]) -> list[int]:
        """Returns the IDs of the games that meet the conditions, in rising order."""
        loaded: list[int] = []
        query = select(Game.id, Game.source_id, Game.event_id, Game.void, Game.coloured)
        query = query.add_columns(*_written(Game)).where(*conditions)
        for ids, source, event, void, coloured, *written in column_batches(self._connection, query):
            loaded += ids
            self.form.update(zip(ids, self._forms(*written), strict=True))
            self.source.update(zip(ids, source, strict=True))
            if any(event):
                self.event.update(pair for pair in zip(ids, event, strict=True) if pair[1])
            if any(void):
                self.void.update(game for game, is_void in zip(ids, void, strict=True) if is_void)
            if not all(coloured):
                self.uncoloured.update(
                    g for g, known in zip(ids, coloured, strict=True) if not known
                )
        if loaded:
            self._load_versions(min(loaded), max(loaded))
        return sorted(loaded)

    def load_dated(self, pool: ColumnElement[bool], days: set[date]) -> list[int]:
        """Games that are, or once were, on these days."""
        if not days:
            return []

        def dated(model: type[Game | Version]) -> ColumnElement[bool]:
            if len(days) <= 500:
                return model.played_on.in_(sorted(days))
            return model.played_on.between(min(days), max(days))

        loaded = self.load(pool, dated(Game))
        once = read_columns(self._connection, select(Version.game_id).where(dated(Version)))[0]
        if moved := set(once).difference(loaded):
            loaded = sorted(loaded + self.load(pool, among(Game.id, moved)))
        return loaded

    def all_forms(self, game: int) -> list[Form]:
        return [*self.versions.get(game, ()), self.form[game]]

    def _load_versions(self, first: int, last: int) -> None:
        query = select(Version.game_id, *_written(Version)).order_by(Version.id)
        games, *written = read_columns(
            self._connection, query.where(Version.game_id.between(first, last))
        )
        found: dict[int, list[Form]] = {}
        for game, form in zip(games, self._forms(*written), strict=True):
            if game in self.form:
                found.setdefault(game, []).append(form)
        self.versions |= found

    def _forms(self, *written: Iterable[Any]) -> list[Form]:
        day, white, black, *rest = written
        token = self._tokens.__getitem__
        return forms(day, map(token, white), map(token, black), *rest)


WRITTEN = "played_on", "white_spelling_id", "black_spelling_id", "outcome", "round", "time"


def _written(model: type[Game | Version]) -> list[ColumnElement[Any]]:
    return [model.__table__.c[name] for name in WRITTEN]
