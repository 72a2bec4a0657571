"""What may be imported: a path, a name with its bytes, rows, or a DataFrame."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

import orjson

from ledger.core.errors import LedgerError
from ledger.requests.arguments import conform, plain

FilePath = str | os.PathLike[str]
File = FilePath | tuple[str, bytes]
Importable = File | Iterable[Any]  # rows are dictionaries or named tuples


def as_file(given: Any) -> File:
    """Rows become a file's bytes, so that they are read, checked and followed like any sheet."""
    if hasattr(given, "columns") and hasattr(given, "to_csv"):
        text = given.to_csv(index=any(given.index.names), float_format="%.15g")
        return "DataFrame", text.encode(errors="replace")
    is_file = isinstance(given, str | bytes | os.PathLike) or not isinstance(given, Iterable)
    if is_file or (isinstance(given, tuple) and bytes in map(type, given)):
        file: File = conform("file", given, File)
        return file
    return "rows", b"\n".join(map(_json_line, given))


def _json_line(row: Any) -> bytes:
    cells = conform("row", row._asdict() if hasattr(row, "_asdict") else row, Mapping[str, Any])
    try:
        return orjson.dumps({key: _cell(value) for key, value in cells.items()}, default=_other)
    except orjson.JSONEncodeError as error:
        raise LedgerError("core.cannot_take", name="row", value=str(error)) from None


def _cell(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _other(value: Any) -> Any:
    """For what JSON has no form of its own."""
    if (simple := plain(value)) is not value:
        return simple
    return list(value) if isinstance(value, Iterable) else str(value)
