"""Which language a command speaks."""

import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ledger.core.language import machine_language

if TYPE_CHECKING:
    from ledger.store.database import Database


class LanguageChoice:
    """That of --lang, else the club's, else, where there is no ledger, the machine's."""

    def __init__(self, given: str | None, db: str | None) -> None:
        self.given, self._db = given, db or os.environ.get("LEDGER_DB") or "ledger.db"
        self.database: Database | None = None

    def __call__(self) -> str:
        return self.given or (self.database and self.database.language) or self._before_opening

    @cached_property
    def _before_opening(self) -> str:
        with suppress(OSError, RuntimeError):  # the command itself will say what is wrong
            file = self.database.path if self.database else Path(self._db).expanduser()
            if file and file.is_file():
                from ledger.store.club_language import language_in

                return language_in(file)
        return machine_language()
