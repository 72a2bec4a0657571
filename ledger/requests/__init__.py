"""What can be asked of a ledger. Its commands, forms and Python methods are made from these."""
