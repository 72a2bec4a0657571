"""Names that the ledger once read in the wrong code page, and that a file now has right."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.formats.records import Reading
from ledger.intake.people.resolver import PlayerResolver

_CODE_PAGES = "cp1252", "cp1250", "cp1251"


def mend_garbled_names(resolver: PlayerResolver, reading: Reading) -> None:
    """If the file's own code page was only assumed, it may be the one that is wrong."""
    if not resolver.spellings:
        return
    people = {*reading.games.white, *reading.games.black}
    people.update(
        p for own in filter(None, reading.games.particulars) for side in own.sides for p in side
    )
    names = {person.name for person in people if person and not person.name.isascii()}
    stored = {spelled.text: spelled for spelled in resolver.spellings.values()}
    for name in sorted(names - stored.keys()):
        for garbled, right, wrong in _misreadings(name):
            if garbled in stored and garbled not in names:
                # No language of the other code pages has its letter where Spanish has ñ.
                if reading.assumed_code_page and "ñ" not in name.lower():
                    raise LedgerError(
                        "names.garbled",
                        file=reading.file_name,
                        name=name,
                        garbled=garbled,
                        right=right,
                        wrong=wrong,
                    )
                resolver.respell(stored[garbled], name)
                resolver.change.details.append(
                    Message("names.respelled", garbled=garbled, name=name)
                )
                break


def _misreadings(name: str) -> Iterator[tuple[str, str, str]]:
    for right, wrong in permutations(_CODE_PAGES, 2):
        with suppress(UnicodeError):
            yield name.encode(right).decode(wrong), right, wrong
