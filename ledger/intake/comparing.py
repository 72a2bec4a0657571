"""What two rows or games have in common, whichever way round they are written."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping
from datetime import date
from enum import Enum, auto
from typing import Any, Protocol, TypeVar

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


class Cell(Enum):
    DAY = auto()
    PLAYERS = auto()
    COLOURS = auto()
    RESULT = auto()


def players(game: Pairing) -> frozenset[Hashable]:
    return frozenset((game.white, game.black))


def result(game: Pairing) -> frozenset[Hashable]:
    """Both players, each with how it went for them."""
    return frozenset(((game.white, game.outcome), (game.black, game.outcome.swapped())))


def was_played(game: Pairing) -> bool:
    return game.outcome.status in (Status.PLAYED, Status.UNRATED)


def is_swapped(game: Pairing, other: Pairing) -> bool:
    return game.white != other.white and (game.white == other.black or game.black == other.white)


def facing(game: Pairing, other: Pairing) -> Outcome:
    """The outcome of `game`, with its sides arranged as `other` has them."""
    return game.outcome.swapped() if is_swapped(game, other) else game.outcome


def differences(game: Pairing, other: Pairing) -> set[Cell]:
    """What `game` states and `other` has otherwise."""
    differs = {
        Cell.DAY: game.day is not None and game.day != other.day,
        Cell.PLAYERS: players(game) != players(other),
        Cell.COLOURS: game.coloured and other.coloured and is_swapped(game, other),
        Cell.RESULT: facing(game, other) is not other.outcome,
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
