"""A rule set named on the command line: a built-in one, or a club's TOML file."""

import os
import tomllib
from pathlib import Path

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.rating.rules import BUILT_IN, Rules
from ledger.rating.settings import rules_from

_MAX_BYTES = 100_000


class RulesText(str):
    """A rules file's contents, as typed into a form."""


def load_rules(name: str | os.PathLike[str]) -> Rules:
    if isinstance(name, RulesText):
        return _parse(name, Message("files.typed_rules"))
    if isinstance(name, str) and name.lower() in BUILT_IN:
        return BUILT_IN[name.lower()]
    from ledger.formats.files import load
    from ledger.formats.text import decode

    path = Path(name)
    if not path.suffix and not path.is_file():
        raise LedgerError("files.unknown_rules", name=str(name))
    if len(data := load(path)) > _MAX_BYTES:
        raise LedgerError("files.rules_too_long", file=str(path))
    return _parse(decode(str(path), data, None).text, str(path))


def _parse(text: str, file: str) -> Rules:
    try:
        return rules_from(tomllib.loads(text))
    except (ValueError, RecursionError) as error:  # a number of endless digits is a ValueError
        raise LedgerError("files.not_toml", file=file, reason=str(error)) from None
    except LedgerError as error:
        raise LedgerError("core.at", place=file, problem=error.message) from None
