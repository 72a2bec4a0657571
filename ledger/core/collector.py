"""Keeping Python's garbage collector out of the way of work on many rows."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Rows make many objects and no cycles; looking for some can double the time."""
    if not gc.isenabled():  # then whoever switched it off, in any thread, switches it on
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
