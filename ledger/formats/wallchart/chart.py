"""Files with a row per player, in which every game is written twice: TRF and crosstables."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.outcome import LOSS, Outcome, Status
from ledger.formats.records import Particulars, Person, Reading, place
from ledger.formats.values.results import bye_worth


class RoundCell(NamedTuple):
    """One player's side of a round."""

    text: str
    status: Status
    score: int = LOSS
    opponent: int | None = None
    has_white: bool | None = None
    bye: Outcome | None = None  # None in a bye: the cell does not say what it is worth


def bye_cell(text: str, bye: Outcome | None) -> RoundCell:
    return RoundCell(text, Status.BYE, LOSS if bye is None else bye.white, bye=bye)


def result_cell(
    text: str, status: Status, score: int, opponent: int | None, has_white: bool | None = None
) -> RoundCell:
    """A result against an opponent; against none, it is how older programs write a bye."""
    if opponent:
        return RoundCell(text, status, score, opponent, has_white)
    return bye_cell(text, None if status is Status.PENDING else bye_worth(score))


@dataclass(slots=True, eq=False)
class PlayerRow:
    """A player's line. Cells are keyed by slot: the round, or any number both sides share."""

    line: int
    number: int
    name: str
    fide_id: str | None = None
    born: int | None = None
    rating: int | None = None
    points: Fraction | None = None
    bonus: Fraction = Fraction(0)
    cells: dict[int, RoundCell] = field(default_factory=dict)
    # What has been reported already, so that the opponents' sides are not reported too.
    unreadable: bool = False
    unreadable_slots: set[int] = field(default_factory=set)
    person: Person | None = None  # None: an unnamed player


class ChartGame(NamedTuple):
    slot: int
    line: int
    white: PlayerRow
    black: PlayerRow | None
    outcome: Outcome
    coloured: bool


class WhenPlayed(NamedTuple):
    """When a game was played, and what its round is called."""

    day: date | None
    time: int | None
    round: str | None


@dataclass(slots=True)
class WallChart:
    """The rows of one event, and what was found wrong with them."""

    reading: Reading  # takes the notes and answers, and in the end the games
    has_rounds: bool = True
    rows: dict[int, PlayerRow] = field(default_factory=dict)
    # By slot and player's number, for games that do not take their round's day and name.
    when_played: dict[tuple[int, int], WhenPlayed] = field(default_factory=dict)
    # Likewise, the teams and the board of a game in a match, with this player's team first.
    seats: dict[tuple[int, int], Particulars] = field(default_factory=dict)
    faults: list[tuple[int, Message]] = field(default_factory=list)  # each with its line

    def place(self, line: int) -> str:
        return place(self.reading.file_name, line)

    def add(self, row: PlayerRow) -> None:
        earlier = self.rows.setdefault(row.number, row)
        if earlier is not row:
            raise LedgerError(
                "charts.number_twice",
                place=self.place(row.line),
                number=row.number,
                line=earlier.line,
            )

    def report(self, line: int, code: str, /, **values: object) -> None:
        self.faults.append((line, Message(code, **values)))

    def pairings(self) -> Iterator[tuple[PlayerRow, int, RoundCell]]:
        """Every cell that names an opponent, with its row and slot."""
        for row in self.rows.values():
            for slot, cell in row.cells.items():
                if cell.opponent is not None:
                    yield row, slot, cell

    def last_paired_slot(self) -> int:
        return max((slot for _, slot, _ in self.pairings()), default=0)


def refuse_missing_rows(chart: WallChart) -> None:
    """Refuse a chart that names opponents who are not in it, mistyped numbers apart."""
    # With a mistyped number, the true opponent still names this player in that round.
    named = {(cell.opponent, slot) for _, slot, cell in chart.pairings()}
    for row, slot, cell in chart.pairings():
        if cell.opponent not in chart.rows and (row.number, slot) not in named:
            end = chart.place(max(each.line for each in chart.rows.values()))
            raise LedgerError(
                "charts.cut_before_opponent", place=end, line=row.line, number=cell.opponent
            )


def join_sides(chart: WallChart) -> list[ChartGame]:
    """Each game once, in round order with byes last. Sides that disagree are reported."""
    found = []
    for row in chart.rows.values():
        if row.unreadable:
            continue
        for slot, cell in row.cells.items():
            if cell.opponent is None:
                if row.person is not None:
                    found.append(ChartGame(slot, row.line, row, None, _alone(cell), coloured=False))
            elif game := _joined(chart, row, slot, cell.opponent):
                found.append(game)
    found.sort(key=lambda game: (game.slot, game.black is None))
    return found


def _alone(cell: RoundCell) -> Outcome:
    """A bye, or in a team match a win over an empty board."""
    if cell.status is Status.FORFEIT:
        return Outcome.WHITE_BY_FORFEIT
    return cell.bye or Outcome.ZERO_BYE


def _joined(chart: WallChart, row: PlayerRow, slot: int, opponent: int) -> ChartGame | None:
    """The game in this cell, if it is sound and this is the earlier of its two lines."""
    cell, other = row.cells[slot], chart.rows.get(opponent)

    def report(code: str, **values: object) -> None:
        fault = Message(code, name=row.name, text=cell.text, **values)
        if chart.has_rounds:
            fault = Message("charts.in_round", round=slot, problem=fault)
        chart.faults.append((row.line, fault))

    if other is None or other is row:
        report("charts.own_number" if other else "charts.unlisted_opponent", number=opponent)
        return None
    if other.unreadable or slot in other.unreadable_slots:
        return None
    reply = other.cells.get(slot)
    if reply is None or reply.opponent != row.number:
        code = "charts.other_opponent" if reply else "charts.one_sided"
    elif other.line < row.line:
        return None
    elif (outcome := _agreed_outcome(cell, reply)) is None:
        code = "charts.results_differ"
    elif _same_colour(cell, reply) and outcome.status is not Status.FORFEIT:
        code = "charts.same_colour"
    else:
        return _by_colour(slot, row, other, outcome)
    report(code, opponent=other.name, reply=reply and reply.text, line=other.line)
    return None


def _agreed_outcome(cell: RoundCell, reply: RoundCell) -> Outcome | None:
    return Outcome.of(cell.status, cell.score, reply.score) if cell.status is reply.status else None


def _same_colour(cell: RoundCell, reply: RoundCell) -> bool:
    return cell.has_white is not None and cell.has_white == reply.has_white


def _by_colour(slot: int, row: PlayerRow, other: PlayerRow, outcome: Outcome) -> ChartGame:
    mine, theirs = row.cells[slot].has_white, other.cells[slot].has_white
    if row.person is None or other.person is None:
        outcome = outcome.unrated()
    coloured = mine != theirs
    if coloured and (mine is False or theirs is True):
        return ChartGame(slot, row.line, other, row, outcome.swapped(), coloured)
    return ChartGame(slot, row.line, row, other, outcome, coloured)
