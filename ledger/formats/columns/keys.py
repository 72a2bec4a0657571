"""What a column of results can hold, and the shapes that a table can have."""

from collections.abc import Mapping
from enum import Enum, StrEnum, auto
from typing import NamedTuple, TypeVar

Value = TypeVar("Value")


class Role(StrEnum):
    """What a column holds. White stands for the side named first, whatever the sport."""

    WHITE = "white"
    BLACK = "black"
    RESULT = "result"
    WINNER = "winner"
    DRAW = "draw"
    WHITE_SCORE = "white_score"
    BLACK_SCORE = "black_score"
    DATE = "date"
    TIME = "time"
    YEAR = "year"  # these two only where the date column lacks them
    MONTH = "month"
    ROUND = "round"
    EVENT = "event"
    WHITE_RATING = "white_rating"
    BLACK_RATING = "black_rating"
    WHITE_FIDE_ID = "white_fide_id"
    BLACK_FIDE_ID = "black_fide_id"
    WHITE_ID = "white_id"  # these two only in the ledger's own game list
    BLACK_ID = "black_id"
    STATUS = "status"
    RATED = "rated"
    COLOURED = "coloured"
    WHITE_TEAM = "white_team"
    BLACK_TEAM = "black_team"
    BOARD = "board"
    WHITE_COLOUR = "white_colour"  # on a league card, the colour that the first side had
    BLACK_COLOUR = "black_colour"
    SCORE = "score"  # beside a result, which decides
    # In games of several sides. Each is one player's, or a list with an item for every side.
    POINTS = "points"
    PLACE = "place"
    SIDE = "side"
    GAME = "game"  # these two tell one game's rows from another's
    TITLE = "title"  # what was played, or else a table's number


class Sides(StrEnum):
    """How a table calls its two sides. Where it has two ways, the earlier names the players."""

    COLOURS = "colours"
    HOME_AWAY = "home_away"
    NUMBERS = "numbers"
    LETTERS = "letters"
    OPPONENTS = "opponents"
    WINNER_LOSER = "winner_loser"


class Shape(Enum):
    TWO_SIDES = auto()
    RANKED = auto()  # columns for each of several sides; scores, places or a winner rank them
    IN_ORDER = auto()  # a column for each place
    LISTED = auto()  # all the sides in one cell
    PLAYER_ROWS = auto()  # a row for each player of a game


class Holds(Enum):
    NAME = auto()
    POINTS = auto()
    PLACE = auto()
    SET = auto()  # both sides' points, as in 11-9
    SET_POINTS = auto()


class Part(NamedTuple):
    """A column of which a table can have any number: a partner, a further side, a set."""

    holds: Holds
    side: int
    number: int  # of the player in their side, or of the set; from 0


Key = Role | Part

_PARTS = {
    Role.WHITE: Part(Holds.NAME, 0, 0),
    Role.BLACK: Part(Holds.NAME, 1, 0),
    Role.WHITE_SCORE: Part(Holds.POINTS, 0, 0),
    Role.BLACK_SCORE: Part(Holds.POINTS, 1, 0),
}
_ROLES = {part: role for role, part in _PARTS.items()}


def key_of(holds: Holds, side: int, number: int = 0) -> Key:
    """The first players and the points of the first two sides go by their roles."""
    part = Part(holds, side, number)
    return _ROLES.get(part, part)


def part_of(key: Key) -> Part | None:
    return key if isinstance(key, Part) else _PARTS.get(key)


def by_side(columns: Mapping[Key, Value], holds: Holds) -> list[list[Value]]:
    """The columns that hold this, in order, for each side that has any."""
    parts = {part: key for key in columns if (part := part_of(key)) and part.holds is holds}
    sides: dict[int, list[Value]] = {}
    for part in sorted(parts, key=lambda part: part[1:]):
        sides.setdefault(part.side, []).append(columns[parts[part]])
    return list(sides.values())


def name_columns(columns: Mapping[Key, Value]) -> list[Value]:
    return [column for side in by_side(columns, Holds.NAME) for column in side]


def is_set(key: Key) -> bool:
    return isinstance(key, Part) and key.holds in (Holds.SET, Holds.SET_POINTS)


def other_side(key: Key) -> Key:
    """What the column would hold if the first two sides changed places."""
    if isinstance(key, Part):
        return key if key.holds is Holds.SET or key.side > 1 else key._replace(side=1 - key.side)
    colour, joint, detail = key.partition("_")
    other = {"white": "black", "black": "white"}.get(colour)
    return Role(other + joint + detail) if other else key
