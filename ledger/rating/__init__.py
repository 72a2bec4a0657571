"""Rating rules and the processor. Pure: no database, files or clock."""
