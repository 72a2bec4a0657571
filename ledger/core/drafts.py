"""Writing a file so that it is either whole or as it was, and open to the same people."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple


class Access(NamedTuple):
    """The most that a file may allow, and the group that it may allow it to."""

    mode: int
    group: int | None = None


ANYBODY, OWNER_ONLY = Access(0o777), Access(0o700)


def access_of(path: Path) -> Access:
    """The limit for a copy of `path`."""
    found = path.stat()
    return Access(stat.S_IMODE(found.st_mode) | OWNER_ONLY.mode, found.st_gid)


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A hidden name beside `path`. Whatever is still there at the end is removed."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.new")
    try:
        yield draft
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        if draft.exists():
            draft.unlink()


@contextmanager
def replacing(path: Path, limit: Access = ANYBODY) -> Iterator[Path]:
    """An empty file to fill, which takes the place of `path` if the block ends well.

    It gets the permissions of the file that it replaces, or else the usual ones, within `limit`.
    """
    target = path.resolve()
    with draft_of(target) as draft:
        draft.touch(0o666 & limit.mode)
        wanted = (target if target.exists() else draft).stat()
        with suppress(OSError):
            draft.chmod(0o600)
        yield draft
        copy_permissions(wanted, draft, limit)
        draft.replace(target)


def copy_permissions(wanted: os.stat_result, path: Path, limit: Access = ANYBODY) -> None:
    if os.name != "posix":
        return  # on Windows a file has the permissions of the folder that it was made in
    mode = stat.S_IMODE(wanted.st_mode) & limit.mode
    owner = wanted.st_uid if os.geteuid() == 0 else -1
    try:
        os.chown(path, owner, wanted.st_gid if limit.group is None else limit.group)
    except OSError:
        mode &= 0o707 | (mode & 0o007) << 3  # another group gets no more than everybody does
    with suppress(OSError):  # a memory stick's file system has no permissions
        path.chmod(mode)


def write_whole(path: Path, data: bytes, more: Iterable[bytes] = ()) -> None:
    is_pipe_or_device = path.exists() and not path.is_file()
    with (
        nullcontext(path) if is_pipe_or_device else replacing(path) as draft,
        draft.open("wb") as file,
    ):
        file.write(data)
        file.writelines(more)
