"""Each player's rounds in a row: what TRF and crosstables have in common."""
