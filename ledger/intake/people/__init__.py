"""From the names in a file to players."""
