"""One sheet's cells, with what its rows alone do not show: merged cells and unsaved formulas."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from functools import cache, partial
from typing import Any, NamedTuple, Protocol

from ledger.core.errors import Problem
from ledger.core.messages import Message
from ledger.formats.grid.rows import HEAD_ROWS, Grid, Row, row_chunks
from ledger.formats.limits import MAX_COLUMNS
from ledger.formats.records import place

Position = tuple[int, int]  # the index of a row and of a column


class Span(NamedTuple):
    rows: int
    columns: int


@dataclass(slots=True)
class Worksheet:
    file_name: str
    name: str
    rows: dict[int, Row] = field(default_factory=dict)  # by index, in order; none is empty
    merged: dict[Position, Span] = field(default_factory=dict)  # by their first cell
    unsaved: set[Position] = field(default_factory=set)  # formulas that were never worked out

    def load(self, rows: Iterable[tuple[int, list[Any]]]) -> None:
        """Take each row's values as text. Equal texts share one string."""
        shared: dict[str, str] = {}
        for index, values in rows:
            if values.count("") < len(values):
                texts = [v if type(v) is str else _text(v) for v in values[:MAX_COLUMNS]]
                self.rows[index] = list(map(shared.setdefault, texts, texts))
        for index, column in self.unsaved:
            if column < len(self.rows.get(index, ())):
                self.rows[index][column] = ""

    def grid(self) -> Grid:
        return self._grid(self.rows)

    def table(self, start: int, columns: Collection[int]) -> tuple[Grid, list[Problem]]:
        """The grid with merged cells filled in, less the rows that unsaved formulas spoil.

        Only `columns` count, and only rows from `start` on.
        """
        rows = self.rows | dict(self._filled_rows(start, columns))
        spoiled = self.unsaved_rows(start, columns)
        kept = {index: row for index, row in rows.items() if index not in spoiled}
        return self._grid(kept), list(spoiled.values())

    def _filled_rows(self, start: int, columns: Collection[int]) -> Iterator[tuple[int, Row]]:
        """Each row that a merged cell reaches down into, with that cell's value.

        A row needs something of its own besides a caption. Otherwise it is the lower half of a
        tall title or of a tall game, and to fill it would invent a game.
        """
        if not self.merged:
            return
        above: dict[int, tuple[int, str]] = {}  # by column, where the merge ends and its value
        for index, row in self.rows.items():
            if index < start:
                continue
            own = [column for column in columns if column < len(row) and row[column]]
            spans = {c: span for c in own if (span := self.merged.get((index, c)))}
            is_caption = len(own) == 1 and any(span.columns > 1 for span in spans.values())
            reaching = {column: text for column, (end, text) in above.items() if index < end}
            if reaching and own and not is_caption:
                yield index, [reaching.get(column, text) for column, text in enumerate(row)]
            above |= {column: (index + span.rows, row[column]) for column, span in spans.items()}

    def unsaved_rows(self, start: int, columns: Collection[int] | None) -> dict[int, Problem]:
        """By index, each row from `start` on with an unsaved formula in these columns, or any."""
        found: dict[int, Problem] = {}
        last = max(self.rows, default=0)
        for index, column in sorted(self.unsaved):
            if index >= start and (columns is None or column in columns):
                span = self.merged.get((index, column), Span(1, 1))
                below = range(index + 1, min(index + span.rows, last + 1))
                for spoiled in (index, *(at for at in below if at in self.rows)):
                    where = place(self.file_name, spoiled + 1, self.name)
                    found.setdefault(spoiled, Problem(where, _unsaved_formula(column)))
        return found

    def _grid(self, rows: Mapping[int, Row]) -> Grid:
        """The head keeps its empty rows, since a layout counts rows from the top."""
        blank = [""] * len(next(iter(self.rows.values()), []))
        head = [rows.get(index, blank) for index in range(min(HEAD_ROWS, max(rows, default=0) + 1))]
        lines = [*range(1, len(head) + 1), *(index + 1 for index in rows if index >= HEAD_ROWS)]
        cells = head + [row for index, row in rows.items() if index >= HEAD_ROWS]
        return Grid(self.file_name, head, partial(row_chunks, lines, cells), sheet=self.name)


class SheetReader(Protocol):
    """A workbook in one format."""

    visible: dict[str, bool]  # every worksheet, by name

    def read(self, names: list[str]) -> list[Worksheet]: ...


def column_letters(column: int) -> str:
    """A for 0, AA for 26."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


@cache
def _unsaved_formula(column: int) -> Message:
    return Message("workbooks.unsaved_formula", column=column_letters(column))


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
    if isinstance(cell, datetime):
        # Stored as a fraction of a day, 19:30 can come back as 19:29:59.999.
        return (cell + timedelta(milliseconds=500)).isoformat(" ", "seconds")
    if isinstance(cell, time):
        return cell.isoformat("seconds")
    # An error such as #REF! is shown as it is, so that it is not taken for an empty cell.
    return str(getattr(cell, "value", cell))
