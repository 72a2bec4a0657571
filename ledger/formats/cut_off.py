"""The refusal of a file that stops before its end."""

from ledger.core.errors import LedgerError
from ledger.formats.records import place


def cut_off(file_name: str, line: int, evidence: str) -> LedgerError:
    return LedgerError(
        f"{place(file_name, line)}: the file seems to be cut off, since {evidence}; "
        "export or download the whole of it again."
    )
