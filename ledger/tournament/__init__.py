"""Event standings, FIDE tie-breaks, crosstables and series. Pure: facts in, tables out."""
