"""The cells of a wall chart or of an all-play-all grid."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Generic, NamedTuple, TypeVar

from ledger.core.outcome import DRAW, LOSS, WIN, Status, System
from ledger.tournament.cards import CardEntry, PlayingField, Result
from ledger.tournament.notation import plain_number
from ledger.tournament.ranking import Placing, RankedEvent, start_order

_MARKS = {WIN: "1", DRAW: "½", LOSS: "0"}
# A grid grows with the square of the field, and beyond this size is mostly empty.
_WIDEST_FREE_GRID = 30


Row = TypeVar("Row")


class Mark(NamedTuple):
    """One game or bye in a cell. A page colours and links it by the parts of its text."""

    text: str
    result: str = ""
    score: int | None = None  # WIN, DRAW or LOSS, once there is a result
    opponents: str = ""  # their numbers; a grid needs none
    colour: str = ""
    is_bye: bool = False


class Cell(str):
    marks: Sequence[Mark] = ()


@dataclass(frozen=True, slots=True)
class Line(Generic[Row]):
    number: int  # what the other lines call this one
    row: Row
    cells: list[Cell]


@dataclass(frozen=True, slots=True)
class Crosstable(Generic[Row]):
    is_by_round: bool  # the columns are rounds
    columns: list[str]
    lines: list[Line[Row]]


def crosstable(table: RankedEvent, *, by_start_no: bool = False) -> Crosstable[Placing]:
    """Lines are in the order of the standings and numbered from 1, unless `by_start_no`."""
    rows = {row.player: row for row in table.rows}
    return Layout(table.field, rows, by_start_no).crosstable(table.rounds_stated)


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


def _score(entry: CardEntry) -> int | None:
    return None if entry.result.status is Status.PENDING else entry.result.score


class Layout(Generic[Row]):
    """Where each entry of each card goes. `rows` are the standings, by the key of their card."""

    def __init__(self, field: PlayingField, rows: Mapping[int, Row], by_start_no: bool) -> None:
        self._field, self._rows = field, rows
        cards = [field.cards[player] for player in rows]
        numbers = list(range(1, len(cards) + 1))
        if by_start_no:
            cards.sort(key=start_order)
            stated = [no for card in cards if (no := card.entrant.start_no) is not None]
            if len(set(stated)) == len(numbers):
                numbers = stated
        self.numbers = {card.entrant.player: no for card, no in zip(cards, numbers, strict=True)}

    def crosstable(self, rounds_stated: bool) -> Crosstable[Row]:
        """A grid for a round robin or a small event with no rounds; otherwise a wall chart."""
        system = self._field.system
        by_round = system is System.SWISS or rounds_stated
        suits_grid = system is System.ROUND_ROBIN or (
            not by_round and len(self._rows) <= _WIDEST_FREE_GRID
        )
        # A game with partners or several opponents belongs in no one square.
        if suits_grid and not self._field.has_sides:
            return self._grid()
        return self._wall_chart(by_round)

    def mark(self, entry: CardEntry) -> str:
        return result_mark(entry.result, self._field)

    def cell(self, entry: CardEntry) -> Mark:
        result = self.mark(entry)
        if entry.game is None or entry.result.status is Status.BYE:
            return Mark(f"-{result}", result, is_bye=entry.game is not None)
        if entry.opponent is not None:
            opponents = str(self.numbers[entry.opponent])
        else:
            opponents = "/".join(
                "+".join(str(self.numbers[player]) for player in players) or "?"
                for side, players in enumerate(self._field.pairings[entry.game].every_side)
                if side != entry.side
            )
        text = f"{opponents}{entry.colour}{result}"
        return Mark(text, result, _score(entry), opponents, entry.colour)

    def _wall_chart(self, by_round: bool) -> Crosstable[Row]:
        """A column for each round, or else one for all of a player's games."""
        columns = list(self._field.round_names) if by_round else ["Games"]
        lines = []
        for player in self.numbers:
            marks = [(e.round - 1 if by_round else 0, self.cell(e)) for e in self._entries(player)]
            lines.append(self._line(player, len(columns), marks))
        return Crosstable(by_round, columns, lines)

    def _grid(self) -> Crosstable[Row]:
        """Points that belong in no square, as for a bye, go in a last column if there are any."""
        size = len(self._rows)
        column_of = {player: at for at, player in enumerate(self.numbers)}
        lines = []
        for player, at in column_of.items():
            marks = [(at, Mark("*"))]
            for entry in self._entries(player):
                if entry.opponent is not None:
                    result = self.mark(entry) or "?"
                    marks.append((column_of[entry.opponent], Mark(result, result, _score(entry))))
                elif entry.result.points or entry.result.status is not Status.BYE:
                    marks.append((size, self.cell(entry)))
            lines.append(self._line(player, size + 1, marks))

        columns = [str(number) for number in self.numbers.values()]
        if any(line.cells[size] for line in lines):
            return Crosstable(False, [*columns, "Other"], lines)
        for line in lines:
            line.cells.pop()
        return Crosstable(False, columns, lines)

    def _entries(self, player: int) -> list[CardEntry]:
        card = self._field.cards[player]
        return sorted(card.entries + card.set_aside, key=attrgetter("round"))

    def _line(self, player: int, width: int, marks: Iterable[tuple[int, Mark]]) -> Line[Row]:
        by_column: dict[int, list[Mark]] = {}
        for column, mark in marks:
            by_column.setdefault(column, []).append(mark)
        cells = [Cell()] * width
        for column, within in by_column.items():
            cells[column] = Cell(" ".join([mark.text for mark in within]))
            cells[column].marks = within
        return Line(self.numbers[player], self._rows[player], cells)
