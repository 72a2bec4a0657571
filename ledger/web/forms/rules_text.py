"""Rules typed into a form. The text is never taken for the name of a file."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ledger.core.errors import LedgerError
from ledger.formats.rules_file import load_rules

BUILT_IN = {
    "elo": "Elo: K 40 for newcomers, then 20",
    "classic": "Classic: the old table, in whole points",
    "fide": "FIDE: monthly, as FIDE rates",
}


@contextmanager
def rules_file(text: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rules.toml")
        path.write_text(text, encoding="utf-8")
        try:
            yield path
        except LedgerError as error:
            raise LedgerError(str(error).replace(str(path), "This")) from None


def check_rules(text: str) -> None:
    with rules_file(text) as path:
        load_rules(path)
