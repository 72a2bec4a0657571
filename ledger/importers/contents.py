"""The columns of a table with no header, told from what they hold."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from itertools import zip_longest

from ledger.errors import LedgerError
from ledger.importers.cells import has_no_value
from ledger.importers.dates import read_date, read_time
from ledger.importers.grid import Row, filled
from ledger.importers.headers import Role
from ledger.importers.results import find_result, match_score, read_points
from ledger.outcome import Status

_HIGHEST_SCORE = 200  # anything above is a rating or an ID
_MOSTLY = 0.7  # a column keeps its kind in spite of a few slips


class _Kind(Enum):
    EMPTY = auto()
    DATE = auto()
    TIME = auto()
    RESULT = auto()
    NUMBER = auto()
    TEXT = auto()


def is_value(cell: str) -> bool:
    """Whether the cell holds a date, a result or a number, which no heading does."""
    return _kind(cell) not in (_Kind.EMPTY, _Kind.TEXT)


def holds_dates(cells: Sequence[str]) -> bool:
    return _column_kind(cells) is _Kind.DATE


def columns_from_contents(rows: list[Row]) -> dict[Role, int] | None:
    rows = [row for row in rows if len(filled(row)) > 1]
    cells = list(zip_longest(*rows, fillvalue=""))
    kinds = [_column_kind(column) for column in cells]
    # A first row unlike the rest is a header in words that are not known.
    for kind, column in zip(kinds, cells, strict=True):
        if kind not in (_Kind.TEXT, _Kind.EMPTY) and _kind(column[0]) is _Kind.TEXT:
            return None
    of_kind = {kind: [at for at, each in enumerate(kinds) if each is kind] for kind in _Kind}
    names, results, numbers = (of_kind[kind] for kind in (_Kind.TEXT, _Kind.RESULT, _Kind.NUMBER))
    if len(names) == 2 and len(results) == 1:
        outcome = {Role.RESULT: results[0]}
    elif len(names) == 3 and not results and (winner := _winner(cells, names)) is not None:
        names.remove(winner)
        outcome = {Role.WINNER: winner}
    elif len(names) == 2 and not results and _are_scores(cells, numbers, names[0]):
        outcome = {Role.WHITE_SCORE: numbers[0], Role.BLACK_SCORE: numbers[1]}
    else:
        return None
    columns = {Role.WHITE: names[0], Role.BLACK: names[1], **outcome}
    for role, kind in ((Role.DATE, _Kind.DATE), (Role.TIME, _Kind.TIME)):
        if len(of_kind[kind]) > 1:
            return None
        columns.update((role, column) for column in of_kind[kind])
    return columns


def _kind(cell: str) -> _Kind:
    if has_no_value(cell):
        return _Kind.EMPTY
    if read_points(cell) is not None and "/" not in cell:
        return _Kind.NUMBER
    if outcome := find_result(cell):
        # A word such as "draw" or "bye" can stand among results or among names.
        is_word = cell.replace(" ", "").isalpha() or outcome.status in (Status.BYE, Status.PENDING)
        return _Kind.EMPTY if is_word else _Kind.RESULT
    for kind, read in ((_Kind.DATE, read_date), (_Kind.TIME, read_time)):
        try:
            read(cell)
        except LedgerError:
            continue
        return kind
    if match_score(cell):
        return _Kind.RESULT
    return _Kind.TEXT if any(map(str.isalpha, cell)) else _Kind.NUMBER


def _column_kind(column: Sequence[str]) -> _Kind:
    counts: Counter[_Kind] = Counter()
    for cell, count in Counter(column).items():
        counts[_kind(cell)] += count
    del counts[_Kind.EMPTY]
    if not counts:
        return _Kind.EMPTY
    kind, count = counts.most_common(1)[0]
    return kind if count >= _MOSTLY * counts.total() or counts.total() < 5 else _Kind.TEXT


def _winner(cells: list[tuple[str, ...]], names: list[int]) -> int | None:
    """The one column of three that repeats either of the other two."""
    fitting = []
    for winner in names:
        first, second = (cells[column] for column in names if column != winner)
        rows = list(zip(cells[winner], first, second, strict=True))
        repeats = sum(name in (one, two) and one != two for name, one, two in rows)
        if repeats >= _MOSTLY * len(rows) and rows[0][0] in (*rows[0][1:], "draw", ""):
            fitting.append((repeats, winner))
    fitting.sort(reverse=True)
    is_clear = len(fitting) == 1 or (fitting and fitting[0][0] > fitting[1][0])
    return fitting[0][1] if is_clear else None


def _are_scores(cells: list[tuple[str, ...]], numbers: list[int], first_name: int) -> bool:
    """Numbers before the first name are as likely to be the round and the board."""
    if len(numbers) != 2 or numbers[0] < first_name:
        return False
    points = [read_points(cell) for at in numbers for cell in cells[at] if cell.strip()]
    known = [each for each in points if each is not None]
    return len(known) >= _MOSTLY * len(points) and max(known, default=0) <= _HIGHEST_SCORE
