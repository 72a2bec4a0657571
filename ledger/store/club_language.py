"""The club's language for a command that never opens the ledger, without loading SQLAlchemy."""

import sqlite3
from contextlib import closing
from pathlib import Path


def language_in(file: Path) -> str:
    """English for a file that cannot say: one that is old, busy, damaged or no ledger."""
    address = f"{file.absolute().as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(address, timeout=0, uri=True)) as connection:
            club = connection.execute("SELECT language FROM club").fetchone()
    except sqlite3.Error:
        return "en"
    return club[0] if club and club[0] else "en"
