"""Where a rating chart's line and labels go, as percentages, so that it fits any width."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import groupby
from math import ceil, floor
from operator import attrgetter, itemgetter
from typing import NamedTuple

from ledger.store.members import months_before

_MOST_POINTS = 400
_LONGEST_SLOPE = 21  # in days; through a longer absence the line stays level
_MOST_DATES = 5
_STEPS = (10, 20, 50, 100, 200, 500, 1000, 5000)
_RANGES_IN_MONTHS = (3, 12)


class Point(NamedTuple):
    time: float  # in days; a day's games are spread over the time since the day before
    day: date
    rating: float

    @property
    def whole(self) -> int:
        return floor(self.rating + 0.5)


class Chart(NamedTuple):
    months: int | None  # how far back it goes; None for the whole career
    points: list[Point]
    line: str  # SVG points in a box of 100 by 100
    values: str  # each point's day and whole rating, for static/player.js
    end: float  # the height of the last point
    levels: list[tuple[float, int]]
    dates: list[tuple[float, date]]
    date_format: str


def rating_charts(steps: Sequence[tuple[date, float]]) -> list[Chart]:
    """One for each range that the career is longer than, and then the whole of it."""
    if len(steps) < 2:
        return []
    (first, opening), *moves = sorted(steps, key=itemgetter(0))
    eve = first - timedelta(days=1)
    points = [Point(eve.toordinal(), eve, opening)]
    for day, group in groupby(moves, itemgetter(0)):
        same_day, start = list(group), day.toordinal() - 1
        if start - points[-1].time > _LONGEST_SLOPE:
            points.append(Point(start, date.fromordinal(start), points[-1].rating))
        points += [
            Point(start + at / len(same_day), day, rating)
            for at, (_, rating) in enumerate(same_day, 1)
        ]
    charts = []
    for months in _RANGES_IN_MONTHS:
        since = months_before(points[-1].day, months)
        if since > first:
            at = bisect_right(points, since, key=attrgetter("day"))
            held = Point(since.toordinal(), since, points[at - 1].rating)
            charts.append(_chart(months, [held, *points[at:]]))
    return [*charts, _chart(None, points)]


def _chart(months: int | None, every_game: list[Point]) -> Chart:
    points = _telling(every_game)
    ratings = [point.rating for point in points]
    lowest, highest = min(ratings), max(ratings)
    step = next((step for step in _STEPS if highest - lowest <= 4 * step), _STEPS[-1])
    low = floor(lowest / step) * step
    high = max(ceil(highest / step) * step, low + step)
    first, last = points[0].day, points[-1].day
    days = (last - first).days or 1

    def height(rating: float) -> float:
        return 100 * (high - rating) / (high - low)

    def across(time: float) -> float:
        return 100 * (time - points[0].time) / days

    date_format, ticks = _ticks(first, last)
    return Chart(
        months,
        points,
        " ".join([f"{across(time):.2f},{height(rating):.1f}" for time, _, rating in points]),
        " ".join([f"{point.day},{point.whole}" for point in points]),
        round(height(ratings[-1]), 1),
        [(round(height(level), 1), level) for level in range(low, high + 1, step)],
        [(round(across(day.toordinal()), 1), day) for day in ticks],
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
        part = sorted(points[start : start + stretch], key=attrgetter("rating"))
        kept |= {part[0], part[-1]}
    return sorted(kept)
