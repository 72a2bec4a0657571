"""Readers that turn the bytes of a file into records and located problems."""
