"""A tie-break's value together with the terms it came from, so the two cannot disagree."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ledger.tournament.cards import Entry

Value = Fraction | int | None  # None: not defined for this player


class Term(NamedTuple):
    entry: Entry
    amount: Fraction | int  # in the calculation's units
    source: str  # what the amount is; "{}" stands for the basis
    basis: int = 0  # a score in the field's units
    counted: bool = True

    def left_out(self, reason: str) -> "Term":
        return Term(self.entry, self.amount, f"{self.source}; {reason}", self.basis, False)


class Calculation(NamedTuple):
    value: Value
    terms: Sequence[Term]
    method: str  # how the terms give the value
    unit: int = 1  # amounts are in 1/unit


def total(terms: Sequence[Term], method: str, unit: int = 1) -> Calculation:
    amount = sum(term.amount for term in terms if term.counted)
    return Calculation(amount if unit == 1 else Fraction(amount, unit), terms, method, unit)
