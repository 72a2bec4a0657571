"""The stored games that a file might hold, just as files write them."""

from collections.abc import Iterable
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from ledger.book.directory import Directory
from ledger.memo import Memo
from ledger.outcome import Outcome
from ledger.store.bulk import among, column_batches, read_columns
from ledger.store.models import Game, GameVersion


class Version(NamedTuple):
    """A game as written. Names are the directory's tokens."""

    day: date | None
    white: str | None
    black: str | None
    outcome: Outcome
    round: str | None
    time: int | None


def as_versions(*columns: Iterable[object]) -> list[Version]:
    return list(map(partial(tuple.__new__, Version), zip(*columns, strict=True)))


class StoredGames:
    """Everything about a game is kept by its ID. `load` can be called again to add more."""

    def __init__(self, connection: Connection, directory: Directory) -> None:
        self._connection = connection
        self._tokens: Memo[int | None, str | None] = Memo(
            lambda spelling: (
                directory.token(directory.spellings[spelling].key) if spelling else None
            )
        )
        self.current: dict[int, Version] = {}
        self.source: dict[int, int] = {}
        self.event: dict[int, int] = {}
        self.void: set[int] = set()
        self.uncoloured: set[int] = set()
        self.other_versions: dict[int, list[Version]] = {}  # oldest first; only games that have any

    def load(self, *conditions: ColumnElement[bool]) -> list[int]:
        """Returns the IDs of the games that meet the conditions, in rising order."""
        loaded: list[int] = []
        query = select(Game.id, Game.source_id, Game.event_id, Game.void, Game.coloured)
        query = query.add_columns(*_written(Game)).where(*conditions)
        for ids, source, event, void, coloured, *written in column_batches(self._connection, query):
            loaded += ids
            self.current.update(zip(ids, self._as_versions(*written), strict=True))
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

        def dated(model: type[Game | GameVersion]) -> ColumnElement[bool]:
            if len(days) <= 500:
                return model.played_on.in_(sorted(days))
            return model.played_on.between(min(days), max(days))

        loaded = self.load(pool, dated(Game))
        query = select(GameVersion.game_id).where(dated(GameVersion))
        once = read_columns(self._connection, query)[0]
        if moved := set(once).difference(loaded):
            loaded = sorted(loaded + self.load(pool, among(Game.id, moved)))
        return loaded

    def all_versions(self, game: int) -> list[Version]:
        return [*self.other_versions.get(game, ()), self.current[game]]

    def _load_versions(self, first: int, last: int) -> None:
        query = select(GameVersion.game_id, *_written(GameVersion)).order_by(GameVersion.id)
        games, *written = read_columns(
            self._connection, query.where(GameVersion.game_id.between(first, last))
        )
        found: dict[int, list[Version]] = {}
        for game, version in zip(games, self._as_versions(*written), strict=True):
            if game in self.current:
                found.setdefault(game, []).append(version)
        self.other_versions |= found

    def _as_versions(self, *written: Iterable[Any]) -> list[Version]:
        day, white, black, *rest = written
        token = self._tokens.__getitem__
        return as_versions(day, map(token, white), map(token, black), *rest)


WRITTEN = "played_on", "white_spelling_id", "black_spelling_id", "outcome", "round", "time"


def _written(model: type[Game | GameVersion]) -> list[ColumnElement[Any]]:
    return [model.__table__.c[name] for name in WRITTEN]
