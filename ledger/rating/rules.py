"""A rule set as data, and the arithmetic that follows from it.

Settings are in points, as an organiser writes them; the methods work in hundredths.
"""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from math import floor
from typing import Literal

from ledger.rating.model import Opening, PlayerState
from ledger.rating.tables import fide_expected
from ledger.rating.units import POINT, hundredths, shown

ESTABLISHED_GAMES = 30
UNBOUNDED = 2**29

# Lets an exact half that floating point put a hair short still round as a half.
EPSILON = 1e-10

_CLASSIC_DIFFERENCES = (0, 20, 40, 60, 80, 100, 120, 140, 160, 180, 200, 300, 400)
_CLASSIC_PERCENTS = (50, 53, 58, 62, 66, 69, 73, 76, 79, 82, 84, 93, 97)


@dataclass(frozen=True)
class KStep:
    """A K and whom it is for. Ratings are compared as they are shown."""

    k: float
    games_under: int | None = None
    rating_from: int | None = None
    rating_under: int | None = None
    peak_from: int | None = None
    peak_under: int | None = None
    age_up_to: int | None = None  # the age turned in the year of the game
    slides_to: float | None = None  # K at `rating_under`, reached in a straight line


class _Bounds:
    """A step's conditions, in the form that is quickest to test."""

    def __init__(self, index: int, step: KStep) -> None:
        def bound(points: int | None, default: int) -> int:
            return default if points is None else points * POINT - POINT // 2

        self.answer = hundredths(step.k), index
        self.games_under = UNBOUNDED if step.games_under is None else step.games_under
        self.rating_from = bound(step.rating_from, -UNBOUNDED)
        self.rating_under = bound(step.rating_under, UNBOUNDED)
        self.peak_from = bound(step.peak_from, -UNBOUNDED)
        self.peak_under = bound(step.peak_under, UNBOUNDED)
        self.age_up_to = step.age_up_to
        self.slide = None if step.slides_to is None else step


@dataclass(frozen=True)
class Rules:
    base: Literal["elo", "classic", "fide"]
    k: tuple[KStep, ...]  # the first step that fits; the last fits everybody
    start: float | None = 1500
    expected: Literal["curve", "classic-table", "fide-table"] = "curve"
    cap: int | None = None
    white_advantage: float = 0
    floor: int | None = None
    update: Literal["game", "period"] = "game"
    round_to: float = 0.01
    round_each: Literal["game", "period"] = "game"
    rounding: Literal["half-away", "half-up", "toward-zero"] = "half-away"
    provisional_under: int = ESTABLISHED_GAMES
    score: Literal["result", "share"] = "result"

    def opening_state(self, given: Opening, reported: Opening, born: int | None) -> PlayerState:
        """A newcomer: the organiser's word comes first, then their first file's, then `start`."""
        stated = given if given.rating is not None else reported
        rating = stated.rating
        games = given.games if given.games is not None else stated.games
        if games is None:
            games = ESTABLISHED_GAMES if self.base == "fide" and rating is not None else 0
        if rating is None:
            rating = self.newcomer_rating
        peak = max(rating or 0, given.peak or 0)
        return PlayerState(rating, games, peak, opening=rating, born=born)

    @cached_property
    def k_for(self) -> Callable[[PlayerState, int, date], tuple[int, int]]:
        """From a player, their rating and the day, to K and the number of its step."""
        steps = [_Bounds(index, step) for index, step in enumerate(self.k)]
        conditional, otherwise = steps[:-1], steps[-1].answer

        def k_for(player: PlayerState, rating: int, day: date) -> tuple[int, int]:
            for step in conditional:
                if (
                    player.games < step.games_under
                    and step.peak_from <= player.peak < step.peak_under
                    and step.rating_from <= rating < step.rating_under
                    and (
                        step.age_up_to is None
                        or (player.born is not None and day.year - player.born <= step.age_up_to)
                    )
                ):
                    if step.slide:
                        return _slid(step.slide, rating), step.answer[1]
                    return step.answer
            return otherwise

        return k_for

    @cached_property
    def usual_k(self) -> tuple[int, int, tuple[int, int]]:
        """A number of games, a peak, and what `k_for` says from those games and under that peak.

        That covers most players, so the rater's loop seldom has to call `k_for`.
        """
        steps = [_Bounds(index, step) for index, step in enumerate(self.k)]
        games = max((step.games_under or 0 for step in self.k), default=0)
        bounds = [
            b for s in steps for b in (s.rating_from, s.rating_under, s.peak_from, s.peak_under)
        ]
        peak = min(bound for bound in bounds if bound != -UNBOUNDED)
        if any(step.age_up_to for step in self.k):
            games = UNBOUNDED
        return games, peak, self.k_for(PlayerState(peak - 1, games, peak - 1), peak - 1, date.min)

    @cached_property
    def uncapped_score(self) -> Callable[[float], float]:
        """From a lead in rating to the score expected, before any cap."""
        return _EXPECTED[self.expected]

    @cached_property
    def expected_score(self) -> Callable[[float], float]:
        """From a lead in rating to the score expected."""
        score = self.uncapped_score
        if self.cap is None:
            return score
        cap = self.cap * POINT
        return lambda lead: score(cap if lead > cap else -cap if lead < -cap else lead)

    @cached_property
    def starting_rating(self) -> int:
        return hundredths(self.start or 0)

    @property
    def newcomer_rating(self) -> int | None:
        """That of somebody who brings none; None where they begin unrated."""
        return None if self.start is None else self.starting_rating

    @cached_property
    def advantage(self) -> int:
        return hundredths(self.white_advantage)

    @cached_property
    def rounded(self) -> Callable[[float], int]:
        """From a raw change to the change that is applied."""
        return rounder(hundredths(self.round_to), self.rounding)

    def above_floor(self, before: int, after: int) -> int:
        """`after`, held at the floor. Somebody who began below it just loses nothing."""
        return after if self.floor is None else max(after, min(before, self.floor * POINT))


def rounder(unit: int, rounding: str = "half-away") -> Callable[[float], int]:
    nudge = EPSILON if rounding == "toward-zero" else 0.5 + EPSILON
    if rounding == "half-away" and unit == 1:  # the usual case, spared a division
        return lambda change: floor(change + nudge) if change >= 0.0 else -floor(nudge - change)
    if rounding == "half-up":
        return lambda change: floor(change / unit + nudge) * unit
    return lambda change: (
        floor(change / unit + nudge) * unit if change >= 0 else -floor(nudge - change / unit) * unit
    )


def _slid(step: KStep, rating: int) -> int:
    low, high = step.rating_from or 0, step.rating_under or 0
    share = max(0.0, (rating / POINT - low) / (high - low))
    return floor((step.k + ((step.slides_to or 0) - step.k) * share) * POINT + 0.5 + EPSILON)


def _curve(lead: float) -> float:
    return 1.0 / (1.0 + 10.0 ** (lead / -40_000.0))  # type: ignore[no-any-return]


def _classic_table(lead: float) -> float:
    gap = min(abs(lead) / POINT, _CLASSIC_DIFFERENCES[-1])
    upper = min(bisect_right(_CLASSIC_DIFFERENCES, gap), len(_CLASSIC_DIFFERENCES) - 1)
    near, far = _CLASSIC_DIFFERENCES[upper - 1 : upper + 1]
    low, high = _CLASSIC_PERCENTS[upper - 1 : upper + 1]
    percent = low + (high - low) * (gap - near) / (far - near)
    return (percent if lead >= 0 else 100 - percent) / 100


@lru_cache(maxsize=4096)  # listed ratings are whole, so few leads occur
def _fide_table(lead: float) -> float:
    return fide_expected(shown(int(lead)) if lead >= 0 else -shown(int(-lead))) / 100


_EXPECTED: dict[str, Callable[[float], float]] = {
    "curve": _curve,
    "classic-table": _classic_table,
    "fide-table": _fide_table,
}

ELO = Rules("elo", (KStep(40, games_under=30), KStep(10, peak_from=2400), KStep(20)))
CLASSIC = Rules(
    "classic",
    (
        KStep(30, rating_under=2000),
        KStep(30, rating_from=2000, rating_under=2400, slides_to=10),
        KStep(10),
    ),
    expected="classic-table",
    round_to=1,
)
# FIDE Rating Regulations 8.3.3 gives the steps no order. This one matches FIDE's published lists.
FIDE = Rules(
    "fide",
    (
        KStep(10, peak_from=2400),
        KStep(40, age_up_to=18, peak_under=2300),
        KStep(40, games_under=30),
        KStep(20),
    ),
    start=None,
    expected="fide-table",
    cap=400,
    floor=1400,
    update="period",
    round_to=1,
    round_each="period",
)
BUILT_IN = {"elo": ELO, "classic": CLASSIC, "fide": FIDE}
