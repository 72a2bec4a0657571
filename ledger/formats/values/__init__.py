"""What one cell means: a date, a result, a score or a person."""
