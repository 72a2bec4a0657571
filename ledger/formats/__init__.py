"""Files to records and located problems, and TRF back again. No database."""
