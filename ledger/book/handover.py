"""Handing a ledger on: backups, exports as plain files, and restoring from them."""

import json
import tempfile
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Table, bindparam, select, update
from sqlalchemy.exc import DataError, IntegrityError

from ledger.book.change import Progress, Stale
from ledger.book.derive import rerate, span_differences
from ledger.book.differences import mend
from ledger.errors import LedgerError
from ledger.outcome import RATED
from ledger.phrases import counted
from ledger.receipt import Receipt
from ledger.store.bulk import Columns, batches, column_batches, write_columns
from ledger.store.database import HEAD_REVISION, Database, broken_references
from ledger.store.large_loads import large_load
from ledger.store.models import DERIVED, Base, Game, Player
from ledger.store.plain import to_json, typed_columns
from ledger.store.pools import all_pools

MANIFEST = "manifest.json"
_FORMAT = "elo-ledger export"


def _kept_tables() -> list[Table]:
    """All but the derived ones, each after those that it refers to."""
    derived = {model.__table__ for model in DERIVED}
    return [table for table in Base.metadata.sorted_tables if table not in derived]


def back_up(
    database: Database, file: Path, progress: Progress, *, overwrite: bool, dry_run: bool
) -> Receipt:
    """A ledger file, whichever engine holds the original."""
    if database.path and file.exists() and database.path.exists() and file.samefile(database.path):
        raise LedgerError(f"{file} is the ledger itself. Give the backup another name.")
    if file.is_dir() or (file.exists() and not overwrite):
        raise LedgerError(
            f"{file} exists already. Give another name, or add --yes to replace a file."
        )
    if dry_run:
        with database.reading():
            return Receipt(f"Would copy {database.name} to {file}.")
    if database.path:
        database.back_up(file)
    else:
        with database.reading() as source, tempfile.TemporaryDirectory(dir=file.parent) as folder:
            draft = Path(folder, file.name)
            _load(Database(draft), lambda table: _stored(source, table), progress, dry_run=False)
            draft.replace(file)
    return Receipt(f"Copied the ledger to {file}. It opens with --db {file}.")


def _manifest(folder: Path) -> tuple[str, dict[str, int]] | None:
    """An export's revision and its tables' lengths; None if the folder holds no export."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        return (manifest["revision"], manifest["rows"]) if manifest["format"] == _FORMAT else None
    except (OSError, ValueError, LookupError, TypeError):
        return None


def export(database: Database, folder: Path, *, dry_run: bool) -> Receipt:
    if folder.exists() and not _manifest(folder) and (folder.is_file() or any(folder.iterdir())):
        raise LedgerError(f"{folder} has other things in it. Export to a new or empty folder.")
    counts: dict[str, int] = {}
    with database.reading() as connection:
        if dry_run:
            return Receipt(f"Would export {database.name} to {folder}.")
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as drafts:
            for table in _kept_tables():
                counts[table.name] = 0
                with Path(drafts, f"{table.name}.jsonl").open(
                    "w", encoding="utf-8", newline="\n"
                ) as file:
                    file.write(to_json(table.columns.keys()) + "\n")
                    for columns in _stored(connection, table):
                        rows = list(zip(*columns.values(), strict=True))
                        file.write("\n".join(map(to_json, rows)) + "\n")
                        counts[table.name] += len(rows)
            manifest = {"format": _FORMAT, "revision": HEAD_REVISION, "rows": counts}
            Path(drafts, MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")
            for name in [*(f"{table}.jsonl" for table in counts), MANIFEST]:
                Path(drafts, name).replace(folder / name)
    return Receipt(f"Exported {_contents(counts)} to {folder}.")


def restore(database: Database, folder: Path, progress: Progress, *, dry_run: bool) -> Receipt:
    manifest = _manifest(folder)
    if not manifest:
        raise LedgerError(
            f"{folder} is not a folder written by `ledger export`. A backup needs no restoring: "
            "open it with --db."
        )
    revision, counts = manifest
    if revision != HEAD_REVISION:
        raise LedgerError(f"{folder} was written by a newer elo-ledger. Upgrade the program first.")
    try:
        _load(
            database, lambda table: _exported(folder, table, counts[table.name]), progress, dry_run
        )
    except (
        OSError,
        ValueError,
        LookupError,
        TypeError,
        OverflowError,
        IntegrityError,
        DataError,
    ) as error:
        cause = str(getattr(error, "orig", error)).splitlines()[0]
        raise LedgerError(
            f"The export in {folder} is damaged ({cause}). Nothing was restored."
        ) from error
    return Receipt(f"Created the ledger {database.name} from {folder}: {_contents(counts)}.")


def _contents(counts: dict[str, int]) -> str:
    entries = counted(counts["journal"], "journal entry", "journal entries")
    return (
        f"{counted(counts['games'], 'game')}, {counted(counts['players'], 'player')} and {entries}"
    )


def _stored(connection: Connection, table: Table) -> Iterator[Columns]:
    for batch in column_batches(connection, select(table).order_by(*table.primary_key.columns)):
        yield dict(zip(table.columns.keys(), batch, strict=True))


def _exported(folder: Path, table: Table, expected: int) -> Iterator[Columns]:
    path, count = folder / f"{table.name}.jsonl", 0
    with path.open(encoding="utf-8-sig") as file:
        names = json.loads(next(file, "[]"))
        if sorted(names) != sorted(table.columns.keys()):
            raise ValueError(f"{path.name} has the wrong columns")
        for lines in batches(filter(str.strip, file)):
            rows: list[Any] = json.loads(f"[{','.join(lines)}]")
            count += len(rows)
            columns = typed_columns(table, dict(zip(names, zip(*rows, strict=True), strict=True)))
            for name, values in columns.items():
                if not set(map(type, values)) <= {table.c[name].type.python_type, type(None)}:
                    raise ValueError(f"{path.name} has a wrong kind of value under {name}")
            yield columns
    if count != expected:
        raise ValueError(f"{path.name} has {count} rows, not {expected}")


def _load(
    database: Database,
    rows_of: Callable[[Table], Iterable[Columns]],
    progress: Progress,
    dry_run: bool,
) -> None:
    with database.writing(create=True) as (connection, is_new):
        if not is_new:
            raise LedgerError(
                f"There is a ledger at {database.name} already. Name a new one with --db."
            )
        merges = []
        for table in _kept_tables():
            scattered = [Game.white_id, Game.black_id] if table is Game.__table__ else []
            with large_load(connection, *scattered):
                for columns in map(dict, rows_of(table)):
                    if table is Player.__table__:
                        # A player may have been merged into one who is further down.
                        pairs = zip(columns["id"], columns.pop("merged_into"), strict=True)
                        merges += [{"player": a, "merged_into": b} for a, b in pairs if b]
                    write_columns(connection, table, columns)
        if merges:
            connection.execute(
                update(Player.__table__).where(Player.id == bindparam("player")), merges
            )
        lacking = Game.played_on.is_(None) | Game.white_id.is_(None) | Game.black_id.is_(None)
        if game := connection.scalar(select(Game.id).where(Game.outcome.in_(RATED), lacking)):
            raise ValueError(f"game {game} has a result, but lacks its date or a player")
        if broken := broken_references(connection):
            raise ValueError(broken[0])
        mend(connection, span_differences(connection, None))
        for pool in all_pools(connection):
            rerate(connection, pool, Stale(date.min, everybody=True), progress)
        if not dry_run:
            connection.commit()
