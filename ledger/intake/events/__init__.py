"""From the events in a file to stored ones."""
