"""What can come of a pairing, and what each outcome is worth in an event."""

from dataclasses import astuple, dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Self

# A side's score, in half-points so that it is always a whole number.
WIN, DRAW, LOSS = 2, 1, 0


class Status(StrEnum):
    PLAYED = "played"
    UNRATED = "unrated"
    FORFEIT = "forfeit"
    BYE = "bye"
    PENDING = "pending"


class Outcome(StrEnum):
    """The value is the stored spelling. A bye's player stands on White's side."""

    status: Status
    white: int
    black: int

    def __new__(cls, code: str, status: Status, white: int, black: int) -> Self:
        outcome = str.__new__(cls, code)
        outcome._value_ = code
        outcome.status, outcome.white, outcome.black = status, white, black
        return outcome

    WHITE_WINS = "1-0", Status.PLAYED, WIN, LOSS
    BLACK_WINS = "0-1", Status.PLAYED, LOSS, WIN
    DRAWN = "1/2-1/2", Status.PLAYED, DRAW, DRAW
    # An arbiter's penalty leaves less than a point on the board.
    BOTH_LOSE = "0-0", Status.PLAYED, LOSS, LOSS
    WHITE_HALF = "1/2-0", Status.PLAYED, DRAW, LOSS
    BLACK_HALF = "0-1/2", Status.PLAYED, LOSS, DRAW

    UNRATED_WHITE_WINS = "1-0 unrated", Status.UNRATED, WIN, LOSS
    UNRATED_BLACK_WINS = "0-1 unrated", Status.UNRATED, LOSS, WIN
    UNRATED_DRAWN = "1/2-1/2 unrated", Status.UNRATED, DRAW, DRAW
    UNRATED_BOTH_LOSE = "0-0 unrated", Status.UNRATED, LOSS, LOSS
    UNRATED_WHITE_HALF = "1/2-0 unrated", Status.UNRATED, DRAW, LOSS
    UNRATED_BLACK_HALF = "0-1/2 unrated", Status.UNRATED, LOSS, DRAW

    WHITE_BY_FORFEIT = "+/-", Status.FORFEIT, WIN, LOSS
    BLACK_BY_FORFEIT = "-/+", Status.FORFEIT, LOSS, WIN
    DOUBLE_FORFEIT = "-/-", Status.FORFEIT, LOSS, LOSS

    PAIRING_BYE = "bye", Status.BYE, WIN, LOSS
    FULL_BYE = "full-point bye", Status.BYE, WIN, LOSS
    HALF_BYE = "half-point bye", Status.BYE, DRAW, LOSS
    ZERO_BYE = "zero-point bye", Status.BYE, LOSS, LOSS

    PENDING = "*", Status.PENDING, LOSS, LOSS

    @staticmethod
    def of(status: Status, white: int, black: int) -> "Outcome | None":
        """The outcome with these scores, or None if there is no such thing."""
        return _BY_SCORES.get((status, white, black))

    def swapped(self) -> "Outcome":
        """The same outcome with the two sides exchanged."""
        if self.status is Status.BYE:
            return self
        return _BY_SCORES[self.status, self.black, self.white]

    def unrated(self) -> "Outcome":
        """The same scores in a game that moves no rating."""
        if self.status is not Status.PLAYED:
            return self
        return _BY_SCORES[Status.UNRATED, self.white, self.black]


_BY_SCORES = {(each.status, each.white, each.black): each for each in reversed(Outcome)}
RATED = tuple(each for each in Outcome if each.status is Status.PLAYED)
BYES = tuple(each for each in Outcome if each.status is Status.BYE)


class System(StrEnum):
    """How an event is paired."""

    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"
    FREE = "free"  # ladders, knockouts and club nights


@dataclass(frozen=True, slots=True)
class Scoring:
    """An event's points. A forfeit win and a full-point bye are worth a win."""

    win: Fraction = Fraction(1)
    draw: Fraction = Fraction(1, 2)
    loss: Fraction = Fraction(0)
    pairing_bye: Fraction = Fraction(1)
    absence: Fraction = Fraction(0)  # a zero-point bye or a forfeit loss

    def __str__(self) -> str:
        return " ".join(map(str, astuple(self)))

    @staticmethod
    def parse(stored: str) -> "Scoring":
        return Scoring(*map(Fraction, stored.split()))

    def points(self, outcome: Outcome, score: int) -> Fraction:
        """What the side that made `score` (WIN, DRAW or LOSS) in `outcome` receives."""
        if outcome is Outcome.PENDING:
            return Fraction(0)
        if outcome is Outcome.PAIRING_BYE:
            return self.pairing_bye
        if score == LOSS and outcome.status in (Status.FORFEIT, Status.BYE):
            return self.absence
        return (self.loss, self.draw, self.win)[score]
