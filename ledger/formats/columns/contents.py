"""What the columns of a table hold, told from their cells."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import combinations, zip_longest

from ledger.core.errors import LedgerError
from ledger.core.memo import Memo
from ledger.core.outcome import Outcome, Status
from ledger.formats.columns.headers import Headings, read_headings
from ledger.formats.columns.keys import Key, Role
from ledger.formats.columns.layout import is_complete
from ledger.formats.grid.rows import Row, filled
from ledger.formats.values.cells import has_no_value
from ledger.formats.values.dates import read_date, read_time, read_yearless
from ledger.formats.values.results import find_result, read_points
from ledger.formats.values.scores import read_score
from ledger.formats.values.sets import read_sets

_HIGHEST_SCORE = 200  # anything above is a rating or an ID
_MOST_TEXTS = 20  # columns compared with each other
MOSTLY = 0.7  # a column keeps its kind in spite of a few slips


class Kind(Enum):
    EMPTY = auto()
    DATE = auto()
    TIME = auto()
    RESULT = auto()
    NUMBER = auto()
    TEXT = auto()


def is_value(cell: str) -> bool:
    """Whether the cell holds a date, a result or a number, which no heading does."""
    return _kind(cell) not in (Kind.EMPTY, Kind.TEXT)


def plausible_headings(row: Row) -> Headings:
    """A game between players called A and B, or Home and Guest, is no header."""
    headings = read_headings(row)
    if is_complete(headings.columns, headings.sides):
        return headings
    is_game = any(map(is_value, row)) or {"A", "B"} <= set(row)
    return Headings() if is_game else headings


class Contents:
    """The first rows of a table, by column."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = [row for row in rows if len(filled(row)) > 1]
        self.cells = list(zip_longest(*self.rows, fillvalue=""))
        self._kinds = Memo[int, Kind](lambda column: _column_kind(self.cells[column]))

    def of_kind(self, kind: Kind, taken: Collection[int] = ()) -> list[int]:
        return [at for at in range(len(self.cells)) if at not in taken and self._kinds[at] is kind]

    def column(self, at: int) -> Sequence[str]:
        return self.cells[at] if at < len(self.cells) else [""] * len(self.rows)

    def kind(self, at: int) -> Kind:
        return self._kinds[at] if at < len(self.cells) else Kind.EMPTY

    def are_words(self, at: int) -> bool:
        """Whether the column has cells, and no digit in any."""
        text = "".join(self.column(at)).strip()
        return bool(text) and not any(map(str.isdigit, text))

    def starts_with_header(self) -> bool:
        """Whether the first row has words where the others have dates, results or numbers."""
        return any(
            _kind(column[0]) is Kind.TEXT
            and _column_kind(column[1:]) not in (Kind.TEXT, Kind.EMPTY)
            for column in self.cells
        )

    def likeliest_players(self) -> tuple[int, int] | None:
        """The two columns of text that share most names, without naming one twice in a row."""

        def shared(pair: tuple[int, int]) -> tuple[bool, int]:
            one, two = self.cells[pair[0]], self.cells[pair[1]]
            twice = sum(a == b != "" for a, b in zip(one, two, strict=True))
            return 10 * twice < len(self.rows), len(set(filled(one)) & set(two))

        pairs = list(combinations(self.of_kind(Kind.TEXT)[:_MOST_TEXTS], 2))
        pairs.sort(key=shared, reverse=True)
        is_clear = len(pairs) == 1 or (pairs and shared(pairs[0]) > shared(pairs[1]))
        return pairs[0] if is_clear else None

    def winners(self, players: tuple[int, int], taken: Collection[int] = ()) -> list[int]:
        """The columns that mostly repeat one of the players of their row."""
        found = []
        for column in self.of_kind(Kind.TEXT, [*taken, *players]):
            rows = zip(*(self.cells[at] for at in (column, *players)), strict=True)
            repeats = [name in pair for name, *pair in rows if _kind(name) is Kind.TEXT]
            if sum(repeats) >= MOSTLY * len(repeats):
                found.append(column)
        return found

    def further_players(self, players: Sequence[int], taken: Collection[int] = ()) -> list[int]:
        """The columns that often name players of other rows: partners or opponents, perhaps."""
        named = [self.cells[at] for at in players]
        everybody, found = set().union(*named), []
        for column in self.of_kind(Kind.TEXT, [*taken, *players]):
            rows = zip(self.cells[column], *named, strict=True)
            further = [name in everybody and name not in own for name, *own in rows if name.strip()]
            if 2 * sum(further) >= len(further):
                found.append(column)
        return found

    def small_numbers(self, taken: Collection[int] = ()) -> list[int]:
        """The columns whose numbers could be scores."""
        return [at for at in self.of_kind(Kind.NUMBER, taken) if _are_scores(self.cells[at])]

    def holds_match_scores(self, column: int) -> bool:
        """Whether results such as 3-1 are half of the column. 1-1 may be a draw at chess."""
        results = filled(self.cells[column])
        scores = [
            score for text in results if not find_result(text) and (score := read_score(text))
        ]
        has_draws = Outcome.DRAWN in map(find_result, results)
        return not has_draws and 2 * sum(score.is_telling for score in scores) >= len(results)

    def only_layout(self) -> dict[Key, int] | None:
        """The roles of a table with no header, where its contents leave only one way."""
        if self.starts_with_header():
            return None
        names, results, numbers = map(self.of_kind, (Kind.TEXT, Kind.RESULT, Kind.NUMBER))
        if len(names) == 2 and len(results) == 1:
            outcome = {Role.RESULT: results[0]}
        elif len(names) == 3 and not results and (winner := _winner(self.cells, names)) is not None:
            names.remove(winner)
            outcome = {Role.WINNER: winner}
        elif len(names) == len(numbers) == 2 and not results and numbers == self.small_numbers():
            # Numbers before the first name are as likely to be the round and the board.
            if numbers[0] < names[0]:
                return None
            outcome = {Role.WHITE_SCORE: numbers[0], Role.BLACK_SCORE: numbers[1]}
        else:
            return None
        columns: dict[Key, int] = {Role.WHITE: names[0], Role.BLACK: names[1]}
        columns.update(outcome.items())
        for role, kind in ((Role.DATE, Kind.DATE), (Role.TIME, Kind.TIME)):
            if len(self.of_kind(kind)) > 1:
                return None
            columns.update((role, column) for column in self.of_kind(kind))
        return columns


@lru_cache(maxsize=4096)
def _kind(cell: str) -> Kind:
    if has_no_value(cell):
        return Kind.EMPTY
    # Six digits are an ID more often than a date.
    if (read_points(cell) is not None and "/" not in cell) or re.fullmatch("[0-9]{6}", cell):
        return Kind.NUMBER
    if outcome := find_result(cell):
        # A word such as "draw" or "bye" can stand among results or among names.
        is_word = cell.replace(" ", "").isalpha() or outcome.status in (Status.BYE, Status.PENDING)
        return Kind.EMPTY if is_word else Kind.RESULT
    for kind, read in ((Kind.DATE, read_date), (Kind.TIME, read_time)):
        try:
            read(cell)
        except LedgerError:
            continue
        return kind
    if read_score(cell) or read_sets(cell):
        return Kind.RESULT
    # With the word first it may be a heading or a name: "Set 1", "Jan 2".
    if re.fullmatch(r"\d+\W*[^\W\d]+\.?", cell) and read_yearless(cell):
        return Kind.DATE
    return Kind.TEXT if any(map(str.isalpha, cell)) else Kind.NUMBER


def _column_kind(column: Sequence[str]) -> Kind:
    counts: Counter[Kind] = Counter()
    for cell, count in Counter(column).items():
        counts[_kind(cell)] += count
    del counts[Kind.EMPTY]
    if not counts:
        return Kind.EMPTY
    kind, count = counts.most_common(1)[0]
    return kind if count >= MOSTLY * counts.total() or counts.total() < 5 else Kind.TEXT


def _winner(cells: list[tuple[str, ...]], names: list[int]) -> int | None:
    """The one column of three that repeats either of the other two."""
    fitting = []
    for winner in names:
        first, second = (cells[column] for column in names if column != winner)
        rows = list(zip(cells[winner], first, second, strict=True))
        repeats = sum(name in (one, two) and one != two for name, one, two in rows)
        if repeats >= MOSTLY * len(rows) and rows[0][0] in (*rows[0][1:], "draw", ""):
            fitting.append((repeats, winner))
    fitting.sort(reverse=True)
    is_clear = len(fitting) == 1 or (fitting and fitting[0][0] > fitting[1][0])
    return fitting[0][1] if is_clear else None


def _are_scores(cells: Sequence[str]) -> bool:
    points = [read_points(cell) for cell in filled(cells)]
    known = [each for each in points if each is not None]
    return len(known) >= MOSTLY * len(points) and max(known, default=0) <= _HIGHEST_SCORE
