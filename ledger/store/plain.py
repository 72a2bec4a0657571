"""Stored values as JSON and back, for the journal's records and for exports."""

import json
from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime
from enum import Enum
from typing import Any

from sqlalchemy import Table

from ledger.core.memo import Memo


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=_dated)


def _dated(value: date) -> str:
    return value.isoformat()


def typed_columns(table: Table, columns: Mapping[str, Sequence[Any]]) -> dict[str, Sequence[Any]]:
    """Columns that came from JSON, with their dates and choices made what they were."""
    typed = dict(columns)
    for name, values in columns.items():
        kind = table.c[name].type.python_type
        convert: Callable[[Any], Any]
        if kind in (date, datetime):
            convert = kind.fromisoformat
        elif issubclass(kind, Enum):
            convert = kind
        else:
            continue
        memo: Memo[Any, Any] = Memo(convert)
        memo[None] = None
        typed[name] = list(map(memo.__getitem__, values))
    return typed
