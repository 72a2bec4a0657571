"""What standings are made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from ledger.core.errors import LedgerError
from ledger.core.outcome import Outcome, Scoring, Status, System


class TiebreakEdition(IntEnum):
    """The editions of FIDE's tie-break regulations (C.07) that give different values."""

    OF_2024 = 2024
    OF_2026 = 2026


def checked_edition(year: int | None) -> TiebreakEdition | None:
    if year is not None and year not in set(TiebreakEdition):
        raise LedgerError(
            "ties.no_edition", first=min(TiebreakEdition).value, last=max(TiebreakEdition).value
        )
    return None if year is None else TiebreakEdition(year)


def edition_for(start: date | None) -> TiebreakEdition:
    """The edition in force when an event began; the latest if that is not known."""
    return (
        TiebreakEdition.OF_2024 if start and start < date(2026, 3, 1) else TiebreakEdition.OF_2026
    )


class Entrant(NamedTuple):
    player: int
    start_no: int | None = None
    rating: int | None = None  # in whole points
    bonus: Fraction = Fraction(0)  # points that the arbiter added or took away


class Pairing(NamedTuple):
    """A bye has its player in `white`. Otherwise a side is None for an unnamed opponent.

    With `sides`, `white` and `black` are the first players of the first two sides.
    """

    white: int | None
    black: int | None
    outcome: Outcome  # with more than two sides, only its status matters
    coloured: bool = True  # False: who had White is not known
    round: str | None = None  # as written: "3", "3.10", "QF"
    day: date | None = None
    points: tuple[float, ...] = ()  # each side's goals, or sets won
    sides: tuple[tuple[int, ...], ...] = ()  # empty for two single players
    places: tuple[int, ...] = ()  # each side's, where there are more than two: 1, 2, 2, 4
    teams: tuple[str, str] | None = None  # White's and Black's
    board: int | None = None

    @property
    def players(self) -> list[int]:
        if self.sides:
            return [player for side in self.sides for player in side]
        return [player for player in (self.white, self.black) if player is not None]

    @property
    def every_side(self) -> tuple[tuple[int, ...], ...]:
        """Like `sides`, for singles too. An unnamed opponent is an empty side."""
        return self.sides or tuple(() if p is None else (p,) for p in (self.white, self.black))

    def outcome_for(self, side: int) -> Outcome:
        """As though that side had White. Of several, first alone wins and shared first draws."""
        if len(self.sides) <= 2:
            return self.outcome.swapped() if side else self.outcome
        if self.outcome is Outcome.PENDING:
            return self.outcome
        first = min(self.places)
        if self.places[side] != first:
            outcome = Outcome.BLACK_WINS
        else:
            outcome = Outcome.WHITE_WINS if self.places.count(first) == 1 else Outcome.DRAWN
        return outcome.unrated() if self.outcome.status is Status.UNRATED else outcome


@dataclass(frozen=True, slots=True)
class Event:
    """Anybody who is paired but not among the entrants takes part unrated and unnumbered."""

    entrants: Sequence[Entrant]
    pairings: Sequence[Pairing]  # in playing order
    scoring: Scoring = field(default_factory=Scoring)
    system: System | None = None  # None: infer it
    planned_rounds: int | None = None
    start: date | None = None
    # White's and Black's points where `scoring` does not give them, by the pairing's position.
    awarded: Mapping[int, tuple[Fraction, Fraction]] = field(default_factory=dict)

    @property
    def has_sides(self) -> bool:
        return any(pairing.sides for pairing in self.pairings)
