"""A file's rows as they were read, in the form in which a source remembers them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from functools import lru_cache
from hashlib import sha256
from itertools import groupby, repeat
from typing import Any, NamedTuple
from zlib import crc32

import orjson

from ledger.core.extras import NO_EXTRAS, Extras, Seat, seats_of
from ledger.core.memo import Memo
from ledger.core.messages import Message
from ledger.core.names import name_key
from ledger.core.outcome import Outcome
from ledger.formats.records import EventRecord, GameColumns, Particulars, Person, Reading, place
from ledger.journal.amendments import described
from ledger.store.lookup import split_number

# The ID of the first spelling that reads like it, minus the ID of a player who is named by
# number, or None for nobody. Until the ledger has a spelling for it, a name is its own key.
Name = int | str | None


class Row(NamedTuple):
    """It holds no text, so nothing in it has to be erased when a member leaves."""

    day: date | None
    white: Name
    black: Name
    outcome: Outcome
    coloured: bool = True
    round: int | None = None  # a checksum
    time: int | None = None
    event: int | None = None  # a checksum
    extras: str | None = None  # with names for players, and checksums for teams

    def without(self, details: Iterable[str]) -> "Row":
        return self._replace(**{name: self._field_defaults[name] for name in details})


DETAILS = "round", "time", "event"
_STORED = Row._fields[1:]
_seat_of = lru_cache(maxsize=100_000)(Seat)  # a third of the cost of making one
_OUTCOMES = {str(outcome): outcome for outcome in Outcome}


def as_text(columns: Mapping[str, Sequence[Any]]) -> str:
    """One day's rows as JSON. A column that holds only its default is left out."""
    defaults = Row._field_defaults
    stated = {
        name: values
        for name in _STORED
        if (values := columns.get(name))
        and not (name in defaults and values.count(defaults[name]) == len(values))
    }
    return orjson.dumps(stated).decode()


def text_of(rows: Sequence[Row]) -> str:
    return as_text(dict(zip(Row._fields, zip(*rows, strict=True), strict=True)))


def rows_from(day: date | None, text: str) -> list[Row]:
    columns = orjson.loads(text)
    columns["outcome"] = [_OUTCOMES[code] for code in columns["outcome"]]
    values = (columns.get(name) or repeat(Row._field_defaults[name]) for name in _STORED)
    return [Row(day, *cells) for cells in zip(*values, strict=False)]


def version_digest(days: Iterable[tuple[date | None, str]]) -> str:
    """The same for any two files with these rows on these days."""
    digest = sha256()
    for day, text in sorted((str(day), text) for day, text in days):
        digest.update(f"{day}{text}".encode())
    return digest.hexdigest()[:32]


def _checksum(text: str | None) -> int | None:
    return crc32(text.encode()) if text else None


class FileRows:
    """A reading's games by day. `Row`s are made only for the days that need a closer look."""

    def __init__(self, reading: Reading, name_of: Callable[[Person], Name]) -> None:
        self.file_name, self.games = reading.file_name, reading.games
        games = self.games
        self.read_days = games.day  # an undated file's games are given theirs later
        self.days = _by_day(games.day)
        self.names: Memo[Person | None, Name] = Memo(
            lambda person: name_of(person) if person else None
        )
        events: Memo[EventRecord | None, int | None] = Memo(
            lambda record: _checksum(name_key(record.name)) if record else None
        )
        self._columns: dict[str, tuple[Sequence[Any], Mapping[Any, Any] | None]] = {
            "white": (games.white, self.names),
            "black": (games.black, self.names),
            "outcome": (games.outcome, None),
        }
        if not all(games.coloured):
            self._columns["coloured"] = games.coloured, None
        if any(games.round):
            self._columns["round"] = games.round, Memo(_checksum)
        if games.time.count(None) < len(games):
            self._columns["time"] = games.time, None
        if any(games.event):
            self._columns["event"] = games.event, events
        # Not remembered, as few games have the same, and new names get their numbers meanwhile.
        self.has_extras = any(games.particulars)
        self.lacks = [name for name in DETAILS if name not in self._columns]
        self.texts: Memo[date | None, str] = Memo(lambda day: self.text(self.days[day]))

    def __len__(self) -> int:
        return len(self.games)

    def rows(self, indices: Sequence[int]) -> dict[int, Row]:
        cells = self._cells(indices)
        columns = (cells.get(name) or repeat(Row._field_defaults.get(name)) for name in _STORED)
        days = picked(self.read_days, indices)
        return dict(zip(indices, map(Row._make, zip(days, *columns, strict=False)), strict=True))

    def rows_on(self, days: Iterable[date | None]) -> dict[int, Row]:
        return self.rows(sorted(index for day in days for index in self.days.get(day, ())))

    def text(self, indices: Sequence[int]) -> str:
        return as_text(self._cells(indices))

    def place(self, index: int) -> str:
        return place(self.file_name, self.games.line[index], self.games.sheet[index])

    def described(self, index: int) -> Message:
        games = self.games
        sides = [
            [split_number(person.name)[0] for person in side] for side in sides_of(games, index)
        ]
        what = described(
            sides, games.outcome[index], games.day[index], extras_of(games.particulars[index])
        )
        row = Message("sources.row", line=games.line[index], what=what)
        sheet = games.sheet[index]
        return Message("sources.in_sheet", sheet=sheet, row=row) if sheet else row

    def _cells(self, indices: Sequence[int]) -> dict[str, Sequence[Any]]:
        cells = {
            name: picked(values, indices)
            if coded is None
            else list(map(coded.__getitem__, picked(values, indices)))  # a million at a time
            for name, (values, coded) in self._columns.items()
        }
        if self.has_extras:
            cells["extras"] = [
                own and self._extras(own) for own in picked(self.games.particulars, indices)
            ]
        return cells

    def _seat(self, side: int, person: Person) -> Seat:
        return _seat_of(side, self.names[person])

    def _extras(self, own: Particulars) -> str | None:
        extras = extras_of(own, self._seat)
        if own.teams:
            extras = extras._replace(teams=tuple(_checksum(name_key(team)) for team in own.teams))
        return extras.text


def sides_of(games: GameColumns, index: int) -> Sequence[Sequence[Person]]:
    own = games.particulars[index]
    if own and own.sides:
        return own.sides
    return [[person] if person else [] for person in (games.white[index], games.black[index])]


def extras_of(own: Particulars | None, seat: Callable[[int, Person], Seat] = Seat) -> Extras:
    """`seat` places one of a side's further people."""
    if own is None:
        return NO_EXTRAS
    sides, places, score, teams, board = own
    # Twice for each row, and a third of the cost of `Extras(...)`.
    return tuple.__new__(Extras, (seats_of(sides, seat), places, score, teams or (), board))


def picked(column: Sequence[Any], indices: Sequence[int]) -> Sequence[Any]:
    if isinstance(indices, range):
        return column if len(indices) == len(column) else column[indices.start : indices.stop]
    return [column[index] for index in indices]


def _by_day(days: Sequence[date | None]) -> dict[date | None, Sequence[int]]:
    """Each day's indices: a range where they stand together, as they do in most files."""
    runs: dict[date | None, list[range]] = defaultdict(list)
    start = 0
    for day, run in groupby(days):
        runs[day].append(range(start, start := start + len(list(run))))
    return {
        day: own[0] if len(own) == 1 else [index for run in own for index in run]
        for day, own in runs.items()
    }
