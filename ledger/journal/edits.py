"""The journal's edits as they are read back, and which facts refer to which."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, select

from ledger.journal.change import EditKind
from ledger.store.bulk import read_rows
from ledger.store.models import FACTS, Edit, Fact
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
