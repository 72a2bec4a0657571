"""The forms that change the ledger."""
