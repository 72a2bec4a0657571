"""Columns that no role has claimed, but that look like dates, players or scores."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.names import tidy
from ledger.core.outcome import Outcome
from ledger.core.questions import Question
from ledger.formats.columns.advice import doubles_refusal
from ledger.formats.columns.contents import MOSTLY, Contents, Kind
from ledger.formats.columns.headers import Role, Sides, heading_key, read_headings
from ledger.formats.columns.layout import OUTCOME_ROLES, PLAYERS, SCORES, Layout
from ledger.formats.grid.rows import Grid, Row, filled
from ledger.formats.remembered import FileAnswers
from ledger.formats.values.cells import excerpt, folded, has_no_value, or_none
from ledger.formats.values.dates import read_date, read_yearless
from ledger.formats.values.results import find_result, is_void, read_points
from ledger.formats.values.scores import Score, read_score, winners_result

_ROWS_COMPARED, _ROWS_SHOWN = 20_000, 4
_DATE_HEADING = re.compile(
    "|dat[ae].*|di[ae]|tag|jour|dag|giorno|quando|time|.*(?:date|fecha|datum|day|played|night).*"
)
_NO_GAME_DATE = re.compile(".*(?:birth|born|dob|geb|nac|nasc|naiss|updat|modif|joined|expir).*")
_YEAR = re.compile("year|yyyy|anno|ano|jahr|annee|jaar")
_MONTH = re.compile("month|mese?|monat|mois|maand")
_DAY = re.compile("day|dia|tag|jour|giorno|dag")
# Headings that say what else a column of names or of scores is.
_OTHER_PEOPLE = re.compile(
    ".*(?:arbit|referee|umpire|judge|schieds|scheids|witness|scorer|report|record|submit|author|"
    "user|toss|serve|break|start|first|mvp|ofthematch|favou?rite|predict|pick|venue|host|country|"
    "city|location|place$|ground|stadium|team|club|white|black|home|away).*|ref|.+by"
)
_OTHER_SCORES = re.compile(
    r".*(?:half|ht|1st|halb|mitad|tempo|set|game\d|leg|frame|period|quarter|record|series|agg|"
    r"h2h|total|odds|predict|time|control|board|table|match(?:id|no)|season|pen|handicap).*"
)
_GOALS = re.compile(".*(?:score|goal|gol|tore|buts).*")
_POINTS = re.compile(".*(?:pts|point|punt|punkt|pont).*")

Roles = Mapping[Role, int]


def settle_unused_columns(grid: Grid, layout: Layout, answers: FileAnswers) -> None:
    """Add to `layout` the columns that plainly belong, and ask about those that may."""
    columns = _Columns(grid, layout, answers)
    if columns.contents.rows and max(layout.columns.values()) < len(columns.contents.cells):
        columns.find_dates()
        columns.check_players()
        columns.check_results()


class _Columns:
    def __init__(self, grid: Grid, layout: Layout, answers: FileAnswers) -> None:
        self.grid, self.layout, self.answers = grid, layout, answers
        rows = [row for row in grid.head[layout.start :] if row != layout.header]
        self.contents = Contents(rows)
        header = layout.header or []
        self.header = header + [""] * (len(self.contents.cells) - len(header))
        self.keys = [heading_key(cell) for cell in self.header]
        self.declined = {
            heading_key(name) for name, at in layout.answer.items() if not at.isdigit()
        }

    def unused(self) -> list[int]:
        every = range(len(self.contents.cells))
        return [column for column in every if column not in self.layout.columns.values()]

    def find_dates(self) -> None:
        roles, cells = self.layout.columns, self.contents.cells
        if "date" in self.declined:
            return
        if Role.DATE not in roles or not filled(cells[roles[Role.DATE]]):
            times = [roles[Role.TIME]] if Role.TIME in roles else []
            results = read_headings(self.header).columns.get(Role.RESULT)  # 3-1 can become 3-Jan
            dated = [at for at in self.unused() + times if at != results and self._holds_dates(at)]
            if len(dated) == 1 and (dated == times or _DATE_HEADING.fullmatch(self.keys[dated[0]])):
                roles[Role.DATE] = dated[0]
            elif dated:
                choices = {
                    f"date-{at + 1}": Message("columns.dates_in", column=self._called(at))
                    for at in dated
                }
                choices["undated"] = Message("columns.no_dates")
                text = Message("columns.which_dates", file=self.grid.name)
                answer = self._ask("date-column", text, choices, dated)
                if answer != "undated":
                    roles[Role.DATE] = int(answer.removeprefix("date-")) - 1
            if times == [roles.get(Role.DATE)]:
                del roles[Role.TIME]
        self._find_parts_of_dates()

    def _holds_dates(self, column: int) -> bool:
        key = self.keys[column]
        cells = {cell.strip() for cell in self.contents.cells[column] if not has_no_value(cell)}
        if not cells or _NO_GAME_DATE.fullmatch(key):
            return False
        is_headed = bool(key and _DATE_HEADING.fullmatch(key)) and key != "time"
        if not is_headed and all(map(str.isdecimal, cells)):
            # An ID or the size of a crowd can pass for a spreadsheet's day number.
            numbers = [int(cell[:20]) for cell in self.contents.cells[column] if cell.isdecimal()]
            is_in_order = sorted(numbers) in (numbers, numbers[::-1])
            if re.search("id$|no$|nr$|num|code|attend", key) or not is_in_order:
                return False
        return sum(_is_date(cell, is_headed) for cell in cells) >= MOSTLY * len(cells)

    def _find_parts_of_dates(self) -> None:
        """A year, or a year and a month, in columns of their own."""
        roles = self.layout.columns
        year, month, day = (
            next((at for at in self.unused() if pattern.fullmatch(self.keys[at])), None)
            for pattern in (_YEAR, _MONTH, _DAY)
        )
        if Role.DATE not in roles and month is not None and day is not None:
            roles |= {Role.DATE: day, Role.MONTH: month}
        if year is not None and Role.DATE in roles:
            dates = filled(self.contents.cells[roles[Role.DATE]])
            if Role.MONTH in roles or (dates and all(map(read_yearless, dates))):
                roles[Role.YEAR] = year

    def check_players(self) -> None:
        roles = self.layout.columns
        players = roles[Role.WHITE], roles[Role.BLACK]
        for column in self.contents.further_players(players, roles.values()):
            if not _OTHER_PEOPLE.fullmatch(self.keys[column]):
                text = Message(
                    "columns.more_players", file=self.grid.name, column=self._called(column)
                )
                choices = {
                    "ignore": Message("columns.did_not_play"),
                    "players": Message("columns.did_play"),
                }
                if self._ask("players", text, choices, [column]) == "players":
                    raise doubles_refusal(self.grid)

    def check_results(self) -> None:
        """Ask about each unused column that would change some game's result."""
        roles, layout = self.layout.columns, self.layout
        has_winner = layout.sides is Sides.WINNER_LOSER
        named = {roles.get(role, -2) + 1 for role in OUTCOME_ROLES} & {
            int(at) for at in layout.answer.values() if at.isdigit()
        }
        if named or self.declined & {"result", "score"}:
            return
        for rival in self._rival_results(has_winner):
            differing = (row for row in self._rows() if self._differs(row, rival, has_winner))
            rows = list(islice(differing, _ROWS_SHOWN))
            if not rows:
                continue
            called = self._called(*rival.values())
            text = Message("columns.other_results", file=self.grid.name, column=called)
            choices = {
                "ignore": Message("columns.ignore", column=called),
                "use": Message("columns.go_by", column=called),
            }
            if self._ask("results", text, choices, list(rival.values()), rows) == "use":
                layout.columns = {r: at for r, at in roles.items() if r not in OUTCOME_ROLES}
                layout.columns |= rival
                return

    def _rival_results(self, has_winner: bool) -> list[Roles]:
        contents, roles = self.contents, self.layout.columns
        if roles.keys() & (OUTCOME_ROLES if has_winner else {Role.WINNER}):
            return []
        scored = contents.of_kind(Kind.RESULT, roles.values())
        results = [
            at
            for at in self.unused()
            if not _OTHER_SCORES.fullmatch(self.keys[at])
            if at in scored or (has_winner and self._holds_verdicts(at))
        ]
        rivals: list[Roles] = [{Role.RESULT: at} for at in results]
        # Beside a result, points are each player's running total.
        numbers = [
            at
            for at in contents.small_numbers(roles.values())
            if _GOALS.fullmatch(self.keys[at]) or (has_winner and _POINTS.fullmatch(self.keys[at]))
            if not _OTHER_SCORES.fullmatch(self.keys[at])
        ]
        stated = read_headings(self.header).columns
        if {stated.get(role) for role in SCORES} <= {*numbers}:
            rivals.append({role: stated[role] for role in SCORES})
        elif len(numbers) == 2 and not roles.keys() & {*SCORES}:
            step = 1 if roles[Role.WHITE] < roles[Role.BLACK] else -1
            rivals.append(dict(zip(SCORES, numbers[::step], strict=True)))
        if not has_winner:
            winners = contents.winners((roles[Role.WHITE], roles[Role.BLACK]), roles.values())
            rivals += [
                {Role.WINNER: at} for at in winners if not _OTHER_PEOPLE.fullmatch(self.keys[at])
            ]
        return rivals

    def _holds_verdicts(self, column: int) -> bool:
        """Whether it is mostly words such as "draw", "w/o" and "void", or else chess results."""
        cells = [cell for cell in self.contents.cells[column] if not has_no_value(cell)]
        known = [cell for cell in cells if not cell.isdecimal() and _beside_winner(cell)]
        return bool(cells) and len(known) >= MOSTLY * len(cells)

    def _rows(self) -> Iterator[Row]:
        rows = islice(self.grid.numbered_rows(), self.layout.start, _ROWS_COMPARED)
        width = len(self.header)
        return (row + [""] * (width - len(row)) for _, row in rows if len(filled(row)) > 1)

    def _differs(self, row: Row, rival: Roles, has_winner: bool) -> bool:
        roles = self.layout.columns
        if has_winner and Role.RESULT in rival:
            return _beside_winner(row[rival[Role.RESULT]]) not in (None, Outcome.WHITE_WINS)
        theirs = _verdict(row, {role: roles[role] for role in PLAYERS} | {**rival})
        if has_winner:
            return theirs is Outcome.DRAWN
        # A level score beside a win, or a winner beside a level score, is a tie-break.
        verdicts = {_verdict(row, roles), theirs}
        return theirs in (Outcome.WHITE_WINS, Outcome.BLACK_WINS) and verdicts in (
            {theirs, Outcome.PENDING},
            {Outcome.WHITE_WINS, Outcome.BLACK_WINS},
        )

    def _called(self, column: int, other: int | None = None) -> Message:
        """How a question names one column, or two."""
        if other is not None:
            return Message("columns.pair", one=self._called(column), other=self._called(other))
        code = "columns.headed" if self.keys[column] else "columns.numbered"
        return Message(code, number=column + 1, heading=excerpt(self.header[column]))

    def _ask(
        self,
        topic: str,
        text: Message,
        choices: Mapping[str, Message],
        columns: Sequence[int],
        rows: Sequence[Row] = (),
    ) -> str:
        shown = sorted({*self.layout.role_names(), *columns})
        question = Question(
            f"{topic}@{self.grid.name}:column-{columns[0] + 1}",
            text,
            choices,
            [self.layout.heading(at) for at in shown],
            [
                [tidy(row[at])[:40] for at in shown]
                for row in rows or islice(self._rows(), _ROWS_SHOWN)
            ],
        )
        return self.answers.to(question, self.layout.identity, str(columns[0]))


def _is_date(cell: str, is_headed: bool) -> bool:
    """With no heading to go by, 3-1 is a score and 1.5 a number."""
    try:
        return read_date(cell) is not None
    except LedgerError:
        return bool(read_yearless(cell) and (is_headed or re.search("[a-z/]", folded(cell))))


def _beside_winner(text: str) -> Outcome | None:
    """None for text that says nothing of the game; a void game is as one not played."""
    score = read_score(text)
    if is_void(text):
        return Outcome.PENDING
    if score and score.first == score.second:
        return Outcome.DRAWN
    return or_none(winners_result, text)


def _verdict(row: Row, roles: Roles) -> Outcome | None:
    """Who won by these columns, where one row is enough to tell."""
    if text := next((row[roles[r]] for r in (Role.RESULT, Role.WINNER) if r in roles), "").strip():
        names = [row[roles[role]].strip() for role in PLAYERS]
        if text in names:
            return Outcome.WHITE_WINS if text == names[0] else Outcome.BLACK_WINS
        score = read_score(text)
        return score.outcome if score else None if text.isdecimal() else find_result(text)
    first, second = (read_points(row[roles[role]]) if role in roles else None for role in SCORES)
    return Outcome.PENDING if first is None or second is None else Score(first, second).outcome
