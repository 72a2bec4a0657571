"""What every reader is given and what it returns."""

from collections.abc import Iterable, Mapping, MutableSequence, Set
from dataclasses import dataclass, field, fields
from datetime import date
from fractions import Fraction
from itertools import compress
from typing import TYPE_CHECKING, NamedTuple

from ledger.core.errors import Problem
from ledger.core.messages import Message, Place
from ledger.core.outcome import Outcome, Scoring, System
from ledger.core.questions import Answers
from ledger.core.score import Score

if TYPE_CHECKING:
    from ledger.tournament.teams.details import TeamDetails


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """The organiser's answers about a file."""

    columns: str | None = None  # "white=A,black=B,result=3"
    day_first: bool | None = None
    sheet: str | None = None
    encoding: str | None = None
    # Every `Reading.to_remember` that the ledger has kept.
    remembered: Mapping[str, str] = field(default_factory=dict)
    answers: Answers = field(default_factory=Answers)
    speed: str | None = None  # of an online site's export, only the games of this speed
    day: date | None = None  # --date: dates that have no year start here


@dataclass(frozen=True, slots=True, eq=False)
class Person:
    """Somebody as one file names them.

    A reader makes one object for each distinct name and ID, and two for namesakes that the file
    itself tells apart. Comparing by identity keeps a million look-ups quick.
    """

    name: str
    fide_id: str | None = None
    born: int | None = None


@dataclass(frozen=True, slots=True)
class EntrantRecord:
    person: Person
    start_no: int | None = None
    rating: int | None = None  # None: the file shows this player as unrated
    bonus: Fraction = Fraction(0)  # points that the arbiter added or took away


@dataclass(slots=True, eq=False)
class EventRecord:
    """An event as one file describes it; one object each. What it does not state is None."""

    name: str
    start: date | None = None
    end: date | None = None
    system: System | None = None
    rounds: int | None = None
    tiebreaks: str | None = None  # "BH/C1,BH,SB"
    scoring: Scoring | None = None
    # Filled only by files that list the whole field, as TRF and crosstables do.
    entrants: list[EntrantRecord] = field(default_factory=list)
    teams: "TeamDetails | None" = None  # only from the TRF of a team event


class Particulars(NamedTuple):
    """What a game has beyond two players and a result.

    The game's `white` and `black` are the first players of the first two sides, and its `outcome`
    is the result between those sides. Of two sides, one is empty where `white` or `black` is None.
    """

    sides: tuple[tuple[Person, ...], ...] = ()  # empty for two single players
    places: tuple[int, ...] = ()  # of three sides or more, which come best first; none if unplayed
    score: Score | None = None
    teams: tuple[str, str] | None = None  # of the first side and of the second
    board: int | None = None


@dataclass(slots=True)
class GameColumns:
    """Games in file order, as lists of equal length: far quicker and smaller than row objects.

    A table that runs newest first is given from the bottom up.
    A bye has its player in `white`. Otherwise a side is None only for an unnamed opponent
    (`?`, `N.N.`, `Guest`), and the outcome is then never a rated one.
    """

    line: MutableSequence[int] = field(default_factory=list)
    sheet: list[str | None] = field(default_factory=list)
    white: list[Person | None] = field(default_factory=list)
    black: list[Person | None] = field(default_factory=list)
    outcome: list[Outcome] = field(default_factory=list)
    coloured: list[bool] = field(default_factory=list)  # False: who had White is not known
    day: list[date | None] = field(default_factory=list)
    time: list[int | None] = field(default_factory=list)  # seconds after midnight
    event: list[EventRecord | None] = field(default_factory=list)
    round: list[str | None] = field(default_factory=list)  # "3", "3.10", "QF"
    white_rating: list[int | None] = field(default_factory=list)
    black_rating: list[int | None] = field(default_factory=list)
    particulars: list[Particulars | None] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.line)

    def drop(self, rows: Set[int]) -> None:
        if rows:
            # `compress` takes half as long as a comprehension, on so many long columns.
            kept = [row not in rows for row in range(len(self))]
            for column in fields(self):
                setattr(self, column.name, list(compress(getattr(self, column.name), kept)))

    def swap_sides(self, row: int) -> None:
        """Exchange the two sides of a game."""
        self.white[row], self.black[row] = self.black[row], self.white[row]
        ratings = self.black_rating[row], self.white_rating[row]
        self.white_rating[row], self.black_rating[row] = ratings
        self.outcome[row] = self.outcome[row].swapped()
        if own := self.particulars[row]:
            score, teams = own.score and own.score.swapped(), own.teams and own.teams[::-1]
            self.particulars[row] = own._replace(sides=own.sides[::-1], score=score, teams=teams)

    def players(self, row: int) -> list[Person]:
        """Everybody who is named in a game."""
        own = self.particulars[row]
        if own and own.sides:
            return [person for side in own.sides for person in side]
        return [person for person in (self.white[row], self.black[row]) if person]

    def reverse(self) -> None:
        for column in fields(self):
            getattr(self, column.name).reverse()

    def add(
        self,
        line: int,
        white: Person | None,
        black: Person | None,
        outcome: Outcome,
        *,
        sheet: str | None = None,
        coloured: bool = True,
        day: date | None = None,
        time: int | None = None,
        event: EventRecord | None = None,
        round: str | None = None,
        white_rating: int | None = None,
        black_rating: int | None = None,
        particulars: Particulars | None = None,
    ) -> None:
        self.line.append(line)
        self.sheet.append(sheet)
        self.white.append(white)
        self.black.append(black)
        self.outcome.append(outcome)
        self.coloured.append(coloured)
        self.day.append(day)
        self.time.append(time)
        self.event.append(event)
        self.round.append(round)
        self.white_rating.append(white_rating)
        self.black_rating.append(black_rating)
        self.particulars.append(particulars)


def place(file_name: str, line: int, sheet: str | None = None) -> str:
    """Where a problem is, as the organiser's editor or spreadsheet numbers it."""
    return Place(f"{file_name}[{sheet}]:{line}" if sheet else f"{file_name}:{line}")


def located(
    file_name: str, faults: Iterable[tuple[int, Message]], sheet: str | None = None
) -> list[Problem]:
    """A problem for each line and its fault, in order of line."""
    in_order = sorted(faults, key=lambda fault: fault[0])
    return [Problem(place(file_name, line, sheet), fault) for line, fault in in_order]


@dataclass(slots=True)
class Reading:
    """One file of results. A row with a problem is not among the games."""

    file_name: str
    games: GameColumns = field(default_factory=GameColumns)
    problems: list[Problem] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    void_days: list[date | None] = field(default_factory=list)  # of each row marked void
    format: str = "table"  # or "trf" or "pgn". A source keeps to one
    assumed_code_page: bool = False  # neither the organiser nor the bytes have said which
    took_year: bool = False  # `ReadOptions.day` gave the dates their year
    online_ratings: bool = False  # lichess and chess.com rate on scales of their own
    # Answers to keep for later copies of the file. Neither keys nor values hold a person's name.
    to_remember: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class RosterEntry:
    line: int
    person: Person
    rating: int | None = None  # in hundredths: a club's own list may have decimals
    games: int | None = None
    k: int | None = None  # as FIDE lists it


@dataclass(slots=True)
class Roster:
    """One file of players."""

    file_name: str
    entries: list[RosterEntry] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    to_remember: dict[str, str] = field(default_factory=dict)  # as in `Reading`
    year: int | None = None  # of a FIDE list that says when it came out
    as_of: date | None = None  # the day of its ratings, if it says


@dataclass(frozen=True, slots=True)
class ListSelection:
    """Whom to take from a FIDE list, which holds everybody in the world."""

    fide_ids: frozenset[str] = frozenset()
    name_keys: frozenset[str] = frozenset()  # taken only where one listed player has the name
    federations: frozenset[str] = frozenset()
    speed: str = "standard"  # or "rapid", "blitz": which rating of a combined list
