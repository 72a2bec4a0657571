"""A large table that has only grown need not be read from the top."""

from dataclasses import dataclass
from hashlib import sha256

from ledger.core.errors import LedgerError
from ledger.formats.files import read_results
from ledger.formats.records import Reading, ReadOptions
from ledger.intake.people.resolver import PlayerResolver
from ledger.intake.sources.rows import FileRows
from ledger.intake.sources.stored import Source, Sources

SMALLEST = 1_000_000  # bytes; a smaller file is read whole in a twentieth of a second
# How much of the old part is read again: what a cell means can depend on the rows around it.
HEAD, TAIL = 30_000, 300_000


@dataclass
class Growth:
    source: Source
    reading: Reading  # just the days that have new rows, and the last that had


def checksum(data: bytes | memoryview) -> str:
    return sha256(data).hexdigest()[:32]


def read_growth(
    sources: Sources,
    candidates: list[Source],
    resolver: PlayerResolver,
    file: tuple[str, bytes],
    how: ReadOptions,
) -> Growth | None:
    """None unless the file begins with a source's last version, whose end reads as it did."""
    name, data = file
    for source in candidates:
        size = source.size or 0
        if SMALLEST <= size <= len(data) and checksum(memoryview(data)[:size]) == source.checksum:
            break
    else:
        return None
    head, tail = data.find(b"\n", HEAD) + 1, data.find(b"\n", size - TAIL) + 1
    if not 0 < head < tail < size:
        return None
    try:
        old, new = (read_results(name, data[:head] + data[tail:n], how) for n in (size, len(data)))
    except LedgerError:
        return None  # the whole file will say so too, and with the right lines
    if new.problems or new.notes != old.notes or not old.games:
        return None
    before, after = (FileRows(each, resolver.name_of) for each in (old, new))
    known = range(len(before))
    if len(after) < len(before) or before.rows(known) != after.rows(known):
        return None
    days = set(new.games.day[len(before) - 1 :])
    stored = sources.texts(day for day in source.listed if day.day in days)
    if {day.day: text for day, text in stored.items()} != {
        day: before.texts[day] for day in days & before.days.keys()
    }:
        return None
    new.games.drop({index for index, day in enumerate(new.games.day) if day not in days})
    left_out = data.count(b"\n", head, tail)
    new.games.line = [line + left_out for line in new.games.line]
    new.notes = []  # they were given when those rows were new, and with the right lines
    return Growth(source, new)
