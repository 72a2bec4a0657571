"""The actions. Nothing else writes to a ledger."""
