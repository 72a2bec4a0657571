"""The command line: thin, and quick to start because `Ledger` is loaded only when used."""

import gc
import os
import sys
from contextlib import suppress


def main() -> None:
    # A command is over in moments, and collecting garbage meanwhile costs a tenth of its time.
    gc.disable()
    # Nothing here is highlighted, yet Alembic's templates would load this whenever they can.
    sys.modules.setdefault("pygments", None)  # type: ignore[arg-type]
    from ledger.cli.console import prepare_streams
    from ledger.cli.root import cli
    from ledger.cli.windows import with_home

    prepare_streams()
    try:
        cli(list(map(with_home, sys.argv[1:])), prog_name="ledger", windows_expand_args=False)
    except SystemExit as done:
        if not isinstance(done.code, int):
            raise
        # Everything is saved and closed. Freeing each object on the way out would take as long
        # as a report does.
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError):
                stream.flush()
        os._exit(done.code)
