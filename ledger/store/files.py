"""Giving a ledger file its name, clear of the files that SQLite keeps beside it."""

import os
from contextlib import suppress
from pathlib import Path

from ledger.core.errors import LedgerError

# SQLite plays these into whichever database has the name, and cannot tell that it is another.
_SIDE_SUFFIXES = ("-journal", "-wal")


class CreatedMeanwhile(LedgerError):
    """Another command created the ledger first; the action can simply be run again."""


def is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def side_files(path: Path) -> list[Path]:
    named = (Path(f"{path.resolve()}{suffix}") for suffix in _SIDE_SUFFIXES)
    return [file for file in named if file.exists()]


def refuse_leftovers(path: Path) -> None:
    """Before another ledger gets this name. A leftover is never deleted: its own may need it."""
    if found := side_files(path):
        raise LedgerError("store.leftover", file=str(found[0]), name=path.name)


def set_aside(path: Path, kept: Path) -> None:
    """Rename a ledger file together with its side files."""
    sides = side_files(path)
    path.rename(kept)
    for side in sides:
        side.rename(f"{kept}{side.name.removeprefix(path.name)}")


def move_without_overwriting(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except OSError:
        if os.path.lexists(path):
            raise CreatedMeanwhile("store.created_meanwhile", name=str(path)) from None
        draft.rename(path)  # a memory stick's file system has no links
    # The new name, too, must outlast a power cut. Not every system lets a folder be synchronised.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
