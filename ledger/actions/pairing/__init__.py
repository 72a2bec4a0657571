"""Pairing rounds, and changing their boards."""
