"""What goes into the processor and what comes out. Amounts are hundredths of a point."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from operator import itemgetter
from typing import Any, NamedTuple

import orjson

from ledger.core.extras import read_extras
from ledger.core.outcome import Outcome


class Game(NamedTuple):
    """A game as the processor sees it. Only rated games are sure to have both players."""

    id: int
    day: date
    white: int
    black: int
    outcome: Outcome
    time: int | None = None
    event: int | None = None
    round: str | None = None
    coloured: bool = True
    source: int = 0
    void: bool = False
    by_round: bool | None = None
    extras: str | None = None

    @property
    def sides(self) -> list[list[int]]:
        return read_extras(self.extras).sides(self.white, self.black)

    @property
    def players(self) -> list[int]:
        return [player for side in self.sides for player in side]


def game_field(*names: str) -> Callable[[Game], Any]:
    """`attrgetter` for games, at a third of the cost."""
    return itemgetter(*map(Game._fields.index, names))


class Adjustment(NamedTuple):
    id: int
    day: date
    player: int
    points: int
    rating: int | None = None  # of a dated list, which sets it
    games: int | None = None


class Opening(NamedTuple):
    rating: int | None = None
    games: int | None = None
    peak: int | None = None  # the highest rating before this one


@dataclass(slots=True)
class PlayerState:
    """All that any rule needs to know of a player's past."""

    rating: int | None = None
    games: int = 0
    peak: int = 0
    results: list[int] = field(default_factory=lambda: [0, 0, 0])  # indexed by LOSS, DRAW, WIN
    last_played: date | None = None
    opening: int | None = None
    carry: str | None = None  # whatever else a rule set must remember, as JSON
    born: int | None = None

    def record(self, rating: int | None, score: int, day: date) -> None:
        """Count a game that left the player on `rating`."""
        self.games += 1
        self.results[score] += 1
        self.last_played = day
        self.rating = rating
        if rating is not None and rating > self.peak:
            self.peak = rating

    def move_to(self, rating: int | None) -> None:
        self.rating = rating
        self.peak = max(self.peak, rating or 0)


class Side(NamedTuple):
    """What a game did to one player. `games` is None if it did not count for them."""

    before: int | None = None
    games: int | None = None
    k: int | None = None
    k_step: int | None = None
    expected: int | None = None
    delta: int | None = None
    used: int | None = None  # the listed rating, under rules that fix ratings for a period


# The game's ID, White's Side, Black's Side, any later period it counts in, and others' Sides.
# Flat and unnamed because a million of them are made and written in one go.
GameChange = tuple[Any, ...]
Figures = tuple[int | None, ...]  # a `Side`, or a plain tuple of its fields
WHITE_SIDE, BLACK_SIDE = 1, 1 + len(Side._fields)  # where each begins
DEFERRED_TO = BLACK_SIDE + len(Side._fields)


def game_change(game: int, effects: Sequence[Figures], deferred_to: date | None) -> GameChange:
    """From each player's figures, in the order of the game's seats."""
    white, black, *others = effects
    text = orjson.dumps(others, default=tuple).decode() if others else None
    return game, *white, *black, deferred_to, text


def sides_in(change: GameChange) -> list[Side]:
    """White's, Black's and then the others'. `tuple.__new__` is quickest, for whole careers."""
    flat = [change[WHITE_SIDE:BLACK_SIDE], change[BLACK_SIDE:DEFERRED_TO]]
    if change[-1]:
        flat += orjson.loads(change[-1])
    return [tuple.__new__(Side, each) for each in flat]


class ShiftKind(StrEnum):
    ADJUSTMENT = "adjustment"
    ROUNDING = "rounding"
    FIRST_RATING = "first rating"
    FLOOR = "floor"
    LIST = "rating list"


class Shift(NamedTuple):
    """A move of rating that belongs to no game."""

    player: int
    day: date
    kind: ShiftKind
    games: int  # the player's count at that moment, which places it among their games
    before: int | None
    after: int | None
    adjustment: int | None = None
    listed_games: int | None = None  # their count from then on, by a dated list

    @property
    def delta(self) -> int:
        return (self.after or 0) - (self.before or 0)


class Snapshot(NamedTuple):
    """A player at the end of a period in which they were active."""

    player: int
    rating: int | None
    change: int
    games: int
    period_games: int
    peak: int
    losses: int
    draws: int
    wins: int
    last_played: date | None
    opening: int | None
    carry: str | None

    @property
    def previous_games(self) -> int:
        """Those played before the ledger's first, which came with the opening rating."""
        return max(0, self.games - self.wins - self.draws - self.losses)

    def resumed(self, born: int | None) -> PlayerState:
        results = [self.losses, self.draws, self.wins]
        return PlayerState(
            self.rating,
            self.games,
            self.peak,
            results,
            self.last_played,
            self.opening,
            self.carry,
            born,
        )


class RatedPeriod(NamedTuple):
    start: date
    changes: list[GameChange]
    shifts: list[Shift]
    snapshots: list[tuple[Any, ...]]  # the fields of `Snapshot`; plain tuples are quicker to copy
