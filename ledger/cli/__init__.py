"""The command line: thin, and quick to start because `Ledger` is loaded only when used."""

import gc


def main() -> None:
    # A command is over in moments, and collecting garbage meanwhile costs a tenth of its time.
    gc.disable()
    from ledger.cli.console import prepare_streams
    from ledger.cli.root import cli

    prepare_streams()
    try:
        cli(prog_name="ledger")
    finally:
        gc.freeze()  # spares the interpreter a last collection on its way out
