"""Writes an event as a FIDE Tournament Report File (TRF26, with XXR for older programs)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from itertools import count

from ledger.core.errors import LedgerError
from ledger.core.names import tidy
from ledger.core.outcome import Outcome, Scoring, Status, System
from ledger.formats.records import EntrantRecord, EventRecord, GameColumns, Person
from ledger.formats.trf.players import (
    BYE_CODES,
    FIRST_ROUND,
    NAME_END,
    NAME_START,
    RESULT_CODES,
    ROUND_WIDTH,
)
from ledger.formats.trf.remarks import full_name_remark, no_colours_remark, when_remark
from ledger.formats.wallchart.chart import WhenPlayed

_MAX_NUMBER = 9999  # start numbers and ratings have four columns
_NAME_WIDTH = NAME_END - NAME_START
_RESULT_LETTERS = {result: code for code, result in RESULT_CODES.items()}
BYE_LETTERS = {bye: code for code, bye in BYE_CODES.items()}
# Records 092 and 192. How the pairings were made is not known, hence CUSTOM.
_SYSTEM_LINES = {
    System.SWISS: ["092 Individual: Swiss-System", "192 CUSTOM_SWISS"],
    System.ROUND_ROBIN: ["092 Individual: Round Robin", "192 CUSTOM_ROUNDROBIN"],
    System.FREE: ["092 Individual: Free pairings"],
}
_NOBODY = "N.N."


@dataclass(slots=True)
class _Line:
    number: int
    entrant: EntrantRecord
    points: Fraction = Fraction(0)
    cells: dict[int, str] = field(default_factory=dict)


class _PlayerLines:
    """The player lines, filled in a game at a time."""

    def __init__(self, event: EventRecord, has_teams: bool) -> None:
        self._has_teams = has_teams
        self._scoring = event.scoring or Scoring()
        taken = {entrant.start_no for entrant in event.entrants}
        self._free_numbers = (number for number in count(1) if number not in taken)
        self._nobodies: list[_Line] = []
        self._nobodies_used: dict[int, int] = defaultdict(int)
        self.lines: dict[Person, _Line] = {}
        self.uncoloured: dict[int, list[int]] = defaultdict(list)
        for entrant in event.entrants:
            self._enter(entrant)

    def _enter(self, entrant: EntrantRecord) -> _Line:
        number = entrant.start_no or next(self._free_numbers)
        if number > _MAX_NUMBER:
            raise LedgerError("trf.too_many_players", most=_MAX_NUMBER)
        line = self.lines[entrant.person] = _Line(number, entrant, entrant.bonus)
        return line

    def _line(self, person: Person | None, round_no: int) -> _Line:
        if person:
            return self.lines.get(person) or self._enter(EntrantRecord(person))
        # Every opponent needs a line, and no line has room for two games in a round.
        if self._nobodies_used[round_no] == len(self._nobodies):
            self._nobodies.append(self._enter(EntrantRecord(Person(_NOBODY))))
        self._nobodies_used[round_no] += 1
        return self._nobodies[self._nobodies_used[round_no] - 1]

    def add(
        self,
        round_no: int,
        white: Person | None,
        black: Person | None,
        outcome: Outcome,
        coloured: bool,
    ) -> tuple[int, int]:
        """Returns the start numbers of the two sides; a bye's opponent is 0."""
        if self._has_teams and outcome.status is Status.FORFEIT and not (white and black):
            # An empty board has no line, as it is in no team.
            line, score = (
                self._line(white or black, round_no),
                (outcome.black, outcome.white)[bool(white)],
            )
            self._fill(
                line, round_no, f"0000 - {_RESULT_LETTERS[outcome.status, score]}", outcome, score
            )
            return line.number, 0
        first = self._line(white, round_no)
        if outcome.status is Status.BYE:
            # FIDE's checker takes a forfeited match for played if its winners have a U.
            is_award = self._has_teams and outcome is Outcome.PAIRING_BYE
            cell = f"0000 - {'+' if is_award else BYE_LETTERS[outcome]}"
            self._fill(first, round_no, cell, outcome, outcome.white)
            return first.number, 0
        second = self._line(black, round_no)
        # FIDE's checker cannot join the two sides of a game without colours.
        if not coloured:
            self.uncoloured[round_no] += [first.number, second.number]
        sides = (first, second, "w", outcome.white), (second, first, "b", outcome.black)
        for line, other, colour, score in sides:
            cell = f"{other.number:4} {colour} {_RESULT_LETTERS[outcome.status, score]}"
            self._fill(line, round_no, cell, outcome, score)
        return first.number, second.number

    def _fill(self, line: _Line, round_no: int, cell: str, outcome: Outcome, score: int) -> None:
        if round_no in line.cells:
            raise LedgerError(
                "trf.two_games_in_round", name=line.entrant.person.name, round=round_no
            )
        line.cells[round_no] = cell
        line.points += self._scoring.points(outcome, score)


def write_trf(
    event: EventRecord,
    games: GameColumns,
    numbers: Sequence[int] | None = None,
    teams: Sequence[str] = (),
) -> str:
    """The file's text. No player may have two games in a round.

    `numbers` gives each game's round, counted from 1, unless the games' own labels are that.
    `teams` are the records of a team event.
    """
    table = _PlayerLines(event, bool(teams))
    numbers = numbers or [int(label or "") for label in games.round]
    columns = numbers, games.white, games.black, games.outcome, games.coloured
    sides = [table.add(*game) for game in zip(*columns, strict=True)]
    last_round = max(numbers, default=0)
    round_days: dict[int, date] = {}
    for round_no, day in zip(numbers, games.day, strict=True):
        if day:
            round_days[round_no] = min(day, round_days.get(round_no, day))
    lines = sorted(table.lines.values(), key=lambda line: line.number)
    records = [
        *_header(event, lines, round_days, last_round),
        *_player_lines(lines, last_round),
        *(teams or _bonus_lines(lines)),  # among teams, record 299 is a team's
        *(
            full_name_remark(line.number, name)
            for line in lines
            if len(name := tidy(line.entrant.person.name)) > _NAME_WIDTH
        ),
        *(no_colours_remark(*each) for each in sorted(table.uncoloured.items())),
        *(
            when_remark(number, *pair, when)
            for number, pair, when in zip(
                numbers, sides, map(WhenPlayed, games.day, games.time, games.round), strict=True
            )
            if not when.day or when != WhenPlayed(round_days[number], None, str(number))
        ),
    ]
    return "\n".join(records) + "\n"


def _header(
    event: EventRecord, lines: list[_Line], round_days: dict[int, date], last_round: int
) -> Iterator[str]:
    yield f"012 {tidy(event.name)}"
    # Readers distrust round dates outside the event's own.
    days = list(round_days.values())
    if starts := days + ([event.start] if event.start else []):
        yield f"042 {min(starts):%Y/%m/%d}"
    if event.end:
        yield f"052 {max([event.end, *days]):%Y/%m/%d}"
    yield f"062 {len(lines)}"
    yield f"072 {sum(bool(line.entrant.rating) for line in lines)}"
    if event.system:
        yield from _SYSTEM_LINES[event.system]
    if round_days:
        texts = (
            f"{round_days[number]:%y/%m/%d}" if number in round_days else ""
            for number in range(1, max(round_days) + 1)
        )
        yield "132".ljust(FIRST_ROUND) + "".join(text.ljust(ROUND_WIDTH) for text in texts).rstrip()
    if event.rounds:
        yield f"142 {max(event.rounds, last_round)}"
        yield f"XXR {max(event.rounds, last_round)}"
    if scoring := event.scoring:
        values = (scoring.win, scoring.draw, scoring.loss, scoring.absence, scoring.pairing_bye)
        settings = zip("WDLAP", map(stated_points, values), strict=True)
        yield "162  " + "    ".join(letter + value for letter, value in settings)
    if event.tiebreaks:
        yield f"212 PTS,{event.tiebreaks.replace(' ', '')}"


def _player_lines(lines: list[_Line], last_round: int) -> Iterator[str]:
    # The rank is by points alone; ties share it.
    ranks: dict[Fraction, int] = {}
    for rank, points in enumerate(sorted((line.points for line in lines), reverse=True), 1):
        ranks.setdefault(points, rank)
    for line in lines:
        person = line.entrant.person
        name = tidy(person.name)[:_NAME_WIDTH]
        fide_id = person.fide_id if person.fide_id and len(person.fide_id) <= 11 else ""
        born = f"{person.born:04}/00/00" if person.born else ""
        rating = line.entrant.rating if 0 < (line.entrant.rating or 0) <= _MAX_NUMBER else ""
        cells = "".join(f"  {line.cells.get(number, ''):8}" for number in range(1, last_round + 1))
        yield (
            f"001 {line.number:4}      {name:{_NAME_WIDTH}} {rating:>4}     "
            f"{fide_id:>11} {born:10} {_points(line.points) or '':4} {ranks[line.points]:4}{cells}"
        )


def _bonus_lines(lines: list[_Line]) -> Iterator[str]:
    for line in lines:
        if line.entrant.bonus:
            yield f"299     0.0  {stated_points(line.entrant.bonus)}  000 {line.number:4}"


def _points(points: Fraction) -> str | None:
    """Four columns, or None if the exact value does not fit in them."""
    texts = (f"{float(points):4.{decimals}f}" for decimals in (1, 2, 0))
    return next((text for text in texts if len(text) == 4 and Fraction(text) == points), None)


def stated_points(points: Fraction) -> str:
    text = _points(points)
    if text is None:
        raise LedgerError("trf.points_too_wide", points=float(points))
    return text
