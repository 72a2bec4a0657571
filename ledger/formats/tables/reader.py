"""Games from the gathered cells of one or more tables.

Columns are converted whole. Only the rare odd row (a bye, a fault) is looked at on its own.
"""

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import fields
from datetime import date
from functools import cache
from itertools import compress, islice
from typing import TypeVar

from ledger.core.errors import LedgerError, Problem
from ledger.core.outcome import BYES, Outcome, Status
from ledger.formats.columns.advice import doubles_refusal
from ledger.formats.columns.headers import Role
from ledger.formats.columns.layout import Layout
from ledger.formats.columns.unused import settle_unused_columns
from ledger.formats.grid.rows import Grid
from ledger.formats.notes import RowNotes, left_out
from ledger.formats.records import EventRecord, GameColumns, Reading, ReadOptions
from ledger.formats.remembered import FileAnswers
from ledger.formats.row_faults import RowFaults, rows_with
from ledger.formats.tables.dates import DateMeanings, read_dates
from ledger.formats.tables.gathering import Fault, TableCells, gather
from ledger.formats.tables.namesakes import number_namesakes
from ledger.formats.tables.order import put_in_playing_order
from ledger.formats.tables.outcomes import read_outcomes
from ledger.formats.tables.status import apply_status
from ledger.formats.tables.unclear_results import settle_unclear_results
from ledger.formats.values.cells import quoted, read_fide_id, read_flag, read_rating, unguarded
from ledger.formats.values.dates import read_time
from ledger.formats.values.people import (
    NoPerson,
    PassedOver,
    People,
    Side,
    checked_name,
    settle,
)

Value = TypeVar("Value")

_MAX_ROUND_LENGTH = 40
_FEWEST_CARRIED = 3
_NAMES_SAMPLED = 1_000
_UNREADABLE: Side = NoPerson.NOBODY  # stands in a row that is at fault already
_BYES = frozenset(BYES)
_PLAYED = frozenset(each for each in Outcome if each.status in (Status.PLAYED, Status.UNRATED))
_PAIR_OF_NAMES = re.compile(r"\w ?[&/+] ?\w|\w and \w")
_NO_DATE = (
    "the game has no date, though others have; date every played game, or else just the first of "
    "each night"
)


def read_tables(
    file_name: str, laid_out: list[tuple[Grid, Layout]], options: ReadOptions
) -> Reading:
    reading = Reading(file_name)
    notes = RowNotes(reading.notes)
    answers = FileAnswers(options, reading.to_remember)
    tables = []
    for grid, layout in laid_out:
        reading.notes += layout.notes
        reading.to_remember |= layout.to_remember
        settle_unused_columns(grid, layout, answers)
        tables.append(gather(grid, layout, notes, answers))
        number_namesakes(tables[-1], reading.notes)
        if not layout.answer and _names_pairs(tables[-1]):
            raise doubles_refusal(grid, layout)
    if not any(table.lines or table.faults for table in tables):
        raise LedgerError(f"{file_name} has a header but no games; check that it is complete")
    meanings = read_dates(tables, options, reading)
    people, events = People(), _Events()
    readers = [_TableReader(table, meanings, people, events, notes, answers) for table in tables]
    is_dated = any(reader.has_dated_game() for reader in readers)
    for reader in readers:
        games, faults = reader.finish(is_dated)
        put_in_playing_order(games, reader.table, answers)
        if reader.table.layout.is_new and games:
            reading.notes.append(_example(reader.table, games))
        reading.problems += [problem for _, problem in sorted(faults, key=lambda each: each[0])]
        reading.void_days += reader.void_days
        if not reading.games:
            reading.games = games
            continue
        for column in fields(GameColumns):
            getattr(reading.games, column.name).extend(getattr(games, column.name))
    return reading


def _example(table: TableCells, games: GameColumns) -> str:
    """How one row was read: the first that somebody won, since that shows most."""
    wins = rows_with(games.outcome, {Outcome.WHITE_WINS, Outcome.BLACK_WINS})
    row = next(wins, 0)
    white, black = (
        each.name if each else "nobody" for each in (games.white[row], games.black[row])
    )
    told = {
        Outcome.WHITE_WINS: f"{white} beat {black}",
        Outcome.BLACK_WINS: f"{black} beat {white}",
    }.get(games.outcome[row], f"{white} v {black}, {games.outcome[row]}")
    when = f" on {games.day[row]}" if games.day[row] else ""
    return f"{table.grid.place(games.line[row])} reads: {told}{when}"


def _names_pairs(table: TableCells) -> bool:
    """Whether pairs mostly meet pairs; a club called "Brighton & Hove" mostly does not."""
    white, black = table.columns[Role.WHITE], table.columns[Role.BLACK]
    pairs = set(filter(_PAIR_OF_NAMES.search, islice(white.distinct, _NAMES_SAMPLED)))
    first, second = ({*rows_with(side.cells[:_NAMES_SAMPLED], pairs)} for side in (white, black))
    return 2 * len(first & second) > len(first | second)


class _Events:
    def __init__(self) -> None:
        self._by_name: dict[str, EventRecord] = {}

    def named(self, text: str) -> EventRecord | None:
        name = checked_name(unguarded(text))
        if name in ("", "?", "-"):
            return None
        return self._by_name.setdefault(name.casefold(), EventRecord(name))


def _read_round(text: str) -> str | None:
    label = unguarded(text)
    if len(label) > _MAX_ROUND_LENGTH:
        raise LedgerError(f"round {quoted(text)} is too long; write it as 3, 3.1 or QF")
    if numbered := re.fullmatch(
        r"(?:(?:round|ronda|runde|ronde|turno|rodada) )?0*(\d+)(?:[.,]0)?", label, re.I
    ):
        return numbered[1]
    return None if label in ("", "?", "-") else label


class _TableReader:
    def __init__(
        self,
        table: TableCells,
        dates: DateMeanings,
        people: People,
        events: _Events,
        notes: RowNotes,
        answers: FileAnswers,
    ) -> None:
        self.table, self.dates, self.people, self.notes = table, dates, people, notes
        self.size = len(table.lines)
        self.faults = RowFaults()
        self.passed_over: set[int] = set()
        self.void_days: list[date | None] = []
        read = read_outcomes(table, self.faults)
        outcomes = read.outcomes
        void = read.void | apply_status(table, outcomes, self.faults, answers)
        self._carry_dates_down(outcomes)
        self.games = GameColumns(
            line=table.lines,
            sheet=[table.grid.sheet] * self.size,
            outcome=outcomes,
            coloured=self._coloured(),
            day=self._days(),
            time=self._times(),
            event=self._required(Role.EVENT, events.named),
            round=self._required(Role.ROUND, _read_round),
            white_rating=self._optional(Role.WHITE_RATING, read_rating),
            black_rating=self._optional(Role.BLACK_RATING, read_rating),
        )
        for row in sorted(void):
            self._pass_over(row, "a void game was passed over")
            self.void_days.append(self.games.day[row])
        settle_unclear_results(
            table, read, self.games.day, void | self.faults.by_row.keys(), answers
        )
        self._add_players()

    def has_dated_game(self) -> bool:
        played = map(_PLAYED.__contains__, self.games.outcome)
        return Role.DATE in self.table.columns and any(compress(self.games.day, played))

    def finish(self, is_dated: bool) -> tuple[GameColumns, list[Fault]]:
        self._check_dates(is_dated)
        faults = self.table.faults + [
            (self.table.lines[row], Problem(self.table.place(row), complaint))
            for row, complaints in self.faults.by_row.items()
            if row not in self.passed_over
            for complaint in complaints
        ]
        self.games.drop(self.passed_over | self.faults.by_row.keys())
        return self.games, faults

    def _required(self, role: Role, parse: Callable[[str], Value | None]) -> list[Value | None]:
        """A column in which a cell that cannot be read puts its row at fault."""
        column = self.table.columns.get(role)
        if column is None:
            return [None] * self.size
        return self.faults.parsed(parse, None, column.cells)

    def _optional(self, role: Role, parse: Callable[[str], Value | None]) -> list[Value | None]:
        """A column whose cells a game can do without."""
        column = self.table.columns.get(role)
        if column is None:
            return [None] * self.size
        unread = RowFaults()
        values = unread.parsed(parse, None, column.cells)
        what = role.removeprefix("white_").removeprefix("black_").replace("fide_id", "FIDE ID")
        for row in unread.by_row:
            self.notes.add(self.table.place(row), left_out(what))
        return values

    def _coloured(self) -> list[bool]:
        usual = self.table.layout.coloured
        if Role.COLOURED not in self.table.columns:
            return [usual] * self.size
        return [
            usual if flag is None else flag for flag in self._optional(Role.COLOURED, read_flag)
        ]

    def _carry_dates_down(self, outcomes: list[Outcome]) -> None:
        """Only where dating each night once is plainly the habit, and no gap is a mere slip."""
        dates = self.table.columns.get(Role.DATE)
        if not dates or "" not in dates.distinct:
            return
        cells = dates.cells
        gaps = [row for row in rows_with(cells, {""}) if outcomes[row] is not Outcome.PENDING]
        dated = list(compress(range(self.size), cells))
        days = [day for row in dated if (day := self.dates.days[cells[row]])]
        if len(gaps) < _FEWEST_CARRIED or not days or len(days) < len(dated) or gaps[0] < dated[0]:
            return
        above = {row: dated[bisect_left(dated, row) - 1] for row in gaps}
        is_habit = 2 * len(set(above.values())) >= len(dated)
        if is_habit and sorted(set(days)) in (days, days[::-1]):
            for row, source in above.items():
                cells[row] = cells[source]
                self.notes.add(
                    self.table.place(row), "a game with no date was given the date above it"
                )

    def _days(self) -> list[date | None]:
        dates = self.table.columns.get(Role.DATE)
        return list(map(self.dates.days.__getitem__, dates.cells)) if dates else [None] * self.size

    def _times(self) -> list[int | None]:
        times = self._optional(Role.TIME, read_time)
        dates = self.table.columns.get(Role.DATE)
        if not (dates and self.dates.times):
            return times
        with_dates = map(self.dates.times.get, dates.cells)
        return [
            own if own is not None else other for own, other in zip(times, with_dates, strict=True)
        ]

    def _sides(self, role: Role, id_role: Role, side: Callable[..., Side]) -> list[Side]:
        ids = [self._optional(id_role, read_fide_id)] if id_role in self.table.columns else []
        return self.faults.parsed(side, _UNREADABLE, self.table.columns[role].cells, *ids)

    def _new_side(self, name: str, fide_id: str | None = None) -> Side:
        if "'" in name or ")" in name:
            # chess-results puts a footnote mark after some names.
            name = unguarded(name).removesuffix(" *)")
        return self.people.side(name, fide_id)

    def _add_players(self) -> None:
        games = self.games
        side = cache(self._new_side)
        white = self._sides(Role.WHITE, Role.WHITE_FIDE_ID, side)
        black = self._sides(Role.BLACK, Role.BLACK_FIDE_ID, side)
        odd_rows = self.people.rows_to_settle(white, black, games.outcome)
        # Every side that is no person is in an odd row, which is mended or dropped below.
        games.white, games.black = white, black  # type: ignore[assignment]
        for row in sorted(odd_rows - self.passed_over):
            try:
                pairing = settle(white[row], black[row], games.outcome[row])
            except LedgerError as error:
                self.faults.add(row, str(error))
                continue
            if isinstance(pairing, PassedOver):
                if row not in self.faults.by_row:
                    self._pass_over(row, pairing.note)
                continue
            games.white[row], games.black[row] = pairing.white, pairing.black
            games.outcome[row] = pairing.outcome
            if pairing.outcome in _BYES:
                own = games.black_rating if pairing.swapped else games.white_rating
                games.white_rating[row], games.black_rating[row] = own[row], None
            if pairing.note and row not in self.faults.by_row:
                self.notes.add(self.table.place(row), pairing.note)

    def _check_dates(self, is_dated: bool) -> None:
        dates = self.table.columns.get(Role.DATE)
        cells = dates.cells if dates else [""] * self.size
        dayless = {text for text in dates.distinct if not self.dates.days[text]} if dates else {""}
        if not (dates or is_dated):
            return
        for row in rows_with(cells, dayless):
            complaint = self.dates.complaints.get(cells[row])
            is_played = self.games.outcome[row] in _PLAYED
            # A game that was not played may have "postponed" for its date.
            if complaint and (is_played or any(map(str.isdigit, cells[row]))):
                self.faults.add(row, complaint)
            elif is_played and is_dated:
                self.faults.add(row, _NO_DATE)

    def _pass_over(self, row: int, remark: str) -> None:
        self.passed_over.add(row)
        self.notes.add(self.table.place(row), remark)
