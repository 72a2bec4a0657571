"""Results that stand one game to a row."""
