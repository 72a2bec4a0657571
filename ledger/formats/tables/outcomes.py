"""The outcome of each row of a table. What `2-0` or `0-0` means depends on the whole column."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.names import name_key
from ledger.core.outcome import LOSS, WIN, Outcome, Status
from ledger.formats.columns.headers import heading_key, sided_heading
from ledger.formats.columns.keys import Role, Sides
from ledger.formats.columns.layout import PLAYERS
from ledger.formats.row_faults import RowFaults, rows_with
from ledger.formats.tables.gathering import TableCells
from ledger.formats.tables.joined_names import names_in
from ledger.formats.values.cells import excerpt, folded, has_no_value, read_flag
from ledger.formats.values.people import NoPerson, no_person
from ledger.formats.values.results import (
    OWN_RESULTS,
    bye_worth,
    find_result,
    is_void,
    lone_score,
    match_score,
    read_points,
    result_fault,
)
from ledger.formats.values.scores import MatchScore, read_score, score_fault, winners_result

# An initial counts only in a column that holds nothing else: D is also "derrota" and "défaite".
_INITIALS = {
    Sides.COLOURS: ("w", "b", "d"),
    Sides.HOME_AWAY: ("h", "a", "d"),
    Sides.LETTERS: ("a", "b", "d"),
}
_DECIDED = (Outcome.WHITE_WINS, Outcome.BLACK_WINS, Outcome.DRAWN)
# In a score's place, these mark the side that did not come. "w/o" is written for either side.
_DEFAULTED = re.compile(r"ff?|forfeit(?:ed)?|forfait|def\.?|default(?:ed)?|no[ -]?show|absent")
_DRAW_AS_NAME = frozenset(
    {"draw", "drawn", "tablas", "empate", "unentschieden", "pareggio", "gelijkspel"}
)
_RACE = 6  # where no winner has fewer points than this, nobody ends a game on 0-0


@dataclass(slots=True)
class Outcomes:
    """An outcome for every row; that of a row at fault, or void, means nothing."""

    outcomes: list[Outcome] = field(default_factory=list)
    void: set[int] = field(default_factory=set)
    has_nil: bool = False  # some outcomes are `BOTH_LOSE`, which stands for any 0-0
    nil: Outcome | None = None  # what a 0-0 in the past means, if the column shows that
    match_scores: bool = False  # so 1-0 in the column of results is a score too
    no_winner: list[int] = field(default_factory=list)  # rows that may be draws or unplayed


def read_outcomes(table: TableCells, faults: RowFaults) -> Outcomes:
    """Each row's outcome, from whichever columns the table has. Bad rows go into `faults`."""
    return _Reader(table, faults).read()


def _nil_among(scores: Iterable[MatchScore]) -> Outcome | None:
    """0-0 is a draw, except in a game that is played to 11 or 21, where it may be a blank."""
    others = [score for score in scores if score.first or score.second]
    is_race = all(max(each[:2]) >= _RACE and each.first != each.second for each in others)
    return None if is_race and len(others) > 1 else Outcome.DRAWN


class _Reader:
    def __init__(self, table: TableCells, faults: RowFaults) -> None:
        self.table, self.faults, self.found = table, faults, Outcomes()
        self.columns, self.sides = table.columns, table.layout.sides
        self.white, self.black = self.columns[Role.WHITE].cells, self.columns[Role.BLACK].cells
        self.name_key = cache(name_key)
        self.option_with = cache(table.layout.option_with)

    def read(self) -> Outcomes:
        has_scores = {Role.WHITE_SCORE, Role.BLACK_SCORE} <= self.columns.keys()
        if self.sides is Sides.WINNER_LOSER:
            outcomes = self._of_winner_and_loser(has_scores)
        elif self.columns.keys() >= {Role.WINNER, Role.RESULT}:
            outcomes = self._of_winners_and_results()
        elif Role.WINNER in self.columns:
            outcomes, unknown = self._of_winners()
            for row in sorted(unknown):
                self.faults.add(row, self._unknown_winner(row))
            if has_scores:
                for row, scored in enumerate(self._of_scores()):
                    self._reconcile(outcomes, row, scored)
            else:
                self.found.no_winner = self._rows_with_no_winner(outcomes)
        elif Role.RESULT in self.columns:
            outcomes = self._of_results(self.faults)
        else:
            outcomes = self._of_scores()
        self._mark_draws(outcomes)
        for role in filter(self.columns.__contains__, (Role.RESULT, Role.WINNER, Role.WHITE_SCORE)):
            column = self.columns[role]
            self.found.void.update(rows_with(column.cells, set(filter(is_void, column.distinct))))
        self.found.outcomes = outcomes
        return self.found

    def _mark_draws(self, outcomes: list[Outcome]) -> None:
        """Apply a column headed "Draw", except beside a result or scores, where it may be odds."""
        draws = self.columns.get(Role.DRAW)
        if not draws:
            return
        is_decisive = self.sides is Sides.WINNER_LOSER or Role.WINNER in self.columns
        marks = {
            text: find_result(text) is Outcome.DRAWN or read_flag(text)
            for text in draws.distinct
            if not has_no_value(text) and read_flag(text) is not False
        }
        for row in rows_with(draws.cells, marks):
            text = draws.cells[row]
            if self.sides is Sides.WINNER_LOSER or outcomes[row] is Outcome.PENDING:
                if marks[text]:
                    outcomes[row] = Outcome.DRAWN
                elif is_decisive:
                    self.faults.add(row, self.table.unread_flag(Role.DRAW, text))

    def _of_results(self, faults: RowFaults) -> list[Outcome]:
        column = self.columns[Role.RESULT]
        meanings = {text: find_result(text) for text in column.distinct}
        counts = cache(lambda: Counter(column.cells))
        scores = {text: score for text in meanings if (score := read_score(text))}
        # Sets cannot be a slip for a result at chess.
        meanings |= {text: score.outcome for text, score in scores.items() if score.has_sets}
        if self.table.layout.match_scores or self._are_match_scores(scores, counts):
            self.found.match_scores = True
            meanings |= {text: score.outcome for text, score in scores.items()}
            self.found.nil = _nil_among(scores.values())
        elif self.sides is Sides.COLOURS or Outcome.DRAWN in meanings.values():
            self.found.nil = Outcome.DOUBLE_FORFEIT
        self.found.has_nil = Outcome.BOTH_LOSE in meanings.values()
        meanings |= self._worded(column.distinct)
        meanings |= self._headings_as_winners([text for text in meanings if not meanings[text]])
        lone = {text for text in meanings if lone_score(text) in (WIN, LOSS)}
        if lone and not self._are_lone_scores(lone, meanings, counts()):
            meanings |= dict.fromkeys(lone)

        stand_ins = {text: outcome or Outcome.PENDING for text, outcome in meanings.items()}
        outcomes = list(map(stand_ins.__getitem__, column.cells))  # every row: `map` is quicker
        unknown = {text for text, outcome in meanings.items() if outcome is None}
        fault = cache(lambda text: self._result_fault(text, text in scores))
        for row in rows_with(column.cells, unknown | lone):
            text = column.cells[row]
            if text in lone and (bye := self._bye(row, text)):
                outcomes[row] = bye
            elif text in unknown and (named := self._named_winner(row, text)):
                outcomes[row] = named
            elif text in unknown:
                faults.add(row, fault(text))
        return outcomes

    def _are_match_scores(
        self,
        scores: dict[str, MatchScore],
        counts: Callable[[], Counter[str]],
    ) -> bool:
        """Whether the column holds scores such as 3-1, and not chess results with a few slips."""
        if self.sides is Sides.COLOURS:
            return False
        beyond_chess = {text: score for text, score in scores.items() if not find_result(text)}
        if not beyond_chess or any(find_result(text) is Outcome.DRAWN for text in scores):
            return False
        in_chess = sum(counts()[text] for text in scores if text not in beyond_chess)
        telling = [text for text, score in beyond_chess.items() if score.is_telling]
        evidence = sum(counts()[text] for text in telling)
        if self.sides is Sides.HOME_AWAY:
            return evidence > 0 and 2 * sum(counts()[text] for text in beyond_chess) >= in_chess
        return evidence > in_chess

    def _worded(self, texts: Iterable[str]) -> dict[str, Outcome]:
        """Results such as "won" or "H", which mean something only under certain headings."""
        words = {text: folded(text) for text in texts}
        letters = {word for word in words.values() if len(word) == 1 and word.isalnum()}
        known: dict[str, Outcome] = {}
        if not self.table.layout.coloured:
            known = {
                word: outcome
                for word, outcome in OWN_RESULTS.items()
                if len(word) > 1 or letters <= set("wld")
            }
        for initials in (_INITIALS.get(self.sides, ()), ("1", "2", "x")):
            if initials and letters <= set(initials) and letters != {"1"}:
                known |= zip(initials, _DECIDED, strict=True)
        return {text: known[word] for text, word in words.items() if word in known}

    def _are_lone_scores(
        self, lone: set[str], meanings: dict[str, Outcome | None], counts: Counter[str]
    ) -> bool:
        """Whether a bare 1 or 0 is a score. Among 1-0s it is a slip, and beside a 2 a code."""
        if any(
            outcome is None and read_points(text.lstrip("-")) is not None
            for text, outcome in meanings.items()
        ):
            return False
        paired = (text for text, outcome in meanings.items() if outcome and match_score(text))
        return sum(counts[text] for text in lone) > sum(counts[text] for text in paired)

    def _result_fault(self, text: str, is_score: bool) -> Message:
        if not is_score:
            return score_fault(text)
        option = self.option_with("score", self.table.layout.columns[Role.RESULT])
        return Message("tables.if_match_scores", problem=result_fault(text), option=option)

    def _bye(self, row: int, text: str) -> Outcome | None:
        """A bye with one score: it is the player's, whichever side they stand on."""
        score = lone_score(text)
        others = {no_person(self.white[row]), no_person(self.black[row])}
        if score is None or others.isdisjoint({NoPerson.BYE, NoPerson.NOT_PAIRED}):
            return None
        return bye_worth(score)

    def _of_scores(self) -> list[Outcome]:
        first, second = self.columns[Role.WHITE_SCORE], self.columns[Role.BLACK_SCORE]
        # Equal pairs share one tuple.
        distinct: dict[tuple[str, str], tuple[str, str]] = {}
        pairs = [
            distinct.setdefault(pair, pair) for pair in zip(first.cells, second.cells, strict=True)
        ]
        points = {text: read_points(text) for text in first.distinct | second.distinct}
        values = set(points.values()) - {None}
        is_chess = values <= {0, Decimal("0.5"), 1} and (
            self.sides is Sides.COLOURS or Decimal("0.5") in values or Role.BOARD in self.columns
        )

        def outcome_of(pair: tuple[str, str]) -> Outcome | None:
            one, two = points[pair[0]], points[pair[1]]
            if one is not None and two is not None and not is_chess:
                return MatchScore(one, two).outcome
            if all(has_no_value(text) or text.upper() == "P" for text in pair):
                return Outcome.PENDING
            if all(map(str.strip, pair)) and (outcome := find_result(":".join(pair))):
                return outcome
            return _worded_scores(*pair)

        meanings = {pair: outcome_of(pair) for pair in distinct}
        outcomes = [meanings[pair] or Outcome.PENDING for pair in pairs]
        code = "tables.bad_chess_scores" if is_chess else "tables.bad_scores"
        for row in rows_with(pairs, {pair for pair in meanings if meanings[pair] is None}):
            one, two = pairs[row]
            if bye := self._bye(row, one + two):
                outcomes[row] = bye
            else:
                self.faults.add(row, Message(code, one=excerpt(one), other=excerpt(two)))
        scored = [(points[one], points[two]) for one, two in distinct]
        scores = [
            MatchScore(one, two) for one, two in scored if one is not None and two is not None
        ]
        self.found.nil = Outcome.DOUBLE_FORFEIT if is_chess else _nil_among(scores)
        self.found.has_nil = Outcome.BOTH_LOSE in meanings.values()
        return outcomes

    def _of_winners(self) -> tuple[list[Outcome], set[int]]:
        """The outcomes by the column of winners, and the rows where that cannot be read."""
        column = self.columns[Role.WINNER]
        first_wins, second_wins, pending = Outcome.WHITE_WINS, Outcome.BLACK_WINS, Outcome.PENDING
        outcomes = [
            first_wins if name == white != "" else second_wins if name == black != "" else pending
            for name, white, black in zip(column.cells, self.white, self.black, strict=True)
        ]
        worded = self._worded(column.distinct) | self._headings_as_winners(column.distinct)
        result_of = cache(lambda text: None if read_points(text) in (0, 1) else find_result(text))
        unknown = set()
        for row in rows_with(outcomes, {pending}):
            text = column.cells[row]
            if outcome := self._named_winner(row, text) or worded.get(text) or result_of(text):
                outcomes[row] = outcome
            else:
                unknown.add(row)
        return outcomes, unknown

    def _unknown_winner(self, row: int) -> Message:
        winner = excerpt(self.columns[Role.WINNER].cells[row])
        white, black = excerpt(self.white[row]), excerpt(self.black[row])
        return Message("tables.unknown_winner", winner=winner, white=white, black=black)

    def _rows_with_no_winner(self, outcomes: list[Outcome]) -> list[int]:
        """Rows that may be draws or unplayed; none if the table has a way of writing draws."""
        if Role.DRAW in self.columns or Outcome.DRAWN in outcomes:
            return []
        column = self.columns[Role.WINNER]
        return [
            row
            for row in rows_with(column.cells, set(filter(has_no_value, column.distinct)))
            if no_person(self.white[row]) is no_person(self.black[row]) is None
        ]

    def _of_winners_and_results(self) -> list[Outcome]:
        """Each stands in where the other says nothing, and where both speak they must agree."""
        no_result = RowFaults()
        outcomes, unknown = self._of_winners()
        results = self._of_results(no_result)
        remarks, remark = self.columns[Role.RESULT].cells, cache(self._beside_winner)
        winners_sets = self._sets_from_winners_side()
        for row, (winner, result) in enumerate(zip(outcomes, results, strict=True)):
            if _lead(winner) and remarks[row] in winners_sets:
                continue
            if winner is result is Outcome.PENDING:
                if row in unknown:
                    self.faults.add(row, self._unknown_winner(row))
                elif row in no_result.by_row:
                    self.faults.add(row, no_result.by_row[row][0])
            elif row not in no_result.by_row:
                self._reconcile(outcomes, row, result)
            elif _lead(winner):
                try:
                    said = remark(remarks[row])
                except LedgerError as error:
                    self.faults.add(row, error.message)
                else:
                    self._reconcile(outcomes, row, said if _lead(winner) > 0 else said.swapped())
        return outcomes

    def _sets_from_winners_side(self) -> set[str]:
        """All the sets, if every match is written as a win, as is the custom at tennis."""
        scores = {text: read_score(text) for text in self.columns[Role.RESULT].distinct}
        sets = {text: score for text, score in scores.items() if score and score.has_sets}
        return set(sets) if all(each.first > each.second for each in sets.values()) else set()

    def _reconcile(self, outcomes: list[Outcome], row: int, other: Outcome) -> None:
        """Combine a row's winner with `other`, its result or scores; a conflict is a bad row.

        Level scores with a winner are a match settled by a tie-break.
        """
        own = outcomes[row]
        if own is Outcome.PENDING or other.status not in (Status.PLAYED, Status.PENDING):
            outcomes[row] = other
        results = self.columns.get(Role.RESULT)
        is_draw = other is Outcome.DRAWN and results and find_result(results.cells[row]) is other
        if own is not Outcome.PENDING and (is_draw or _lead(other)) and _lead(other) != _lead(own):
            option = self.option_with("winner", self.table.layout.columns[Role.WINNER])
            self.faults.add(row, Message("tables.winner_disagrees", option=option))

    def _beside_winner(self, text: str) -> Outcome:
        try:
            return winners_result(text)
        except LedgerError as error:
            option = self.option_with("result", None)
            raise LedgerError(
                "tables.or_ignore_column", problem=error.message, option=option
            ) from None

    def _headings_as_winners(self, texts: Iterable[str]) -> dict[str, Outcome]:
        """A winner written as "Player 1", "red" or "Team B", after the heading of that side."""
        layout = self.table.layout
        headings = [
            heading_key(layout.heading(layout.columns[role]))
            for role in PLAYERS
            if role in layout.columns
        ]
        if layout.header is None or len(set(headings)) < 2:
            return {}
        found = {}
        for text in texts:
            key = heading_key(text)
            fits = [each == key for each in headings]
            if self.table.lineups and not any(fits):
                stem = re.sub("^team|team$", "", key) or key
                fits = [bool(key) and each.startswith((key, stem)) for each in headings]
                team = sided_heading(f"team{key}" if len(key) == 1 and key.isdigit() else key)
                if team and team.rank == 2 and team.family in (Sides.NUMBERS, Sides.LETTERS):
                    fits = [team.side == 0, team.side == 1]
            if key and sum(fits) == 1:
                found[text] = _DECIDED[fits.index(True)]
        return found

    def _named_winner(self, row: int, text: str) -> Outcome | None:
        if not text.strip():
            return None
        key = self.name_key(text)
        is_white, is_black = (self.name_key(side[row]) == key for side in (self.white, self.black))
        if self.table.lineups:
            named = {key}, set(map(self.name_key, names_in(text)))
            sides = (set(map(self.name_key, side)) for side in self.table.lineups[row][:2])
            is_white, is_black = (any(each <= side for each in named) for side in sides)
        if is_white == is_black:
            return None
        return Outcome.WHITE_WINS if is_white else Outcome.BLACK_WINS

    def _of_winner_and_loser(self, has_scores: bool) -> list[Outcome]:
        """The first player won, unless a result or the scores say that nobody did."""
        outcomes = [Outcome.WHITE_WINS] * len(self.white)
        if column := self.columns.get(Role.RESULT):
            # The winner's name once more adds nothing.
            rows = zip(column.cells, self.white, strict=True)
            remarks = ["" if text == winner else text for text, winner in rows]
            outcomes = self.faults.parsed(self._beside_winner, Outcome.PENDING, remarks)
        elif has_scores:
            outcomes = self._of_scores()
            for row in rows_with(outcomes, {Outcome.BLACK_WINS}):
                self.faults.add(row, Message("tables.loser_ahead"))
            for row in rows_with(outcomes, {Outcome.PENDING}):
                outcomes[row] = Outcome.WHITE_WINS
        blanks = {text for text in self.columns[Role.WHITE].distinct if not text.strip()}
        for row in rows_with(self.white, blanks):
            if not self.black[row].strip():
                outcomes[row] = Outcome.PENDING
        draws = {
            name for name in self.columns[Role.WHITE].distinct if folded(name) in _DRAW_AS_NAME
        }
        for row in {*rows_with(self.white, draws), *rows_with(self.black, draws)}:
            self.faults.add(row, Message("tables.draw_as_name"))
        return outcomes


def _lead(outcome: Outcome) -> int:
    """1 if the first side did better, -1 if the second did, else 0."""
    return (outcome.white > outcome.black) - (outcome.white < outcome.black)


def _worded_scores(first: str, second: str) -> Outcome | None:
    """Two scores of which one is a word: "forfeit" for the side that defaulted, or "postponed"."""
    words = [
        text for text in (first, second) if not has_no_value(text) and read_points(text) is None
    ]
    if words and all(_DEFAULTED.fullmatch(folded(word)) for word in words):
        return Outcome.of(Status.FORFEIT, *(LOSS if t in words else WIN for t in (first, second)))
    if all(find_result(text) is Outcome.PENDING for text in (first, second)):
        return Outcome.PENDING
    return None
