"""A roster that was sent as results, or results that were sent as a roster."""

from ledger.core import errors
from ledger.core.errors import LedgerError
from ledger.core.questions import Unanswered
from ledger.formats.files import read_results, read_roster
from ledger.formats.records import ListSelection, ReadOptions

# Asked only of a file that has been recognised.
_QUESTIONS = (
    Unanswered,
    errors.AmbiguousDates,
    errors.MissingDates,
    errors.AmbiguousName,
    errors.NearNames,
)


def right_form(slug: str, upload: tuple[str, bytes], refusal: LedgerError) -> str | None:
    """The other of the two forms, if it can read the file which this one has refused."""
    other = {"import": "roster", "roster": "import"}.get(slug)
    is_misplaced = other and not isinstance(refusal, _QUESTIONS) and not _reads(slug, upload)
    return other if other and is_misplaced and _reads(other, upload) else None


def _reads(slug: str, upload: tuple[str, bytes]) -> bool:
    try:
        if slug == "import":
            return bool(read_results(*upload, ReadOptions()).games)
        return bool(read_roster(*upload, ReadOptions(), ListSelection()).entries)
    except LedgerError as error:
        return isinstance(error, _QUESTIONS)
