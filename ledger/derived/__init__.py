"""Ratings and snapshots, kept in line with the facts."""
