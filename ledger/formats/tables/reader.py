"""Games from the gathered cells of one or more tables.

Columns are converted whole. Only the rare odd row (a bye, a fault) is looked at on its own.
"""

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import fields
from datetime import date
from functools import cache
from typing import TypeVar

from ledger.core.errors import LedgerError, Problem
from ledger.core.messages import Message
from ledger.core.outcome import Outcome
from ledger.formats.columns.keys import Role, Shape
from ledger.formats.columns.layout import Layout
from ledger.formats.columns.unused import settle_unused_columns
from ledger.formats.grid.rows import Grid
from ledger.formats.notes import RowNotes
from ledger.formats.records import EventRecord, GameColumns, Reading, ReadOptions, located
from ledger.formats.remembered import FileAnswers
from ledger.formats.row_faults import RowFaults, rows_with
from ledger.formats.tables.dates import DateMeanings, read_dates
from ledger.formats.tables.gathering import TableCells, gather
from ledger.formats.tables.lineups import read_lineups
from ledger.formats.tables.namesakes import number_namesakes
from ledger.formats.tables.order import put_in_playing_order
from ledger.formats.tables.outcomes import read_outcomes
from ledger.formats.tables.own_list import read_own_list
from ledger.formats.tables.particulars import add_particulars
from ledger.formats.tables.ranking import rank_sides
from ledger.formats.tables.scores import join_sets
from ledger.formats.tables.status import apply_status
from ledger.formats.tables.teams import fill_cards
from ledger.formats.tables.unclear_results import settle_unclear_results
from ledger.formats.values.cells import excerpt, read_fide_id, read_flag, read_rating, unguarded
from ledger.formats.values.dates import read_time
from ledger.formats.values.people import NoPerson, PassedOver, People, Side, checked_name
from ledger.formats.values.results import PLAYED_OUT

Value = TypeVar("Value")

_MAX_ROUND_LENGTH = 40
_FEWEST_CARRIED = 3
_UNREADABLE: Side = NoPerson.NOBODY  # stands in a row that is at fault already
_LEFT_OUT = {
    "rating": "cells.rating_left_out",
    "fide_id": "cells.fide_id_left_out",
    "time": "cells.time_left_out",
}
_NO_DATE = Message("tables.no_date")


def read_tables(
    file_name: str, laid_out: list[tuple[Grid, Layout]], options: ReadOptions
) -> Reading:
    """The games of these grids, as one file. Raises LedgerError if they have no rows."""
    reading, notes = Reading(file_name), RowNotes()
    answers = FileAnswers(options, reading.to_remember)
    tables = []
    for grid, layout in laid_out:
        reading.to_remember |= layout.to_remember
        settle_unused_columns(grid, layout, answers)
        table = gather(grid, layout, notes, answers)
        tables.append(table)
        fill_cards(table)
        _read_sides(table, answers)
    if not any(table.lines or table.faults for table in tables):
        raise LedgerError("tables.no_games", file=file_name)
    meanings = read_dates(tables, options, reading)
    people, events = People(), _Events()
    readers = [_TableReader(table, meanings, people, events, notes, answers) for table in tables]
    is_dated = any(reader.has_dated_game() for reader in readers)
    for reader in readers:
        games, problems = reader.finish(is_dated)
        put_in_playing_order(games, reader.table, answers)
        if reader.table.layout.is_new and games:
            reading.notes.append(_example(reader.table, games))
        reading.problems += problems
        reading.void_days += reader.void_days
        if not reading.games:
            reading.games = games
            continue
        for column in fields(GameColumns):
            getattr(reading.games, column.name).extend(getattr(games, column.name))
    reading.notes += notes.messages()
    return reading


def _read_sides(table: TableCells, answers: FileAnswers) -> None:
    """Whatever its shape, leave the table with two first players and what came of their game."""
    if Role.WHITE_ID in table.columns:
        read_own_list(table)
        number_namesakes(table)
    elif table.layout.shape is Shape.TWO_SIDES:
        read_lineups(table, answers)
        join_sets(table)
    else:
        rank_sides(table, answers)


def _example(table: TableCells, games: GameColumns) -> Message:
    """How one row was read: the first that somebody won, since that shows most."""
    row = next(rows_with(games.outcome, {Outcome.WHITE_WINS, Outcome.BLACK_WINS}), 0)
    place, day, outcome = table.grid.place(games.line[row]), games.day[row], games.outcome[row]
    own = games.particulars[row]
    sides = (own and own.sides) or [
        [each] if each else [] for each in (games.white[row], games.black[row])
    ]
    white, black, *others = (" + ".join(each.name for each in side) or "?" for side in sides)
    black = ", ".join([black, *others])
    if outcome in (Outcome.WHITE_WINS, Outcome.BLACK_WINS):
        winner, loser = (white, black) if outcome is Outcome.WHITE_WINS else (black, white)
        code = "tables.example_dated_win" if day else "tables.example_win"
        return Message(code, place=place, winner=winner, loser=loser, day=day)
    code = "tables.example_dated_game" if day else "tables.example_game"
    return Message(code, place=place, white=white, black=black, result=str(outcome), day=day)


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
        raise LedgerError("cells.long_round", text=excerpt(text))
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
        self.faults = table.row_faults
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
        self.passed_over = set(void)
        self.void_days = [self.games.day[row] for row in sorted(void)]
        settle_unclear_results(
            table, read, self.games.day, void | self.faults.by_row.keys(), answers
        )
        side = cache(self._new_side)
        self._add_players(side)
        add_particulars(self.games, table, side, read.match_scores, notes)

    def has_dated_game(self) -> bool:
        rows = zip(self.games.day, self.games.outcome, strict=True)
        has_dates = Role.DATE in self.table.columns
        return has_dates and any(day and outcome in PLAYED_OUT for day, outcome in rows)

    def finish(self, is_dated: bool) -> tuple[GameColumns, list[Problem]]:
        """The games and the bad rows. `is_dated`: some played game of the file has a date."""
        self._check_dates(is_dated)
        faults = self.table.faults + [
            (self.table.lines[row], fault)
            for row, faults in self.faults.by_row.items()
            if row not in self.passed_over
            for fault in faults
        ]
        self.games.drop(self.passed_over | self.faults.by_row.keys())
        return self.games, located(self.table.grid.file_name, faults, self.table.grid.sheet)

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
        note = Message(_LEFT_OUT[role.removeprefix("white_").removeprefix("black_")])
        for row in unread.by_row:
            self.notes.add(self.table.place(row), note)
        return values

    def _coloured(self) -> list[bool]:
        usual = self.table.layout.coloured
        if Role.COLOURED not in self.table.columns:
            return [usual] * self.size
        flags = self._required(Role.COLOURED, read_flag)
        return [usual if flag is None else flag for flag in flags]

    def _carry_dates_down(self, outcomes: list[Outcome]) -> None:
        """Give undated games the date above, if the table plainly dates each night just once."""
        dates = self.table.columns.get(Role.DATE)
        if not dates or "" not in dates.distinct:
            return
        cells = dates.cells
        gaps = [row for row in rows_with(cells, {""}) if outcomes[row] is not Outcome.PENDING]
        dated = [row for row, text in enumerate(cells) if text]
        days = [day for row in dated if (day := self.dates.days[cells[row]])]
        if len(gaps) < _FEWEST_CARRIED or not days or len(days) < len(dated) or gaps[0] < dated[0]:
            return
        above = {row: dated[bisect_left(dated, row) - 1] for row in gaps}
        is_habit = 2 * len(set(above.values())) >= len(dated)
        if is_habit and sorted(set(days)) in (days, days[::-1]):
            for row, source in above.items():
                cells[row] = cells[source]

    def _days(self) -> list[date | None]:
        dates = self.table.columns.get(Role.DATE)
        if not dates:
            return [None] * self.size
        return list(map(self.dates.days.__getitem__, dates.cells))  # every row: `map` is quicker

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

    def _add_players(self, side: Callable[..., Side]) -> None:
        white = self._sides(Role.WHITE, Role.WHITE_FIDE_ID, side)
        black = self._sides(Role.BLACK, Role.BLACK_FIDE_ID, side)
        settled = self.people.add_sides(self.games, white, black, self.faults, self.passed_over)
        for row, pairing in settled.items():
            if row in self.faults.by_row:
                continue
            if isinstance(pairing, PassedOver):
                self.passed_over.add(row)
            if pairing.note:
                self.notes.add(self.table.place(row), pairing.note)

    def _check_dates(self, is_dated: bool) -> None:
        dates = self.table.columns.get(Role.DATE)
        cells = dates.cells if dates else [""] * self.size
        dayless = {text for text in dates.distinct if not self.dates.days[text]} if dates else {""}
        if not (dates or is_dated):
            return
        for row in rows_with(cells, dayless):
            fault = self.dates.faults.get(cells[row])
            is_played = self.games.outcome[row] in PLAYED_OUT
            # A game that was not played may have "postponed" for its date.
            if fault and (is_played or any(map(str.isdigit, cells[row]))):
                self.faults.add(row, fault)
            elif is_played and is_dated:
                self.faults.add(row, _NO_DATE)
