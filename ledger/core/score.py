"""A game's score as it was played."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_POINTS = re.compile(r"(?:^|-)(-?[0-9.]+)")


class Score(NamedTuple):
    """In the order of the game's sides."""

    points: tuple[float, ...]  # one for each side; in a match of sets, the sets won
    sets: tuple[tuple[int, int], ...] = ()  # none, or two or more

    @staticmethod
    def of_points(points: Iterable[float]) -> "Score":
        """Whole numbers become `int`, so that JSON has 10 and not 10.0."""
        return Score(tuple(int(each) if each == int(each) else each for each in points))

    @staticmethod
    def of_sets(sets: Iterable[tuple[int, int]]) -> "Score":
        """A single set is a plain score, since the two are written alike."""
        played = tuple(sets)
        if len(played) == 1:
            return Score(played[0])
        return Score((sum(a > b for a, b in played), sum(a < b for a, b in played)), played)

    def __str__(self) -> str:
        """`3-1`, `11-9 7-11 11-4`, or `25-20-19` among three sides."""
        return " ".join("-".join(f"{n:.15g}" for n in part) for part in self.sets or [self.points])

    @staticmethod
    def parse(stored: str) -> "Score":
        """The score whose `str` this is."""
        parts = [_POINTS.findall(part) for part in stored.split()]
        if len(parts) == 1:
            return Score.of_points(map(float, parts[0]))
        return Score.of_sets((int(first), int(second)) for first, second in parts)

    def swapped(self) -> "Score":
        """The same score with the first two sides exchanged."""
        first, second, *others = self.points
        return Score((second, first, *others), tuple((b, a) for a, b in self.sets))
