"""Read models: each turns stored rows into a table."""
