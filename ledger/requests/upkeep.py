"""Undoing, repairing, and handing a ledger on."""

from ledger.requests.base import Request
from ledger.requests.fields import AFile, APath, Flag, Whole, argument, option, python_only


class Undo(Request):
    """Reverse an entry of the journal; by default the latest. The journal keeps both."""

    command, title, handler = "undo", "Undo", "upkeep:undo_entry"
    examples = ['14 --reason "Wrong file"']

    entry: Whole = option("Entry", "Leave it blank for the latest.", is_argument=True)


class Repair(Request):
    """Replay every game, and fix any stored rating that differs. No game is changed."""

    command, title, handler = "verify --repair", "Check the ledger", "upkeep:repair"


class Copying(Request, kw_only=True):
    runs_itself, moves_ratings = True, False


class BackUp(Copying):
    """Copy the ledger to a file, even while it is in use. Replacing a file needs consent."""

    command, handler = "backup", "upkeep:back_up"
    examples = ["ledger-2026-10.db"]

    file: APath = argument("File")
    overwrite: Flag = python_only()


class GoBack(Request):
    """Replace the ledger with a backup, keeping a copy of it.

    It shows what would be taken back, and asks. A damaged ledger can be replaced too.
    """

    command, title, handler, runs_itself = "go-back", "Go back to a backup", "upkeep:go_back", True
    examples = ['ledger-2026-10.db --reason "Wrong season imported"']

    file: AFile = argument("File")


class Export(Copying):
    """Write the whole ledger as plain files."""

    command, handler = "export", "upkeep:export"
    examples = ["handover"]

    folder: APath = argument("Folder", metavar="DIR")


class Restore(Copying):
    """Create a ledger from an export, identical to the original. --db says where.

    The export is a folder, or the zip that the browser downloads. It may be an earlier version's.
    """

    command, handler = "restore", "upkeep:restore"
    examples = ["handover"]

    folder: APath = argument("Export", metavar="DIR_OR_ZIP")
