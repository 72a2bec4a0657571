"""Handing a ledger on, and getting it back: backups, and exports as plain files."""
