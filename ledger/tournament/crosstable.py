"""The cells of a wall chart or of an all-play-all grid."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from ledger.core.outcome import DRAW, LOSS, WIN, Status, System
from ledger.tournament.cards import CardEntry, PlayingField, Result
from ledger.tournament.notation import plain_number
from ledger.tournament.ranking import Placing, RankedEvent, start_order

_MARKS = {WIN: "1", DRAW: "½", LOSS: "0"}
# A grid grows with the square of the field, and beyond this size is mostly empty.
_WIDEST_FREE_GRID = 30


@dataclass(frozen=True, slots=True)
class Line:
    number: int  # what the other lines call this player
    row: Placing
    cells: list[str]


@dataclass(frozen=True, slots=True)
class Crosstable:
    is_by_round: bool  # the columns are rounds
    columns: list[str]
    lines: list[Line]


def crosstable(table: RankedEvent, *, by_start_no: bool = False) -> Crosstable:
    """A grid for a round robin or a small event with no rounds; otherwise a wall chart.

    Lines are in the order of the standings and numbered from 1, unless `by_start_no`.
    """
    layout = _Layout(table, by_start_no)
    system = table.format.system
    if system is System.SWISS or (system is System.FREE and table.rounds_stated):
        return layout.wall_chart(by_round=True)
    if system is System.ROUND_ROBIN or len(table.rows) <= _WIDEST_FREE_GRID:
        return layout.grid()
    return layout.wall_chart(by_round=False)


def result_mark(result: Result, field: PlayingField) -> str:
    """Marks show the result, not the points, so a win is 1 under 3-1-0 scoring too."""
    if result.status is Status.PENDING:
        return ""
    if result.status is Status.FORFEIT:
        return "+" if result.score == WIN else "-"
    if result.status is Status.BYE and result.score == WIN:
        # The pairing bye is worth whatever the event says.
        usual = {0: "0", field.draw: "½", field.win: "1"}
        return usual.get(result.points) or str(plain_number(field.exact(result.points)))
    return _MARKS[result.score] + ("u" if result.status is Status.UNRATED else "")


class _Layout:
    def __init__(self, table: RankedEvent, by_start_no: bool) -> None:
        self._field = field = table.field
        self._rows = table.rows
        numbers = list(range(1, len(table.rows) + 1))
        if by_start_no:
            self._rows = sorted(table.rows, key=lambda row: start_order(field.cards[row.player]))
            stated = [row.start_no for row in self._rows if row.start_no is not None]
            if len(set(stated)) == len(numbers):
                numbers = stated
        self._numbers: dict[int | None, int] = {
            row.player: number for row, number in zip(self._rows, numbers, strict=True)
        }

    def wall_chart(self, *, by_round: bool) -> Crosstable:
        """A column for each round, or else one for all of a player's games."""
        columns = list(self._field.round_names) if by_round else ["Games"]
        lines = []
        for row in self._rows:
            marks = [(e.round - 1 if by_round else 0, self._cell(e)) for e in self._entries(row)]
            lines.append(self._line(row, len(columns), marks))
        return Crosstable(by_round, columns, lines)

    def grid(self) -> Crosstable:
        """Points that belong in no square, as for a bye, go in a last column if there are any."""
        size = len(self._rows)
        column_of = {player: at for at, player in enumerate(self._numbers)}
        lines = []
        for at, row in enumerate(self._rows):
            marks = [(at, "*")]
            for entry in self._entries(row):
                if entry.opponent is not None:
                    mark = result_mark(entry.result, self._field) or "?"
                    marks.append((column_of[entry.opponent], mark))
                elif entry.result.points or entry.result.status is not Status.BYE:
                    marks.append((size, self._cell(entry)))
            lines.append(self._line(row, size + 1, marks))

        columns = [str(number) for number in self._numbers.values()]
        if any(line.cells[size] for line in lines):
            return Crosstable(False, [*columns, "Other"], lines)
        for line in lines:
            line.cells.pop()
        return Crosstable(False, columns, lines)

    def _entries(self, row: Placing) -> list[CardEntry]:
        card = self._field.cards[row.player]
        return sorted(card.entries + card.set_aside, key=attrgetter("round"))

    def _cell(self, entry: CardEntry) -> str:
        mark = result_mark(entry.result, self._field)
        if entry.result.status is Status.BYE:
            return f"-{mark}"
        return f"{self._numbers.get(entry.opponent, '?')}{entry.colour}{mark}"

    def _line(self, row: Placing, width: int, marks: Iterable[tuple[int, str]]) -> Line:
        by_column: dict[int, list[str]] = {}
        for column, mark in marks:
            by_column.setdefault(column, []).append(mark)
        cells = [""] * width
        for column, texts in by_column.items():
            cells[column] = " ".join(texts)
        return Line(self._numbers[row.player], row, cells)
