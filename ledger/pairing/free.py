"""A free night: close ratings, fresh opponents and partners, even colours, the bye in turn.

Every cost is the square of the gap in ratings that would be as bad.
"""

from collections.abc import Mapping
from itertools import product

from ledger.pairing.boards import Board, Round
from ledger.pairing.matching import cheapest_pairs
from ledger.pairing.recent import Meeting, Recent

_MET_TODAY = 20_000**2
_MET_LAST = 5_000**2  # more than any real gap
_MET_EARLIER = 800**2  # halved for each game since
_SAME_COLOUR_DUE = 75  # times the cube of the games by which both are out of balance


def free_round(ratings: Mapping[int, int], recent: Recent) -> Round:
    """`ratings` has everybody who is present."""
    playing, byes = _take_byes(ratings, recent, 2)

    def cost(one: int, other: int) -> int:
        whites = recent.extra_whites[one], recent.extra_whites[other]
        clash = min(map(abs, whites)) if whites[0] * whites[1] > 0 else 0
        gap, met = ratings[one] - ratings[other], recent.opponents[one].get(other)
        return gap**2 + (clash**3 * _SAME_COLOUR_DUE) ** 2 + _repeat_cost(met)

    pairs = cheapest_pairs(playing, cost)
    return [_with_colours((one,), (other,), recent) for one, other in pairs] + byes


def doubles_round(ratings: Mapping[int, int], recent: Recent) -> Round:
    """Partners first, so that every side is near the average; then opponents."""
    playing, byes = _take_byes(ratings, recent, 4)
    average = sum(ratings[player] for player in playing) // len(playing)

    def as_partners(one: int, other: int) -> int:
        gap = (ratings[one] + ratings[other]) // 2 - average
        return gap**2 + _repeat_cost(recent.partners[one].get(other))

    def as_opponents(side: tuple[int, int], others: tuple[int, int]) -> int:
        gap = (sum(ratings[p] for p in side) - sum(ratings[p] for p in others)) // 2
        # With four meetings to a game some must repeat, so even sides count for more.
        met = (recent.opponents[one].get(other) for one, other in product(side, others))
        return gap**2 + sum(min(_repeat_cost(each), _MET_EARLIER) for each in met) // 256

    sides = cheapest_pairs(playing, as_partners)
    return [_with_colours(*pair, recent) for pair in cheapest_pairs(sides, as_opponents)] + byes


def _take_byes(ratings: Mapping[int, int], recent: Recent, seats: int) -> tuple[list[int], Round]:
    """Those who play, strongest first, and the byes.

    A bye goes to whoever has gone longest without one. Among equals, regulars give way.
    """
    never = min(recent.last_bye.values(), default=0) - 1
    in_turn = sorted(
        ratings, key=lambda p: (recent.last_bye.get(p, never), -recent.games[p], ratings[p], -p)
    )
    spare = len(ratings) % seats
    playing = sorted(in_turn[spare:], key=lambda player: (-ratings[player], player))
    return playing, [Board((player,)) for player in in_turn[:spare]]


def _repeat_cost(met: Meeting | None) -> int:
    if met is None:
        return 0
    lately = _MET_EARLIER >> met.games_since if met.games_since else _MET_LAST
    return lately + met.today * _MET_TODAY


def _with_colours(stronger: tuple[int, ...], weaker: tuple[int, ...], recent: Recent) -> Board:
    """White goes to who has had it less, then to who had Black last, then to the weaker."""

    def had_white(side: tuple[int, ...]) -> tuple[int, int]:
        extra = sum(recent.extra_whites[player] for player in side)
        return extra, sum(recent.last_colour.get(player, 0) for player in side)

    return Board(*sorted((weaker, stronger), key=had_white))
