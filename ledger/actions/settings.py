"""What holds for the whole club."""

import codecs

from ledger.core.errors import LedgerError
from ledger.formats.remembered import DATE_ORDER, ENCODING
from ledger.intake.imports import remember
from ledger.journal.change import Change
from ledger.store.models import Answer


def edit_settings(change: Change, encoding: str | None, day_first: bool | None) -> None:
    """What is None stays as it is. An empty encoding goes back to the machine's."""
    chosen = {}
    if encoding:
        try:
            chosen[ENCODING] = codecs.lookup(encoding).name
            "a".encode(encoding)  # refuses codecs such as "hex"
        except (LookupError, ValueError):
            raise LedgerError(f'"{encoding}" is not an encoding, such as cp1250.') from None
    elif encoding is not None:
        change.delete(Answer, change.ids(Answer, Answer.key == ENCODING))
    if day_first is not None:
        chosen[DATE_ORDER] = "day-first" if day_first else "month-first"
    remember(change, chosen)
    said = [f"{name} to {value}" for name, value in chosen.items()]
    said += ["encoding to the machine's"] if encoding == "" else []
    change.summary = f"Set the {' and the '.join(said)}." if said else "No setting was changed."
