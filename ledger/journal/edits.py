"""The journal's edits as they are read back, and which facts refer to which."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, select
from sqlalchemy.orm import InstrumentedAttribute

from ledger.core.extras import read_extras
from ledger.journal.change import EditKind
from ledger.store.bulk import read_rows
from ledger.store.models import FACTS, Edit, Fact, Player, Seat, Spelling
from ledger.store.plain import typed_columns
from ledger.store.runs import run_ids


@dataclass
class PastEdit:
    entry: int
    position: int
    model: type[Fact]
    kind: EditKind
    _runs: str
    _before: str | None

    @cached_property
    def ids(self) -> list[int]:
        return run_ids(json.loads(self._runs))

    @cached_property
    def before(self) -> dict[str, Any]:
        """Each column's old values: all for a deletion, and those that changed for an update."""
        return typed_columns(self.model.__table__, json.loads(self._before or "{}"))

    def touches(self, model: type[Fact], ids: Collection[int]) -> bool:
        return model is self.model and bool(ids) and any(map(ids.__contains__, self.ids))


def past_edits(connection: Connection, *conditions: ColumnElement[bool]) -> list[PastEdit]:
    query = select(Edit.entry_id, Edit.position, Edit.table_name, Edit.kind, Edit.ids, Edit.before)
    query = query.where(*conditions).order_by(Edit.entry_id, Edit.position)
    return [
        PastEdit(entry, position, FACTS[table], EditKind(kind), runs, before)
        for entry, position, table, kind, runs, before in read_rows(connection, query)
    ]


def parent_of(column: Column[Any]) -> type[Fact] | None:
    declared = [key.column.table.name for key in column.foreign_keys]
    return FACTS.get(declared[0] if declared else column.info.get("refers_to", ""))


def references(parent: type[Fact]) -> list[tuple[type[Fact], Column[Any]]]:
    return [
        (child, column)
        for child in FACTS.values()
        for column in child.__table__.columns
        if parent_of(column) is parent
    ]


def seat_column(parent: type[Fact]) -> InstrumentedAttribute[Any] | None:
    """A game's extras refer to players and spellings too, as its seats show."""
    columns: dict[type[Fact], InstrumentedAttribute[Any]] = {
        Player: Seat.player_id,
        Spelling: Seat.spelling_id,
    }
    return columns.get(parent)


def referred_to(edit: PastEdit) -> Iterator[tuple[type[Fact], set[int]]]:
    """The rows that an edit's old values refer to."""
    for name, values in edit.before.items():
        if parent := parent_of(edit.model.__table__.c[name]):
            yield parent, set(values) - {None}
    if seats := [
        seat for text in edit.before.get("extras", ()) for seat in read_extras(text).others
    ]:
        yield Player, {seat.player for seat in seats}
        yield Spelling, {seat.spelling for seat in seats if seat.spelling}
