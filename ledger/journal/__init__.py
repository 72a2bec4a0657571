"""The unit of work: one action, one transaction, one entry that can be undone."""
