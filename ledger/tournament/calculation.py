"""A tie-break's value together with the terms it came from, so the two cannot disagree.

Every player's is worked out and few are explained, so these hold messages' codes and not messages.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ledger.tournament.cards import CardEntry

Value = Fraction | int | None  # None: not defined for this player


class Term(NamedTuple):
    entry: CardEntry
    amount: Fraction | int  # in the calculation's units
    source: str  # the code for what the amount is, if that needs saying
    basis: int = 0  # a score in the field's units, which that message may give
    figures: Mapping[str, int] = {}  # its other values
    cut: str | None = None  # the code for why the amount does not count


class Calculation(NamedTuple):
    value: Value
    terms: Sequence[Term]
    method: str  # the code for how the terms give the value
    unit: int = 1  # amounts are in 1/unit
    figures: Mapping[str, Any] = {}  # that message's values


def total(terms: Sequence[Term], method: str, unit: int = 1, **figures: Any) -> Calculation:
    amount = sum(term.amount for term in terms if not term.cut)
    return Calculation(
        amount if unit == 1 else Fraction(amount, unit), terms, method, unit, figures
    )
