"""Why a player finished where they did: each tie-break round by round, and what it settled."""

from dataclasses import dataclass
from fractions import Fraction

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.tournament.calculation import Term, Value
from ledger.tournament.cards import PlayingField
from ledger.tournament.codes import Tiebreak
from ledger.tournament.crosstable import result_mark
from ledger.tournament.notation import plain_number
from ledger.tournament.ranking import Placing, RankedEvent


@dataclass(frozen=True, slots=True)
class WorkingRound:
    round: str
    opponent: int | None
    result: str  # "1", "½", "0"; "+" or "-" for a forfeit; "" for no result yet
    kind: str  # "played", "unrated", "forfeit", "bye" or "pending"
    amount: Fraction
    counted: bool  # False for a value that was cut
    detail: str
    opponents: tuple[int, ...]  # all of them, for a game in which `opponent` cannot say


@dataclass(frozen=True, slots=True)
class Working:
    tiebreak: Tiebreak
    value: Value
    steps: list[WorkingRound]
    method: Message  # how the steps give the value
    # Of the players who were level until this tie-break, those it put above and below.
    above: list[int]
    below: list[int]


@dataclass(frozen=True, slots=True)
class Explanation:
    row: Placing
    level_on_points: list[int]  # the other players, in the order of the standings
    workings: list[Working]
    decided_by: Tiebreak | None  # the last one that parted this player from anybody
    shared_with: list[int]

    @property
    def verdict(self) -> Message:
        place, tiebreak = self.row.rank, str(self.decided_by)
        if not self.level_on_points:
            return Message("ties.on_points", place=place)
        code = "ties.decided_by"
        if self.shared_with:
            code = "ties.shared_after" if self.decided_by else "ties.shared"
        outcome = Message(code, place=place, tiebreak=tiebreak, count=len(self.shared_with))
        return Message("ties.level", count=len(self.level_on_points), outcome=outcome)


def explain(table: RankedEvent, player: int) -> Explanation:
    row = next((row for row in table.rows if row.player == player), None)
    if row is None:
        raise LedgerError("ties.not_in_event")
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
        value, terms, method, unit, figures = stage.calculation(player)
        steps = [_step(term, unit, table.field) for term in terms]
        workings.append(Working(tiebreak, value, steps, Message(method, **figures), above, below))
    return Explanation(row, rivals, workings, decided_by, level)


def _step(term: Term, unit: int, field: PlayingField) -> WorkingRound:
    entry, basis = term.entry, plain_number(field.exact(term.basis))
    source = term.source and Message(term.source, basis=basis, **term.figures)
    sides = () if entry.game is None else field.pairings[entry.game].every_side
    return WorkingRound(
        round=field.round_names[entry.round - 1],
        opponent=entry.opponent,
        result=result_mark(entry.result, field),
        kind=entry.result.status.value,
        amount=Fraction(term.amount, unit),
        counted=not term.cut,
        detail=Message(term.cut, source=source) if term.cut else source,
        opponents=tuple(p for side, each in enumerate(sides) if side != entry.side for p in each),
    )
