"""What standings are made from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from ledger.core.errors import LedgerError
from ledger.core.outcome import Outcome, Scoring, System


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
    """A bye has its player in `white`. Otherwise a side is None for an unnamed opponent."""

    white: int | None
    black: int | None
    outcome: Outcome
    coloured: bool = True  # False: who had White is not known
    round: str | None = None  # as written: "3", "3.10", "QF"

    @property
    def players(self) -> list[int]:
        return [player for player in (self.white, self.black) if player is not None]


@dataclass(frozen=True, slots=True)
class Event:
    """Anybody who is paired but not among the entrants takes part unrated and unnumbered."""

    entrants: Sequence[Entrant]
    pairings: Sequence[Pairing]  # in playing order
    scoring: Scoring = field(default_factory=Scoring)
    system: System | None = None  # None: infer it
    planned_rounds: int | None = None
    start: date | None = None
