"""What a source remembers, and how its next version is merged with that."""
