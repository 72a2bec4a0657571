"""Columns that no role has claimed, but that look like dates, players or scores."""

import re
from collections.abc import Mapping
from itertools import islice

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.outcome import Outcome
from ledger.formats.columns.asking import ROWS_SHOWN, ColumnQuestions
from ledger.formats.columns.contents import MOSTLY, Kind
from ledger.formats.columns.headers import PLAYER_WORDS, read_headings
from ledger.formats.columns.keys import (
    Holds,
    Key,
    Role,
    Shape,
    Sides,
    by_side,
    is_set,
    name_columns,
)
from ledger.formats.columns.layout import OUTCOME_ROLES, PLAYERS, SCORES, Layout
from ledger.formats.columns.pairing import set_sides, settle_pairing
from ledger.formats.columns.side_headings import PARTNER_WORDS, member
from ledger.formats.grid.rows import HEAD_ROWS, Grid, Row, filled
from ledger.formats.remembered import FileAnswers
from ledger.formats.values.cells import folded, has_no_value, or_none
from ledger.formats.values.dates import read_date, read_yearless
from ledger.formats.values.results import find_result, is_void, read_points
from ledger.formats.values.scores import MatchScore, read_score, winners_result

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
    "city|location|place$|ground|stadium|club).*|ref|.+by"
)
_SIDE_OR_TEAM = re.compile(".*(?:team|white|black|home|away).*")
_PLAYER = re.compile(
    rf".*partner.*|(?:{PARTNER_WORDS})[12ab]?|(?:{PLAYER_WORDS}|p)[3-9]|(?:winner|loser)[2b]"
)
_OTHER_SCORES = re.compile(
    r".*(?:half|ht|1st|halb|mitad|tempo|set|game\d|leg|frame|period|quarter|record|series|agg|"
    r"h2h|total|odds|predict|time|control|board|table|match(?:id|no)|season|pen|handicap).*"
)
_GOALS = re.compile(".*(?:score|goal|gol|tore|buts).*")
_TALLY = re.compile(".*(?:score|goal|gol|tore|buts|sets|satze|games|legs|frames).*")
_POINTS = re.compile(".*(?:pts|point|punt|punkt|pont).*")

Roles = Mapping[Key, int]


def settle_unused_columns(grid: Grid, layout: Layout, answers: FileAnswers) -> None:
    """Add to `layout` the columns that plainly belong, and ask about those that may."""
    columns = _Columns(grid, layout, answers)
    settle_pairing(columns)
    if columns.contents.rows and max(layout.columns.values()) < len(columns.contents.cells):
        columns.find_dates()
        columns.check_players()
        if layout.shape is Shape.TWO_SIDES:
            columns.check_results()
            columns.find_scores()


class _Columns(ColumnQuestions):
    def unused(self) -> list[int]:
        every = range(len(self.contents.cells))
        return [column for column in every if column not in self.layout.columns.values()]

    def find_dates(self) -> None:
        roles, cells = self.layout.columns, self.contents.cells
        if "date" in self.layout.declined:
            return
        if Role.DATE not in roles or not filled(cells[roles[Role.DATE]]):
            times = [roles[Role.TIME]] if Role.TIME in roles else []
            results = read_headings(self.header).columns.get(Role.RESULT)  # 3-1 can become 3-Jan
            dated = [at for at in self.unused() + times if at != results and self._holds_dates(at)]
            if len(dated) == 1 and (dated == times or _DATE_HEADING.fullmatch(self.keys[dated[0]])):
                roles[Role.DATE] = dated[0]
            elif dated:
                choices = {
                    f"date-{at + 1}": Message("columns.dates_in", column=self.called(at))
                    for at in dated
                }
                choices["undated"] = Message("columns.no_dates")
                text = Message("columns.which_dates", file=self.grid.name)
                answer = self.ask("date-column", text, choices, dated)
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
        """Ask about each unused column that has a player's heading, or the names of players."""
        roles = self.layout.columns
        further = self.contents.further_players(name_columns(roles), roles.values())
        for at in self.contents.of_kind(Kind.TEXT, roles.values()):
            key = self.keys[at]
            is_headed = _PLAYER.fullmatch(key) or member(key)
            if is_headed or (at in further and not _OTHER_PEOPLE.fullmatch(key)):
                self._ask_about_players(at)

    def _ask_about_players(self, column: int) -> None:
        layout = self.layout
        sides = by_side(layout.columns, Holds.NAME)
        choices = {"ignore": Message("columns.did_not_play")}
        if layout.shape is not Shape.LISTED:
            choices |= {
                f"partner-{side}": Message("columns.partner_of", column=self.called(first))
                for side, (first, *_) in enumerate(sides, 1)
            }
        is_in_order = layout.shape is Shape.IN_ORDER or layout.sides is Sides.WINNER_LOSER
        if is_in_order and not layout.columns.keys() & OUTCOME_ROLES:
            choices["placed"] = Message("columns.placed")
        text = Message("columns.more_players", file=self.grid.name, column=self.called(column))
        answer = self.ask("players", text, choices, [column])
        if answer == "placed":
            step = 1 if sides[0] < sides[-1] else -1
            set_sides(layout, sorted([*sides, [column]])[::step])
            layout.sides, layout.shape = Sides.NUMBERS, Shape.IN_ORDER
        elif answer != "ignore":
            sides[int(answer.removeprefix("partner-")) - 1].append(column)
            set_sides(layout, sides)
            layout.has_partners = True

    def find_scores(self) -> None:
        """A score beside the result, provided that it is no running total."""
        roles = self.layout.columns
        if Role.RESULT not in roles or Role.SCORE in roles or "score" in self.layout.declined:
            return
        free = [key if at in self.unused() else "" for at, key in enumerate(self.keys)]
        stated = read_headings(self.keys).columns
        text = read_headings(free).columns.get(Role.RESULT)
        if text is not None and self.contents.kind(text) is Kind.RESULT:
            rival: Roles = {Role.RESULT: text}
        elif all(role in stated and _TALLY.fullmatch(free[stated[role]]) for role in SCORES):
            step = 1 if stated.get(Role.WHITE) != roles[Role.BLACK] else -1
            rival = dict(zip(SCORES[::step], (stated[role] for role in SCORES), strict=True))
        else:
            return
        if not any(self._differs(row, rival, False) for row in islice(self.rows(), HEAD_ROWS)):
            roles |= {Role.SCORE if key is Role.RESULT else key: at for key, at in rival.items()}

    def check_results(self) -> None:
        """Ask about each unused column that would change some game's result."""
        roles, layout = self.layout.columns, self.layout
        has_winner = layout.sides is Sides.WINNER_LOSER
        named = {roles.get(role, -2) + 1 for role in OUTCOME_ROLES} & {
            int(at) for at in layout.answer.values() if at.isdigit()
        }
        is_stated = named or layout.declined & {"result", "score"} or Role.SCORE in roles
        if is_stated or (any(map(is_set, roles)) and Role.RESULT not in roles):
            return
        for rival in self._rival_results(has_winner):
            differing = (row for row in self.rows() if self._differs(row, rival, has_winner))
            rows = list(islice(differing, ROWS_SHOWN))
            if not rows:
                continue
            called = self.called(*rival.values())
            text = Message("columns.other_results", file=self.grid.name, column=called)
            choices = {
                "ignore": Message("columns.ignore", column=called),
                "use": Message("columns.go_by", column=called),
            }
            if self.ask("results", text, choices, list(rival.values()), rows) == "use":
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
                {Role.WINNER: at}
                for at in winners
                if not (
                    _OTHER_PEOPLE.fullmatch(self.keys[at]) or _SIDE_OR_TEAM.fullmatch(self.keys[at])
                )
            ]
        return rivals

    def _holds_verdicts(self, column: int) -> bool:
        """Whether it is mostly words such as "draw", "w/o" and "void", or else chess results."""
        cells = [cell for cell in self.contents.cells[column] if not has_no_value(cell)]
        known = [cell for cell in cells if not cell.isdecimal() and _beside_winner(cell)]
        return bool(cells) and len(known) >= MOSTLY * len(cells)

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
    return Outcome.PENDING if first is None or second is None else MatchScore(first, second).outcome
