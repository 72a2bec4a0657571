"""What two rows or games have in common, whichever way round they are written."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from datetime import date
from enum import Enum, auto
from itertools import zip_longest
from typing import Any, Protocol, TypeVar

from ledger.core.extras import read_extras
from ledger.core.outcome import Outcome, Status

A = TypeVar("A", bound="Pairing")
B = TypeVar("B", bound="Pairing")


class Pairing(Protocol):
    @property
    def day(self) -> date | None: ...
    @property
    def white(self) -> Hashable: ...
    @property
    def black(self) -> Hashable: ...
    @property
    def outcome(self) -> Outcome: ...
    @property
    def coloured(self) -> bool: ...
    @property
    def extras(self) -> str | None: ...


class Cell(Enum):
    DAY = auto()
    PLAYERS = auto()
    COLOURS = auto()
    RESULT = auto()
    SCORE = auto()


def sides(game: Pairing) -> Sequence[Hashable]:
    """Each is a player or, in any order, several."""
    if not game.extras:
        return game.white, game.black
    found = read_extras(game.extras).sides(game.white, game.black)
    return [frozenset(side) if len(side) > 1 else next(iter(side), None) for side in found]


def players(game: Pairing) -> frozenset[Hashable]:
    """Who met whom. The same four people with other partners are another meeting."""
    return frozenset(sides(game))


def result(game: Pairing) -> frozenset[Hashable]:
    """Each side, with how it went for them."""
    how: Sequence[Hashable] = read_extras(game.extras).places or (
        game.outcome,
        game.outcome.swapped(),
    )
    return frozenset(zip_longest(sides(game), how))


def _scores(game: Pairing) -> frozenset[Hashable] | None:
    if not (score := read_extras(game.extras).score):
        return None
    figures = zip(*(score.sets or [score.points]), strict=True)
    return frozenset(zip(sides(game), figures, strict=True))


def was_played(game: Pairing) -> bool:
    return game.outcome.status in (Status.PLAYED, Status.UNRATED)


def is_swapped(game: Pairing, other: Pairing) -> bool:
    (white, black, *more), (their_white, their_black, *_) = sides(game), sides(other)
    return not more and white != their_white and (white == their_black or black == their_white)


def facing(game: Pairing, other: Pairing) -> Outcome:
    """The outcome of `game`, with its sides arranged as `other` has them."""
    return game.outcome.swapped() if is_swapped(game, other) else game.outcome


def differences(game: Pairing, other: Pairing) -> set[Cell]:
    """What `game` states and `other` has otherwise."""
    differs = {
        Cell.DAY: game.day is not None and game.day != other.day,
        Cell.PLAYERS: players(game) != players(other),
        Cell.COLOURS: game.coloured and other.coloured and is_swapped(game, other),
        Cell.RESULT: result(game) != result(other)
        if len(sides(game)) > 2
        else facing(game, other) is not other.outcome,
        Cell.SCORE: None not in (scores := (_scores(game), _scores(other)))
        and scores[0] != scores[1],
    }
    return {cell for cell in Cell if differs[cell]}


def pair_off(
    rows: Mapping[int, A],
    others: Mapping[int, B],
    keys: Iterable[Callable[[Any], Hashable]],
    fits: Callable[[A, B], bool] = lambda row, other: True,
) -> dict[int, int]:
    """Pair rows with others, one to one and in order, by each key in turn."""
    pairs: dict[int, int] = {}
    for key in keys if rows and others else ():
        taken = set(pairs.values())
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for number, other in others.items():
            if number not in taken:
                waiting[key(other)].append(number)
        for index, row in rows.items():
            if index not in pairs and (alike := waiting.get(key(row))):
                # A few are enough, and trying them all would make the work quadratic.
                tried = (alike[at] for at in range(min(len(alike), 50)))
                if (found := next((n for n in tried if fits(row, others[n])), None)) is not None:
                    alike.remove(found)
                    pairs[index] = found
    return pairs
