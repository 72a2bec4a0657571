"""Exact numbers and places, as they are written in tables."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from ledger.core.messages import Message
from ledger.core.outcome import Scoring


def half_up(numerator: int, denominator: int) -> int:
    """The nearest whole number to a quotient, the higher one if two are equally near."""
    return (2 * numerator + denominator) // (2 * denominator)


def exactly(number: float) -> Fraction | int:
    """A number as it was written, so that 0.1 and 0.2 add up to 0.3."""
    return int(number) if number == int(number) else Fraction(str(number))


def plain_number(value: Fraction | float) -> int | float:
    """12, 12.5 or 12.25. For display only: a third is cut short at four decimals."""
    rounded = round(float(value), 4)
    return int(rounded) if rounded.is_integer() else rounded


def scoring_text(scoring: Scoring) -> Message:
    points = scoring.win, scoring.draw, scoring.loss, scoring.pairing_bye
    win, draw, loss, bye = map(plain_number, points)
    return Message("ties.scoring", win=win, draw=draw, loss=loss, bye=bye)


def shared_ranks(ordered: Iterable[object]) -> Iterator[int]:
    """Ranks such as 1, 2, 2, 4 for values that are already in order."""
    rank, previous = 0, None
    for position, value in enumerate(ordered, 1):
        if position == 1 or value != previous:
            rank, previous = position, value
        yield rank
