"""Where a rating chart's line and labels go, as percentages, so that it fits any width."""

from collections.abc import Sequence
from datetime import date
from math import ceil, floor
from typing import NamedTuple

_MOST_POINTS = 400
_STEPS = (10, 20, 50, 100, 200, 500, 1000, 5000)


class Chart(NamedTuple):
    line: str  # SVG points in a box of 100 by 100
    end: float  # the height of the last point
    levels: list[tuple[float, int]]
    dates: list[tuple[float, str]]
    summary: str


def rating_chart(points: Sequence[tuple[date, float]]) -> Chart | None:
    if len(points) < 2:
        return None
    ratings = [rating for _, rating in points]
    lowest, highest = min(ratings), max(ratings)
    step = next((step for step in _STEPS if highest - lowest <= 4 * step), _STEPS[-1])
    low = floor(lowest / step) * step
    high = max(ceil(highest / step) * step, low + step)

    def height(rating: float) -> float:
        return round(100 * (high - rating) / (high - low), 1)

    # Game by game, not day by day: a weekend's six games would otherwise be one upright stroke.
    last = len(points) - 1
    line = " ".join(f"{100 * at / last:.2f},{height(ratings[at])}" for at in _telling(ratings))
    is_long = (points[-1][0] - points[0][0]).days > 180
    dates: dict[str, float] = {}
    for at in (0, last, last // 3, 2 * last // 3):
        day = points[at][0]
        dates.setdefault(f"{day:%b %Y}" if is_long else f"{day.day} {day:%b}", 100 * at / last)
    return Chart(
        line,
        height(ratings[-1]),
        [(height(level), level) for level in range(low, high + 1, step)],
        [(round(place, 1), label) for label, place in dates.items()],
        f"Rating game by game, from {ratings[0]:.0f} on {points[0][0]} to {ratings[-1]:.0f} on "
        f"{points[-1][0]}; lowest {lowest:.0f}, highest {highest:.0f}.",
    )


def _telling(ratings: Sequence[float]) -> list[int]:
    """Of a long career, the ends and each stretch's top and bottom, so that no peak is lost."""
    stretch = ceil(2 * len(ratings) / _MOST_POINTS)
    kept = {0, len(ratings) - 1}
    for start in range(0, len(ratings), stretch):
        part = ratings[start : start + stretch]
        kept |= {start + part.index(min(part)), start + part.index(max(part))}
    return sorted(kept)
