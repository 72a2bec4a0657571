"""The operating system's refusals, in the reader's language."""

from errno import errorcode

from ledger.core.language import catalogue
from ledger.core.messages import Message


def cause_of(error: Exception) -> str:
    """A message for a common error, and else the error's own words."""
    if not isinstance(error, OSError):
        return str(error)
    name = errorcode.get(error.errno or 0, "").lower()
    if name in catalogue("system"):
        return Message(f"system.{name}")
    return str(error.strerror or error)
