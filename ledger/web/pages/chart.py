"""Where a rating chart's line and labels go, as percentages, so that it fits any width."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from math import ceil, floor
from typing import NamedTuple

from ledger.store.members import months_before

_MOST_POINTS = 400
_MOST_DATES = 5
_STEPS = (10, 20, 50, 100, 200, 500, 1000, 5000)
_RANGES_IN_MONTHS = (3, 12)

Point = tuple[date, float]


class Chart(NamedTuple):
    months: int | None  # how far back it goes; None for the whole career
    points: list[Point]
    line: str  # SVG points in a box of 100 by 100
    values: str  # each point's day and whole rating, for static/player.js
    end: float  # the height of the last point
    levels: list[tuple[float, int]]
    dates: list[tuple[float, date]]
    date_format: str


def rating_charts(steps: Sequence[Point]) -> list[Chart]:
    """One for each range that the career is longer than, and then the whole of it."""
    if len(steps) < 2:
        return []
    # The opening rating stands on the eve of the first game, and each day at its last rating.
    first, opening = steps[0]
    points = sorted({first - timedelta(days=1): opening, **dict(steps[1:])}.items())
    charts = []
    for months in _RANGES_IN_MONTHS:
        since = months_before(points[-1][0], months)
        if earlier := [rating for day, rating in points if day < since]:
            held = {since: earlier[-1]} | {day: rating for day, rating in points if day >= since}
            charts.append(_chart(months, list(held.items())))
    return [*charts, _chart(None, points)]


def _chart(months: int | None, every_day: list[Point]) -> Chart:
    points = _telling(every_day)
    lowest, highest = min(rating for _, rating in points), max(rating for _, rating in points)
    step = next((step for step in _STEPS if highest - lowest <= 4 * step), _STEPS[-1])
    low = floor(lowest / step) * step
    high = max(ceil(highest / step) * step, low + step)
    first, last = points[0][0], points[-1][0]
    days = (last - first).days or 1

    def height(rating: float) -> float:
        return 100 * (high - rating) / (high - low)

    def across(day: date) -> float:
        return 100 * (day - first).days / days

    date_format, ticks = _ticks(first, last)
    return Chart(
        months,
        points,
        " ".join([f"{across(day):.2f},{height(rating):.1f}" for day, rating in points]),
        " ".join([f"{day},{floor(rating + 0.5)}" for day, rating in points]),
        round(height(points[-1][1]), 1),
        [(round(height(level), 1), level) for level in range(low, high + 1, step)],
        [(round(across(day), 1), day) for day in ticks],
        date_format,
    )


def _ticks(first: date, last: date) -> tuple[str, list[date]]:
    """The first days of years, or else of months, or else the two ends."""
    months = list(_month_starts(first, last))
    years = [day for day in months if day.month == 1]
    if len(years) > 2:
        return "%Y", years[:: ceil(len(years) / _MOST_DATES)]
    if len(months) > 1:
        return "%b %Y", months[:: ceil(len(months) / (_MOST_DATES - 2))]
    return "", [first, last]


def _month_starts(first: date, last: date) -> Iterator[date]:
    for month in range(first.year * 12 + first.month, last.year * 12 + last.month):
        yield date(month // 12, month % 12 + 1, 1)


def _telling(points: list[Point]) -> list[Point]:
    """Of a long career, the ends and each stretch's top and bottom, so that no peak is lost."""
    if len(points) <= _MOST_POINTS:
        return points
    stretch = ceil(2 * len(points) / _MOST_POINTS)
    kept = {points[0], points[-1]}
    for start in range(0, len(points), stretch):
        part = sorted(points[start : start + stretch], key=lambda point: point[1])
        kept |= {part[0], part[-1]}
    return sorted(kept)
