"""From new and changed rows to stored games."""
