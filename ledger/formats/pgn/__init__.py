"""Games in PGN, of which only the tags are read."""
