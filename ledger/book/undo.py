"""Reversing a journal entry, as a new entry."""

import json
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sqlalchemy import Column, Connection, select

from ledger.book.change import Change, EditKind, run_ids
from ledger.errors import LedgerError
from ledger.phrases import mentioned, some_of, with_names
from ledger.store import models
from ledger.store.bulk import Columns, among, read_columns, read_rows
from ledger.store.journal import undone_entries
from ledger.store.lookup import player_names
from ledger.store.models import FACTS, Edit, Entry, Fact, Game, Source, Spelling
from ledger.store.plain import typed_columns

_IRREVERSIBLE = {
    "init": "it created the ledger",
    "player anonymise": "the name is gone for good",
    "verify --repair": "it changed no fact",
}
# What an import makes along the way. Whichever of these later entries have used stays.
_BY_PRODUCTS: tuple[type[Fact], ...] = (
    models.Entrant,
    models.Event,
    models.OutsideId,
    models.Spelling,
    models.Player,
)
# Rows that agree in these columns may be the very same thing, and must not both be there.
_IDENTITY: dict[type[Fact], tuple[str, ...]] = {
    Game: ("pool_id", "played_on"),
    Spelling: ("key",),
    models.Entrant: ("event_id", "player_id"),
    models.Event: ("pool_id", "name"),
    models.Opening: ("pool_id", "player_id", "source_id"),
    models.OutsideId: ("scheme", "value"),
    models.Pool: ("name",),
    models.Publication: ("pool_id", "period"),
    models.RuleChange: ("pool_id",),
}
_ADDS_GAMES = ("import", "game add")


@dataclass
class _Edit:
    entry: int
    model: type[Fact]
    kind: EditKind
    runs: list[list[int]]
    stored: str | None

    @cached_property
    def ids(self) -> list[int]:
        return run_ids(self.runs)

    @cached_property
    def before(self) -> dict[str, Any]:
        return typed_columns(self.model.__table__, json.loads(self.stored or "{}"))

    def touches(self, model: type[Fact], ids: Collection[int]) -> bool:
        return model is self.model and bool(ids) and any(map(ids.__contains__, self.ids))


def undo(change: Change, entry: int | None) -> None:
    _Undo(change, entry).run()


class _Undo:
    def __init__(self, change: Change, entry: int | None) -> None:
        self.change, self.connection = change, change.connection
        query = select(Entry.id, Entry.action, Entry.undoes, Entry.summary).order_by(Entry.id)
        self.entries = {row.id: row for row in self.connection.execute(query)}
        del self.entries[change.entry_id]
        self.undone = undone_entries(self.connection)
        self.target = self.entries[self._choose(entry)]
        # A later entry and its undo cancel out, and stand in nobody's way.
        cancelled = {n for pair in self.undone.items() if pair[0] > self.target.id for n in pair}
        self.edits = _edits(self.connection, [self.target.id])
        self.since = _edits(self.connection, [n for n in self.entries if n > self.target.id])
        self.later = [edit for edit in self.since if edit.entry not in cancelled]
        self.adds_games = self._adds_games(self.target.id)

    def run(self) -> None:
        self._refuse(self._conflicts())
        for edit in reversed(self.edits):
            if edit.kind is EditKind.UPDATE:
                if not self._is_by_product(edit) or self._is_untouched(edit):
                    self.change.update_columns(edit.model, edit.ids, edit.before)
            elif edit.kind is EditKind.DELETE:
                self.change.insert_columns(edit.model, {"id": edit.ids, **edit.before})
            elif not self._is_by_product(edit):
                self._refuse(self._users(edit.model, edit.ids))
                self.change.delete(edit.model, edit.ids)
        if self.adds_games:
            self._clear_by_products()
        self.change.undoes = self.target.id
        self.change.rewrites_past = True
        self.change.summary = f"Undid entry {self.target.id}: {self.target.summary}"

    def _choose(self, entry: int | None) -> int:
        if entry is None:
            standing = [
                n for n, row in self.entries.items() if n not in self.undone and not row.undoes
            ]
            if not standing:
                raise LedgerError("There is nothing to undo.")
            entry = standing[-1]
        if entry not in self.entries:
            raise LedgerError(f"There is no entry {entry}. `ledger log` lists them.")
        if entry in self.undone:
            raise LedgerError(
                f"Entry {entry} was undone already, by entry {self.undone[entry]}. "
                "Undo that one to bring it back."
            )
        if why := _IRREVERSIBLE.get(self.entries[entry].action):
            raise LedgerError(
                f"Entry {entry} cannot be undone: {why}. To undo another, give its number."
            )
        return entry

    def _adds_games(self, entry: int) -> bool:
        """Whether it is an import, or brings one back."""
        row = self.entries[entry]
        if row.undoes and (undone := self.entries[row.undoes].undoes):
            return self._adds_games(undone)
        return row.action in _ADDS_GAMES

    def _is_by_product(self, edit: _Edit) -> bool:
        return self.adds_games and edit.model in _BY_PRODUCTS

    def _is_untouched(self, edit: _Edit) -> bool:
        present = self.change.ids(edit.model, among(edit.model.id, edit.ids))
        return present == edit.ids and not self._touching(edit.model, set(edit.ids))

    def _touching(self, model: type[Fact], ids: Collection[int]) -> set[int]:
        return {edit.entry for edit in self.later if edit.touches(model, ids)}

    def _conflicts(self) -> Iterator[int]:
        for edit in self.edits:
            if self._is_by_product(edit):
                continue
            ids = set(edit.ids)
            for other in self.later:
                if _clash(edit, other, ids):
                    yield other.entry
            yield from self._removed_since(edit)
            if edit.kind is EditKind.DELETE:
                yield from self._rivals(edit.model, edit.before)
            elif edit.model in (models.Publication, models.RuleChange):
                rows = self.change.rows(edit.model, among(edit.model.id, ids))
                yield from self._rivals(edit.model, rows)
            if edit.model is Source and edit.kind is EditKind.INSERT:
                yield from self._repeating(ids)
            if edit.model is Spelling and "player_id" in edit.before:
                # Games read with a merged spelling since would be left with the wrong player.
                yield from self._users(Spelling, edit.ids)
            if edit.model is models.Pool and "calendar" in edit.before:
                yield from (
                    other.entry for other in self.later if other.model is models.Publication
                )

    def _rivals(self, model: type[Fact], rows: Columns) -> set[int]:
        """Later entries that put in something which stands where these rows do."""
        names = _IDENTITY.get(model, ())
        places = set(zip(*(rows[name] for name in names), strict=True))
        entries = set()
        for other in self.later if places else ():
            if other.model is model and (
                other.kind is EditKind.INSERT or other.before.keys() & names
            ):
                present = self.change.rows(model, among(model.id, other.ids))
                if not places.isdisjoint(zip(*(present[name] for name in names), strict=True)):
                    entries.add(other.entry)
        return entries

    def _removed_since(self, edit: _Edit) -> Iterator[int]:
        """Entries that took away, or merged away, a row that the old values refer to."""
        for name, values in edit.before.items():
            if parent := FACTS.get(_parent(edit.model.__table__.c[name]) or ""):
                needed = set(values) - {None}
                missing = needed.difference(self.change.ids(parent, among(parent.id, needed)))
                for other in self.since:
                    if other.kind is EditKind.DELETE and other.touches(parent, missing):
                        yield other.entry
                for other in self.later:
                    is_move = other.kind is EditKind.UPDATE and other.model is parent
                    is_move = is_move and bool(other.before.keys() & {"merged_into", "player_id"})
                    if is_move and other.touches(parent, needed):
                        yield other.entry

    def _repeating(self, sources: set[int]) -> Iterator[int]:
        """Later imports that skipped rows because this one had brought them."""
        for source, repeats in read_rows(self.connection, select(Source.id, Source.repeats)):
            if source not in sources and not sources.isdisjoint(json.loads(repeats)):
                yield from self._touching(Source, {source})

    def _users(self, model: type[Fact], ids: Collection[int]) -> set[int]:
        """The later entries behind the rows that refer to these."""
        entries: set[int] = set()
        for child, column in _references(model):
            rows = set(self.change.ids(child, among(column, ids)))
            entries |= self._touching(child, rows)
        return entries

    def _clear_by_products(self) -> None:
        """Take away what undone imports made, once nothing that stands has a use for it."""
        imports = [n for n in self.undone if self._adds_games(n)]
        made: dict[type[Fact], set[int]] = {model: set() for model in _BY_PRODUCTS}
        for edit in self.edits + _edits(self.connection, imports, Edit.kind == EditKind.INSERT):
            if edit.kind is EditKind.INSERT and edit.model in made:
                made[edit.model].update(edit.ids)
        standing = [n for n in self.entries if n not in self.undone and n != self.target.id]
        by_hand = [n for n in standing if not self._adds_games(n) and not self.entries[n].undoes]
        for edit in _edits(self.connection, by_hand, Edit.kind == EditKind.UPDATE):
            made.get(edit.model, set()).difference_update(edit.ids)

        def unused(model: type[Fact], *ignored: type[Fact]) -> set[int]:
            ids = made[model]
            for child, column in _references(model):
                query = select(child.id, column).where(among(column, ids))
                if child in ignored:
                    used = {
                        parent
                        for row, parent in read_rows(self.connection, query)
                        if row not in made[child]
                    }
                else:
                    used = set(
                        read_columns(self.connection, query.with_only_columns(column).distinct())[0]
                    )
                ids = ids - used
            return ids

        def owned(model: type[Fact], column: Any, owners: set[int]) -> set[int]:
            return made[model].intersection(self.change.ids(model, among(column, owners)))

        events = unused(models.Event, models.Entrant)
        self.change.delete(models.Entrant, owned(models.Entrant, models.Entrant.event_id, events))
        self.change.delete(models.Event, events)
        made[Spelling] = unused(Spelling)
        players = unused(models.Player, Spelling, models.OutsideId)
        self.change.delete(
            models.OutsideId, owned(models.OutsideId, models.OutsideId.player_id, players)
        )
        shown = (
            select(Spelling.id)
            .join(models.Player)
            .where(
                among(Spelling.id, made[Spelling]),
                ~among(Spelling.player_id, players),
                (Spelling.text == models.Player.name) | Spelling.text.is_(None),
            )
        )
        self.change.delete(Spelling, made[Spelling] - set(self.connection.scalars(shown)))
        self.change.delete(models.Player, players)

    def _refuse(self, blockers: Iterable[int]) -> None:
        if entries := sorted(set(blockers), reverse=True):
            lines = some_of([f"  entry {n}: {self.entries[n].summary}" for n in entries], 10, "\n")
            advice = "Undo them first, in this order"
            if any(self.entries[n].action in _IRREVERSIBLE for n in entries):
                advice = "One of them is for good, so make the change by hand instead"
            if self.target.action == "player merge":
                lines += (
                    "\n`ledger player split PLAYER --spelling TEXT` parts the two as they are now."
                )
            raise LedgerError(
                f"Entry {self.target.id} cannot be undone while these later ones depend on it. "
                f"{advice}:\n" + with_names(lines, player_names(self.connection, mentioned(lines)))
            )


def _clash(edit: _Edit, later: _Edit, ids: set[int]) -> bool:
    if not later.touches(edit.model, ids):
        return False
    own, other = edit.before.keys(), later.before.keys()
    if not edit.kind is later.kind is EditKind.UPDATE or own & other:
        return True
    # A game's columns only make sense together, though whose it is can change beneath a result.
    sides = {"white_id", "black_id"}
    is_apart = {"void"} in (own, other) or (other <= sides and not own & sides)
    return edit.model is Game and not is_apart


def _edits(connection: Connection, entries: Collection[int], *conditions: Any) -> list[_Edit]:
    query = select(Edit.entry_id, Edit.table_name, Edit.kind, Edit.ids, Edit.before)
    query = query.where(among(Edit.entry_id, entries), *conditions)
    return [
        _Edit(entry, FACTS[table], EditKind(kind), json.loads(ids), before)
        for entry, table, kind, ids, before in read_rows(
            connection, query.order_by(Edit.entry_id, Edit.position)
        )
    ]


def _parent(column: Column[Any]) -> str | None:
    declared = [key.column.table.name for key in column.foreign_keys]
    return declared[0] if declared else column.info.get("refers_to")


def _references(parent: type[Fact]) -> list[tuple[type[Fact], Column[Any]]]:
    return [
        (child, column)
        for child in FACTS.values()
        for column in child.__table__.columns
        if _parent(column) == parent.__tablename__
    ]
