"""Crosstables, as pairing programs print them."""
