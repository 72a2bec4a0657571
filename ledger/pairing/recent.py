"""What a free night needs to know of the players' recent games."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from itertools import combinations, product
from typing import NamedTuple

from ledger.pairing.boards import Board


class PastBoard(NamedTuple):
    board: Board
    day: date
    coloured: bool = True


class Meeting(NamedTuple):
    games_since: int  # of whichever of the two has played fewer since
    today: int  # how often they have met on the day of the round


@dataclass
class Recent:
    games: Counter[int] = field(default_factory=Counter)
    extra_whites: Counter[int] = field(default_factory=Counter)  # negative for more Blacks
    last_colour: dict[int, int] = field(default_factory=dict)  # 1 for White, -1 for Black
    last_bye: dict[int, int] = field(default_factory=dict)  # the higher, the later
    opponents: dict[int, dict[int, Meeting]] = field(default_factory=lambda: defaultdict(dict))
    partners: dict[int, dict[int, Meeting]] = field(default_factory=lambda: defaultdict(dict))


def recent_past(past: Iterable[PastBoard], day: date) -> Recent:
    """`past` is in playing order, and ends on `day` at the latest."""
    recent = Recent()
    for age, (board, played_on, coloured) in enumerate(reversed(list(past))):
        if not board.black:
            for player in board.white:
                recent.last_bye.setdefault(player, -age)
            continue
        together = [pair for side in board for pair in combinations(side, 2)]
        for met, pairs in ((recent.opponents, product(*board)), (recent.partners, together)):
            for one, other in pairs:
                since = min(recent.games[one], recent.games[other])
                since, today = met[one].get(other, (since, 0))
                met[one][other] = met[other][one] = Meeting(since, today + (played_on == day))
        recent.games.update(board.players)
        for side, colour in zip(board, (1, -1), strict=True):
            for player in side if coloured else ():
                recent.extra_whites[player] += colour
                recent.last_colour.setdefault(player, colour)
    return recent
