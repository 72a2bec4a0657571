"""A table over several events, by game points or by points for places."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from operator import attrgetter

from ledger.core.errors import LedgerError
from ledger.tournament.notation import shared_ranks
from ledger.tournament.ranking import Placing

_POINTS = re.compile(r"[0-9]{1,6}(?:\.[0-9]{1,4}|/[1-9])?|\.[0-9]{1,4}")


@dataclass(frozen=True, slots=True)
class SeriesRow:
    rank: int
    player: int
    total: Fraction
    scores: tuple[Fraction | None, ...]  # one for each event; None where the player was absent
    counted: tuple[bool, ...]  # which of them make up the total


def parse_place_points(text: str) -> list[Fraction]:
    """Read the points for first place, second place and so on: `10,7,5,3.5`."""
    items = [item.strip() for item in text.split(",")]
    points = list(map(Fraction, items)) if all(map(_POINTS.fullmatch, items)) else []
    if not points or points != sorted(points, reverse=True):
        raise LedgerError("ties.bad_place_points", text=text)
    return points


def series(
    events: Sequence[Sequence[Placing]],
    *,
    place_points: Sequence[Fraction] | None = None,
    best: int | None = None,
) -> list[SeriesRow]:
    """Add up the events' standings: game points, unless `place_points` is given.

    With `best`, only that many of each player's scores count; of equal ones, the earlier.
    """
    if best is not None and best < 1:
        raise LedgerError("ties.bad_best", best=best)
    scores_of: dict[int, dict[int, Fraction]] = {}
    for at, rows in enumerate(events):
        for player, score in _scores(rows, place_points).items():
            scores_of.setdefault(player, {})[at] = score

    kept = {
        player: set(sorted(scores, key=scores.__getitem__, reverse=True)[:best])
        for player, scores in scores_of.items()
    }
    totals = {
        player: sum((scores[at] for at in kept[player]), Fraction(0))
        for player, scores in scores_of.items()
    }
    order = sorted(totals, key=lambda player: (-totals[player], player))
    every_event = range(len(events))
    return [
        SeriesRow(
            rank,
            player,
            totals[player],
            tuple(scores_of[player].get(at) for at in every_event),
            tuple(at in kept[player] for at in every_event),
        )
        for player, rank in zip(order, shared_ranks(totals[each] for each in order), strict=True)
    ]


def _scores(
    rows: Sequence[Placing], place_points: Sequence[Fraction] | None
) -> dict[int, Fraction]:
    # A name on the entry list alone earns no place.
    present = [row for row in rows if row.games or row.forfeit_wins or row.points]
    if place_points is None:
        return {row.player: row.points for row in present}
    scores: dict[int, Fraction] = {}
    for _, level in groupby(present, attrgetter("rank")):
        # Players who share places share the points for them, so the sum awarded never varies.
        players = [row.player for row in level]
        pooled = sum(place_points[len(scores) : len(scores) + len(players)], Fraction(0))
        scores.update(dict.fromkeys(players, pooled / len(players)))
    return scores
