"""Importing files of results."""

from pathlib import Path

from ledger.actions.dated_lists import date_matching_list
from ledger.core.errors import LedgerError
from ledger.core.names import tidy
from ledger.formats.files import load
from ledger.intake.imports import import_files
from ledger.intake.summary import summarise_import
from ledger.journal.change import Change
from ledger.requests.fields import File
from ledger.requests.imports import ImportGames


def import_games(change: Change, request: ImportGames) -> None:
    if not request.files:
        raise LedgerError("imports.no_file")
    if request.source is not None and (len(request.files) > 1 or not tidy(request.source)):
        raise LedgerError("imports.one_source")
    files = [name_and_contents(file) for file in request.files]
    tally = import_files(change, files, request)
    if tally.outcomes:
        date_matching_list(change, change.stale[change.pool.id].players, request.given)
    summarise_import(change, [Path(name).name for name, _ in files], tally)


def name_and_contents(file: File) -> tuple[str, bytes]:
    if isinstance(file, tuple):
        return tidy(file[0]), file[1]
    return tidy(str(file)), load(Path(file))
