"""A rating ledger for club organisers. Start with `Ledger`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ledger.api.calculator import calc
    from ledger.api.ledger import Ledger
    from ledger.core.errors import LedgerError
    from ledger.core.questions import Unanswered
    from ledger.core.receipt import NeedsConsent, Receipt
    from ledger.output.table import Table

__all__ = ["Ledger", "LedgerError", "NeedsConsent", "Receipt", "Table", "Unanswered", "calc"]

# Loaded on first use, so that `ledger --help` does not wait for the database code.
_HOMES = {
    "Ledger": "ledger.api.ledger",
    "LedgerError": "ledger.core.errors",
    "NeedsConsent": "ledger.core.receipt",
    "Receipt": "ledger.core.receipt",
    "Table": "ledger.output.table",
    "Unanswered": "ledger.core.questions",
    "calc": "ledger.api.calculator",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'ledger' has no attribute '{name}'")
        return getattr(import_module(_HOMES[name]), name)
