"""The cells of a table that matter, gathered by column, less the rows that are no games."""

import re
from array import array
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ledger.core.messages import Message
from ledger.core.names import tidy
from ledger.core.outcome import Outcome
from ledger.core.questions import Question
from ledger.core.score import Score
from ledger.formats.columns.keys import Holds, Key, Part, Role, name_columns
from ledger.formats.columns.layout import PLAYERS, SCORES, Layout
from ledger.formats.grid.delimited import SEPARATORS
from ledger.formats.grid.rows import Chunk, Grid, Row, RowChunk, filled, is_total
from ledger.formats.notes import RowNotes
from ledger.formats.remembered import FileAnswers
from ledger.formats.row_faults import RowFaults
from ledger.formats.values.cells import excerpt, folded, unguarded
from ledger.formats.values.dates import is_date, joined_date, resembles_date
from ledger.formats.values.people import NO_PLAYER_NOTE
from ledger.formats.values.results import find_result
from ledger.formats.values.sides import Names

_CAPTION = re.compile(
    r"(?:(?:round|ronda|runde|ronde|turno|rodada) (?P<round>\d+)"
    r"|(?P<ordinal>\d+)\. (?:ronda|runde|ronde))"
    r"(?: (?:on|el|am|le) (?P<date>[\d/.-]+)(?: (?:at|a las|um|a) (?P<time>.+))?)?"
)
_CHESS_RESULTS = re.compile("chess-results", re.IGNORECASE)
_ROWS_SHOWN = 4

Lineup = tuple[Names, ...]  # the names on each side of a game


@dataclass(slots=True)
class CellColumn:
    """Equal cells share one string, so that each is stored once and parsed once."""

    cells: list[str] = field(default_factory=list)
    distinct: dict[str, str] = field(default_factory=dict)

    def extend(self, cells: Sequence[str]) -> None:
        # This runs for every cell of a file, and `map` saves a fifth of its time.
        self.cells.extend(map(self.distinct.setdefault, cells, cells))


@dataclass(slots=True)
class TableCells:
    """The cells of one table's games, by role."""

    grid: Grid
    layout: Layout
    columns: dict[Key, CellColumn]
    lines: "array[int]" = field(default_factory=lambda: array("i"))  # a tenth of a list
    faults: list[tuple[int, Message]] = field(default_factory=list)  # by line, of rows left out
    row_faults: RowFaults = field(default_factory=RowFaults)
    # For every row, or empty where the table has none. White and Black are the first two names.
    lineups: list[Lineup] = field(default_factory=list)
    places: list[tuple[int, ...]] = field(default_factory=list)
    scores: list[Score | None] = field(default_factory=list)  # where they need no reading

    def cells(self, key: Key) -> list[str]:
        """Empty ones if the table has no such column."""
        return self.columns[key].cells if key in self.columns else [""] * len(self.lines)

    def set_lineups(self, lineups: list[Lineup]) -> None:
        self.lineups = lineups
        names: dict[str, str] = {}
        for side, role in enumerate((Role.WHITE, Role.BLACK)):
            self.columns[role] = CellColumn(distinct=names)
            self.columns[role].extend([lineup[side][0] for lineup in lineups])

    def place(self, row: int) -> str:
        return self.grid.place(self.lines[row])

    def shown(self, rows: Sequence[int]) -> tuple[list[str], list[list[str]]]:
        """Headings and the first of these rows, for a question about them."""
        roles = {at: role for role, at in self.layout.columns.items()}
        shown = sorted(self.layout.role_names())
        headings = [Message("files.heading_line"), *map(self.layout.heading, shown)]
        return headings, [
            [str(self.lines[row]), *(tidy(self._cell(roles[at], row)) for at in shown)]
            for row in rows[:_ROWS_SHOWN]
        ]

    def _cell(self, key: Key, row: int) -> str:
        """With the partners that were split from it."""
        if self.lineups and key in PLAYERS and Part(Holds.NAME, 0, 1) not in self.columns:
            return " + ".join(self.lineups[row][PLAYERS.index(key)])
        return self.cells(key)[row]

    def unread_flag(self, role: Role, text: str) -> Message:
        """The fault of a cell that should say yes or no."""
        option = self.layout.option_with(role, None)
        return Message("tables.bad_flag", text=excerpt(text), role=role.value, option=option)


def gather(grid: Grid, layout: Layout, notes: RowNotes, answers: FileAnswers) -> TableCells:
    """The rows below the header, less captions, totals and the like, which may date the games."""
    return _Gatherer(grid, layout, notes, answers).run()


class _Gatherer:
    def __init__(self, grid: Grid, layout: Layout, notes: RowNotes, answers: FileAnswers) -> None:
        self.grid, self.layout, self.notes, self.answers = grid, layout, notes, answers
        self.table = TableCells(grid, layout, {role: CellColumn() for role in layout.columns})
        self.white = layout.columns[Role.WHITE]
        self.black = layout.columns.get(Role.BLACK, self.white)
        self.last_needed = max(layout.columns.values())
        heading = layout.header[self.white] if layout.header else ""
        self.headings = {heading, f" {heading}", f"\ufeff{heading}"}  # as a repeated header has it
        for column in name_columns(self.table.columns):
            column.distinct = self.table.columns[Role.WHITE].distinct
        self.width = len(layout.header) if layout.header else _usual_width(grid, layout)
        self.width = max(self.width, self.last_needed + 1)
        self.header_words = _words(layout.header or [])
        # Each caption, such as "Round 3 on 2026/08/03", with the number of games above it.
        self.captions: list[tuple[int, re.Match[str]]] = []
        self.date_rows: list[tuple[int, str]] = []  # likewise, each date that heads games

    def run(self) -> TableCells:
        titles = [filled(row) for row in self.grid.head[: self.layout.start]]
        for cells in titles:
            if len(cells) == 1:
                self._take_caption(cells[0], 0)
        to_skip = self.layout.start
        last_chunks: deque[Chunk] = deque(maxlen=2)
        for chunk in self.grid.chunks():
            below = RowChunk(chunk.lines[to_skip:], chunk.rows()[to_skip:]) if to_skip else chunk
            to_skip = max(0, to_skip - len(chunk.lines))
            if below.lines:
                self._add(below)
                last_chunks.append(below)
        if self.grid.open_ended and last_chunks:
            last_rows = [row for chunk in last_chunks for row in chunk.rows()][-2:]
            self._check_ending(last_chunks[-1].lines[-1], last_rows)
        self._join_parts_of_dates()
        self._add_captions()
        self._add_date_rows([cells[0] for cells in titles if len(cells) == 1])
        self._add_event([cells[0] for cells in titles if cells])
        return self.table

    def _add(self, chunk: Chunk) -> None:
        columns = chunk.columns(self.width)
        if self.date_rows or not (columns and self._all_name_players(columns)):
            chunk = self._sifted(chunk)
            columns = chunk.columns(self.width)
        if columns:
            self.table.lines.fromlist(list(chunk.lines))  # `extend` takes half as long again
            for role, column in self.layout.columns.items():
                self.table.columns[role].extend(columns[column])

    def _all_name_players(self, columns: Sequence[Sequence[str]]) -> bool:
        white, black = columns[self.white], columns[self.black]
        return all(white) and all(black) and self.headings.isdisjoint(white)

    def _sifted(self, chunk: Chunk) -> Chunk:
        """The rows that are games, all made the same width."""
        kept_lines: list[int] = []
        kept: list[Row] = []
        for line, row in zip(chunk.lines, chunk.rows(), strict=True):
            if len(row) < self.width:
                row = row + [""] * (self.width - len(row))
            is_plain = len(row) == self.width and row[self.white] and row[self.black]
            may_be_heading = self.date_rows or row[self.white] in self.headings
            if (is_plain and not may_be_heading) or self._is_game(line, row, kept):
                kept_lines.append(line)
                kept.append(row[: self.width])
        return RowChunk(kept_lines, kept)

    def _is_game(self, line: int, row: Row, kept: list[Row]) -> bool:
        cells = filled(row)
        if not cells or (self.layout.header and _words(row) == self.header_words):
            return False
        if is_total(row) and not (row[self.white] and row[self.black]):
            return False
        games_above = len(self.table.lines) + len(kept)
        if len(cells) == 1 and self._take_caption(cells[0], games_above):
            return False
        if heading := self._date_heading(row, cells):
            self.date_rows.append((games_above, heading))
            return False
        if len(cells) == 1:
            return self._is_lone_game_cell(line, row, cells[0])
        # Surplus cells are harmless only where they spill from a last column that is not read.
        if filled(row[self.width :]) and self.last_needed == self.width - 1:
            self._fault(line, "tables.surplus_cells", cells=len(row), usual=self.width)
            return False
        return True

    def _date_heading(self, row: Row, cells: list[str]) -> str | None:
        """The cell that dates the games below this row, if it has one.

        After one such heading a mistyped one counts too, or its games would get the date above.
        """
        if not self.date_rows:
            return cells[0] if len(cells) == 1 and _is_date(cells[0]) else None
        names = filled([row[self.white], row[self.black]])
        if len(names) == 2:
            heading = next(filter(_is_date, names), None)
        else:
            heading = next(filter(resembles_date, names or cells), None)
        return (
            heading if heading and not (_is_comment(row) or any(map(find_result, cells))) else None
        )

    def _is_lone_game_cell(self, line: int, row: Row, cell: str) -> bool:
        is_comment = _is_comment(row)
        if not is_comment and any(cell.count(each) >= self.last_needed for each in SEPARATORS):
            self._fault(line, "tables.one_cell", text=excerpt(cell))
            return False
        column = row.index(cell)
        if column == self.layout.columns.get(Role.RESULT) and find_result(cell):
            return True
        if is_comment or not any(map(str.isalnum, cell)):
            return False
        if column in (self.white, self.black):
            return True
        if not _CHESS_RESULTS.search(cell):  # anything but that site's footer may be a game
            self.notes.add(self.grid.place(line), NO_PLAYER_NOTE)
        return False

    def _check_ending(self, line: int, last_rows: list[Row]) -> None:
        """Make a bad row of a last row that is cut off, as its name, date or result is wrong."""
        row, table = last_rows[-1], self.table
        usual = len(last_rows[0]) if len(last_rows) > 1 else self.width
        is_kept = bool(table.lines) and table.lines[-1] == line
        is_short = len(row) <= self.last_needed < usual
        if len(filled(row)) == 1:
            is_cut = is_short and (is_kept or row[0][:1].isdigit()) and len(row[0].split()) < 4
        else:
            is_cut = is_kept and (
                is_short
                or self._ends_in_part_of_a_date(row)
                or self._ends_in_part_of_a_draw(row)
                or (self._ends_in_part_of_a_word(row) and self._is_said_to_be_cut(line, row[-1]))
            )
        if is_cut:
            if is_kept:
                table.lines.pop()
                for column in table.columns.values():
                    column.cells.pop()
                    column.distinct = {cell: cell for cell in set(column.cells)}
            self._fault(line, "tables.cut_off")

    def _is_said_to_be_cut(self, line: int, word: str) -> bool:
        place = self.grid.place(line)
        question = Question(
            f"ending@{place}",
            Message("tables.last_name_cut", place=place, text=excerpt(word)),
            {"whole": Message("tables.name_is_whole"), "cut": Message("tables.name_is_cut")},
        )
        return self.answers.to(question, folded(word)) == "cut"

    def _ends_in_part_of_a_date(self, row: Row) -> bool:
        if self.layout.columns.get(Role.DATE) != len(row) - 1 or not row[-1]:
            return False
        lengths = set(map(len, filter(None, self.table.columns[Role.DATE].cells[:-1])))
        return len(lengths) == 1 and len(row[-1]) < min(lengths)

    def _ends_in_part_of_a_draw(self, row: Row) -> bool:
        """0.5-0.5 cut short is 0.5-0, which is a result too, but a very rare one."""
        roles = [Role.RESULT] if Role.RESULT in self.layout.columns else SCORES
        columns = sorted(column for role, column in self.layout.columns.items() if role in roles)
        return (
            columns[-1:] == [len(row) - 1]
            and find_result(":".join(row[column] for column in columns)) is Outcome.WHITE_HALF
        )

    def _ends_in_part_of_a_word(self, row: Row) -> bool:
        keys = {key: key for key in self.layout.columns}
        for role in (*name_columns(keys), Role.EVENT):
            if self.layout.columns.get(role) == len(row) - 1:
                column = self.table.columns[role]
                return column.cells.count(row[-1]) == 1 and any(
                    other != row[-1] and other.startswith(row[-1]) for other in column.distinct
                )
        return False

    def _take_caption(self, cell: str, games_above: int) -> bool:
        caption = _CAPTION.fullmatch(folded(cell))
        if caption:
            self.captions.append((games_above, caption))
        return caption is not None

    def _join_parts_of_dates(self) -> None:
        columns = self.table.columns
        year, month = columns.pop(Role.YEAR, None), columns.pop(Role.MONTH, None)
        if not (year or month):
            return
        parts = [part.cells for part in (columns[Role.DATE], month, year) if part]
        columns[Role.DATE] = CellColumn()
        columns[Role.DATE].extend(
            [joined_date(*cells) if cells[0].strip() else "" for cells in zip(*parts, strict=True)]
        )

    def _add_captions(self) -> None:
        if not self.captions:
            return
        starts = [start for start, _ in self.captions]
        ends = [*starts[1:], len(self.table.lines)]
        for role in (Role.ROUND, Role.DATE, Role.TIME):
            if role in self.layout.columns:
                continue
            column = self.table.columns[role] = CellColumn()
            column.extend([""] * starts[0])
            for (start, caption), end in zip(self.captions, ends, strict=True):
                text = caption[role.value] or (caption["ordinal"] if role is Role.ROUND else "")
                column.extend([text] * (end - start))
            del column.cells[len(self.table.lines) :]

    def _add_date_rows(self, titles: list[str]) -> None:
        """A date on a row of its own heads the games below it, unless any has its own."""
        if self.date_rows and self.date_rows[0][0] and titles and _is_date(titles[-1]):
            self.date_rows.insert(0, (0, titles[-1]))  # each night has its date above its header
        size = len(self.table.lines)
        starts = [min(start, size) for start, _ in self.date_rows]
        for (start, end), (_, text) in zip(pairwise([*starts, size]), self.date_rows, strict=True):
            if start < end:
                dates = self.table.columns.setdefault(Role.DATE, CellColumn())
                dates.extend([""] * (size - len(dates.cells)))
                if not filled(dates.cells[start:end]):
                    dates.cells[start:end] = [dates.distinct.setdefault(text, text)] * (end - start)

    def _add_event(self, titles: list[str]) -> None:
        """A sheet from chess-results names its event on the second line."""
        is_named = len(titles) > 2 and _CHESS_RESULTS.search(titles[0])
        if is_named and Role.EVENT not in self.table.columns:
            self.table.columns[Role.EVENT] = CellColumn()
            self.table.columns[Role.EVENT].extend([unguarded(titles[1])] * len(self.table.lines))

    def _fault(self, line: int, code: str, **values: object) -> None:
        self.table.faults.append((line, Message(code, **values)))


def _is_comment(row: Row) -> bool:
    return filled(row)[0].lstrip().startswith("#")


def _is_date(cell: str) -> bool:
    """A bare number could be a spreadsheet's day, but is likelier to be a total."""
    if not re.search(r"\d", cell) or re.fullmatch(r"[\d\s]*(?:[.,]\d*)?", cell):
        return False
    return is_date(cell)


def _words(row: Row) -> list[str]:
    return [tidy(cell) for cell in filled(row)]


def _usual_width(grid: Grid, layout: Layout) -> int:
    widths = [len(row) for row in grid.head[layout.start :] if len(row) > 1]
    return max(widths, key=widths.count, default=0)
