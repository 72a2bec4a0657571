"""Ratings, changes and K are whole hundredths of a point, so that they always add up."""

from decimal import ROUND_HALF_UP, Decimal

from ledger.core.errors import LedgerError

POINT = 100
CERTAIN = 1_000_000  # expected scores are recorded in millionths
MAX_RATING = 10_000


def hundredths(points: float) -> int:
    return int((Decimal(str(points)) * POINT).to_integral_value(ROUND_HALF_UP))


def shown(rating: int) -> int:
    """The whole number printed for a rating; halves go up."""
    return (rating + POINT // 2) // POINT


def exact(amount: int | None) -> float | None:
    return None if amount is None else amount / POINT


def checked_rating(points: float) -> int:
    """A rating that somebody typed, in hundredths."""
    if not 0 <= points <= MAX_RATING:
        raise LedgerError("rules.bad_rating", rating=points, most=MAX_RATING)
    return hundredths(points)
