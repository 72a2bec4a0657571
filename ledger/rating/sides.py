"""The rule for any game: each side's score, and the score expected of it."""

from collections.abc import Iterable
from operator import truediv

from ledger.core.extras import Extras
from ledger.core.outcome import Outcome
from ledger.rating.rules import Rules


def side_scores(rules: Rules, outcome: Outcome, extras: Extras) -> list[float]:
    """The mean, over the other sides, of 1, ½ or 0, or of the share of the points."""
    points = extras.score.points if extras.score and rules.score == "share" else None
    places = extras.places
    if not (points or places):
        return [outcome.white / 2, outcome.black / 2]

    def against(own: int, other: int) -> float:
        if points and min(points[own], points[other]) >= 0 and points[own] + points[other]:
            return points[own] / (points[own] + points[other])
        if not places:
            return (outcome.black if own else outcome.white) / 2
        return 0.5 if places[own] == places[other] else float(places[own] < places[other])

    if len(places) < 3:
        return [against(0, 1), against(1, 0)]
    sides = range(len(places))
    return [sum(against(own, n) for n in sides if n != own) / (len(sides) - 1) for own in sides]


def expected_scores(
    rules: Rules, ratings: Iterable[tuple[int, int]], coloured: bool
) -> list[float]:
    """For each side, from each player's side and rating. A side's rating is their mean."""
    totals, sizes = [0, 0], [0, 0]
    for side, rating in ratings:
        if side == len(totals):
            totals.append(0)
            sizes.append(0)
        totals[side] += rating
        sizes[side] += 1
    means = list(map(truediv, totals, sizes))
    if len(means) == 2:
        first = rules.expected_score(means[0] - means[1] + (rules.advantage if coloured else 0))
        return [first, 1.0 - first]
    # The sum includes the half point that a side expects against itself.
    sums = (sum(rules.expected_score(own - other) for other in means) for own in means)
    return [(total - 0.5) / (len(means) - 1) for total in sums]
