"""An export's files: writing them, and reading them from a folder or a zip."""

import json
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Table

from ledger.actions.handover.tables import kept_tables, stored_rows
from ledger.core.drafts import replacing
from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.receipt import Receipt
from ledger.store.bulk import Columns, batches
from ledger.store.database import HEAD_REVISION, Database
from ledger.store.plain import to_json, typed_columns

MANIFEST = "manifest.json"
MAX_UNPACKED_BYTES = 2_000_000_000  # a million games take about 100 MB
_FORMAT = "elo-ledger export"
# Real exports shrink some tenfold. Without these limits a small zip could fill the memory.
_MAX_SHRINKING = 100
_HARMLESS_BYTES = 10_000_000


class BadExport(LedgerError):
    """What is wrong with an export's rows; the cause in `restore`'s refusal."""


@dataclass(frozen=True)
class Export:
    folder: Path | zipfile.Path
    revision: str
    counts: dict[str, int]  # each table's number of rows

    def rows(self, table: Table) -> Iterator[Columns]:
        """A table's rows, in batches. Raises `BadExport` for what does not fit `table`."""
        file_name, count = f"{table.name}.jsonl", 0
        if table.name not in self.counts or not (self.folder / file_name).is_file():
            raise BadExport("handover.missing_table", file=file_name)
        with (self.folder / file_name).open(encoding="utf-8-sig") as file:
            names = json.loads(next(file, "[]"))
            if sorted(names) != sorted(table.columns.keys()):
                raise BadExport("handover.wrong_columns", file=file_name)
            for lines in batches(filter(str.strip, file)):
                rows: list[Any] = json.loads(f"[{','.join(lines)}]")
                count += len(rows)
                plain = dict(zip(names, zip(*rows, strict=True), strict=True))
                columns = typed_columns(table, plain)
                for name, values in columns.items():
                    if not set(map(type, values)) <= {table.c[name].type.python_type, type(None)}:
                        raise BadExport("handover.wrong_kind", file=file_name, column=name)
                yield columns
        if count != (stated := self.counts[table.name]):
            raise BadExport("handover.wrong_count", file=file_name, count=count, stated=stated)


def totals(counts: dict[str, int]) -> dict[str, int]:
    """From each table's number of rows to the figures that a receipt gives."""
    return {"games": counts["games"], "players": counts["players"], "entries": counts["journal"]}


@contextmanager
def open_export(path: Path) -> Iterator[Export | None]:
    """The export in a folder or a zip; None if it holds none. A zip is read where it is."""
    if not (path.is_file() and (path.suffix.lower() == ".zip" or zipfile.is_zipfile(path))):
        yield _export_in(path)
        return
    with zipfile.ZipFile(path) as archive:
        _check_size(path, archive)
        # Zipping an export's folder puts its files one level down.
        top = zipfile.Path(archive)
        yield next(filter(None, map(_export_in, [top, *top.iterdir()])), None)


def _check_size(path: Path, archive: zipfile.ZipFile) -> None:
    """`zipfile` stops at a member's stated size, but only for these two methods."""
    members, methods = archive.infolist(), (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    limit = min(_HARMLESS_BYTES + _MAX_SHRINKING * path.stat().st_size, MAX_UNPACKED_BYTES)
    if (size := sum(member.file_size for member in members)) > limit:
        raise LedgerError("handover.zip_too_large", path=str(path), megabytes=size / 1e6)
    if any(member.compress_type not in methods for member in members):
        raise LedgerError("handover.zip_unusual", path=str(path))


def _export_in(folder: Path | zipfile.Path) -> Export | None:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] == _FORMAT:
            return Export(folder, str(manifest["revision"]), dict(manifest["rows"]))
    except (OSError, ValueError, LookupError, TypeError):
        pass
    return None


def export(database: Database, folder: Path, *, dry_run: bool) -> Receipt:
    earlier = _export_in(folder)
    if folder.exists() and not earlier and (folder.is_file() or any(folder.iterdir())):
        raise LedgerError("handover.folder_in_use", folder=str(folder))
    with database.reading() as connection:
        if dry_run:
            return Receipt(Message("handover.would_export", name=database.name, folder=str(folder)))
        folder.mkdir(parents=True, exist_ok=True)
        counts = {}
        # No file is replaced until all are written, and the manifest is replaced last.
        with ExitStack() as drafts:

            def draft(name: str) -> Path:
                return drafts.enter_context(replacing(folder / name, database.access))

            manifest = draft(MANIFEST)
            for table in kept_tables():
                counts[table.name] = _write_table(connection, table, draft(f"{table.name}.jsonl"))
            described = {"format": _FORMAT, "revision": HEAD_REVISION, "rows": counts}
            manifest.write_text(json.dumps(described, indent=2) + "\n")
    # An earlier revision's tables would otherwise stay for good, with any leaver's name.
    for file in folder.glob("*.jsonl"):
        if earlier and file.stem in earlier.counts.keys() - counts.keys():
            file.unlink()
    return Receipt(Message("handover.exported", folder=str(folder), **totals(counts)))


def _write_table(connection: Connection, table: Table, path: Path) -> int:
    """Returns the number of rows."""
    count = 0
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(to_json(table.columns.keys()) + "\n")
        for columns in stored_rows(connection, table):
            rows = list(zip(*columns.values(), strict=True))
            file.write("\n".join(map(to_json, rows)) + "\n")
            count += len(rows)
    return count
