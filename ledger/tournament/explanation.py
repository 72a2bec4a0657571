"""Why a player finished where they did: each tie-break round by round, and what it settled."""

from dataclasses import dataclass
from fractions import Fraction

from ledger.core.errors import LedgerError
from ledger.core.phrases import counted
from ledger.tournament.calculation import Term, Value
from ledger.tournament.cards import Field
from ledger.tournament.codes import Tiebreak
from ledger.tournament.crosstable import result_mark
from ledger.tournament.notation import number_text
from ledger.tournament.table import Row, Standings


@dataclass(frozen=True, slots=True)
class Step:
    round: str
    opponent: int | None
    result: str  # "1", "½", "0"; "+" or "-" for a forfeit; "" for no result yet
    kind: str  # "played", "unrated", "forfeit", "bye" or "pending"
    amount: Fraction
    counted: bool  # False for a value that was cut
    detail: str


@dataclass(frozen=True, slots=True)
class Working:
    tiebreak: Tiebreak
    value: Value
    steps: list[Step]
    method: str  # how the steps give the value
    # Of the players who were level until this tie-break, those it put above and below.
    above: list[int]
    below: list[int]


@dataclass(frozen=True, slots=True)
class Explanation:
    row: Row
    level_on_points: list[int]  # the other players, in the order of the standings
    workings: list[Working]
    decided_by: Tiebreak | None  # the last one that parted this player from anybody
    shared_with: list[int]

    @property
    def verdict(self) -> str:
        place = f"Place {self.row.rank}"
        if not self.level_on_points:
            return f"{place} was decided on points."
        level = f"Level on points with {counted(len(self.level_on_points), 'other player')}."
        if not self.shared_with:
            return f"{level} {place} was decided by {self.decided_by}."
        shared = f"{place} is shared with {counted(len(self.shared_with), 'player')}"
        if self.decided_by is None:
            return f"{level} {shared}: no tie-break separates them."
        return f"{level} {shared}: no tie-break after {self.decided_by} separates them."


def explain(table: Standings, player: int) -> Explanation:
    row = next((row for row in table.rows if row.player == player), None)
    if row is None:
        raise LedgerError("That player did not take part in this event.")
    rivals = [other.player for other in table.rows if other.points == row.points]
    rivals.remove(player)

    level, workings, decided_by = rivals, [], None
    for tiebreak, stage in zip(table.tiebreaks, table.stages, strict=True):
        position = {member: at for at, group in enumerate(stage.groups) for member in group}
        above = [other for other in level if position[other] < position[player]]
        below = [other for other in level if position[other] > position[player]]
        level = [other for other in level if position[other] == position[player]]
        if above or below:
            decided_by = tiebreak
        value, terms, method, unit = stage.calculation(player)
        steps = [_step(term, unit, table.field) for term in terms]
        workings.append(Working(tiebreak, value, steps, method, above, below))
    return Explanation(row, rivals, workings, decided_by, level)


def _step(term: Term, unit: int, field: Field) -> Step:
    entry = term.entry
    return Step(
        round=field.round_names[entry.round - 1],
        opponent=entry.opponent,
        result=result_mark(entry.result, field),
        kind=entry.result.status.value,
        amount=Fraction(term.amount, unit),
        counted=term.counted,
        detail=term.source.format(number_text(field.exact(term.basis))),
    )
