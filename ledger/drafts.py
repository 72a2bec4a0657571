"""Writing a file so that it is either whole or as it was."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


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


def write_whole(path: Path, data: bytes) -> None:
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # a pipe or a device
        return
    target = path.resolve()
    with draft_of(target) as draft:
        draft.write_bytes(data)
        draft.replace(target)
