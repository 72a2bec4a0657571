"""Exact numbers and places, as they are written in tables."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from ledger.core.outcome import Scoring


def half_up(numerator: int, denominator: int) -> int:
    """The nearest whole number to a quotient, the higher one if two are equally near."""
    return (2 * numerator + denominator) // (2 * denominator)


def number_text(value: Fraction | int) -> str:
    """`12`, `12.5` or `12.25`. For display only: a third is cut short at four decimals."""
    return f"{float(value):.4f}".rstrip("0").rstrip(".")


def scoring_text(scoring: Scoring) -> str:
    """`3-1-0, with 1 for a pairing bye`."""
    games = "-".join(map(number_text, (scoring.win, scoring.draw, scoring.loss)))
    return f"{games}, with {number_text(scoring.pairing_bye)} for a pairing bye"


def shared_ranks(ordered: Iterable[object]) -> Iterator[int]:
    """Ranks such as 1, 2, 2, 4 for values that are already in order."""
    rank, previous = 0, None
    for position, value in enumerate(ordered, 1):
        if position == 1 or value != previous:
            rank, previous = position, value
        yield rank
