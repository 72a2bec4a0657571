"""The outcome of each row of a table. What `2-0` or `0-0` means depends on the whole column."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import cache

from ledger.errors import LedgerError
from ledger.importers.cells import folded, has_no_value, quoted, read_flag
from ledger.importers.headers import Role, Sides, heading_key
from ledger.importers.notes import RowNotes
from ledger.importers.people import NoPerson, no_person
from ledger.importers.results import (
    bye_worth,
    find_result,
    lone_score,
    match_score,
    read_points,
    result_complaint,
)
from ledger.importers.row_faults import RowFaults, rows_with
from ledger.importers.table_cells import Table
from ledger.names import name_key
from ledger.outcome import DRAW, LOSS, WIN, Outcome, Status

_OWN_RESULTS = {
    **dict.fromkeys(["w", "win", "won", "victoria", "sieg", "victoire"], Outcome.WHITE_WINS),
    **dict.fromkeys(["l", "loss", "lost", "derrota", "niederlage", "defaite"], Outcome.BLACK_WINS),
    "d": Outcome.DRAWN,
}
# An initial counts only in a column that holds nothing else: D is also "derrota" and "défaite".
_INITIALS = {
    Sides.COLOURS: ("w", "b", "d"),
    Sides.HOME_AWAY: ("h", "a", "d"),
    Sides.LETTERS: ("a", "b", "d"),
}
_DECIDED = (Outcome.WHITE_WINS, Outcome.BLACK_WINS, Outcome.DRAWN)
_WALKOVER = re.compile(r"w/o|w\.o\.|wo|walkover|forfeit|forfait|default|def\.?|ff|kampflos")
_NIL_NOTE = "0-0 was taken for a double forfeit, which is not rated; for a draw write 1/2-1/2"
_NO_WINNER_NOTE = 'a game with no winner is kept as not yet played; for a draw write "draw"'


def read_outcomes(table: Table, faults: RowFaults, notes: RowNotes) -> list[Outcome]:
    """An outcome for every row; that of a row at fault means nothing."""
    return _Outcomes(table, faults, notes).read()


def _by_points(first: Decimal, second: Decimal) -> Outcome:
    if first == second:
        return Outcome.DRAWN
    return Outcome.WHITE_WINS if first > second else Outcome.BLACK_WINS


class _Outcomes:
    def __init__(self, table: Table, faults: RowFaults, notes: RowNotes) -> None:
        self.table, self.faults, self.notes = table, faults, notes
        self.columns, self.sides = table.columns, table.layout.sides
        self.white, self.black = self.columns[Role.WHITE].cells, self.columns[Role.BLACK].cells
        self.name_key = cache(name_key)

    def read(self) -> list[Outcome]:
        has_scores = {Role.WHITE_SCORE, Role.BLACK_SCORE} <= self.columns.keys()
        if self.sides is Sides.WINNER_LOSER:
            outcomes = self._of_winner_and_loser(has_scores)
        elif Role.RESULT in self.columns:
            outcomes = self._of_results()
        elif Role.WINNER in self.columns:
            outcomes = self._of_winners(self._of_scores() if has_scores else None)
        else:
            outcomes = self._of_scores()
        if draws := self.columns.get(Role.DRAW):
            marks = {
                text
                for text in draws.distinct
                if read_flag(text) or find_result(text) is Outcome.DRAWN
            }
            for row in rows_with(draws.cells, marks):
                if self.sides is Sides.WINNER_LOSER or outcomes[row] is Outcome.PENDING:
                    outcomes[row] = Outcome.DRAWN
        return outcomes

    def _of_results(self) -> list[Outcome]:
        column = self.columns[Role.RESULT]
        meanings = {text: find_result(text) for text in column.distinct}
        counts = cache(lambda: Counter(column.cells))
        scores = {text: score for text in meanings if (score := match_score(text))}
        if self.table.layout.match_scores or self._are_match_scores(scores, meanings, counts):
            meanings |= {text: _by_points(*score) for text, score in scores.items()}
            if not self.table.layout.match_scores:
                self.notes.add(
                    self.table.grid.name, "results were read as match scores: the higher one wins"
                )
        meanings |= self._worded(column.distinct)
        lone = {text for text in meanings if lone_score(text) in (WIN, LOSS)}
        if lone and not self._are_lone_scores(lone, meanings, counts()):
            meanings |= dict.fromkeys(lone)

        stand_ins = {text: outcome or Outcome.PENDING for text, outcome in meanings.items()}
        outcomes = list(map(stand_ins.__getitem__, column.cells))
        unknown = {text for text, outcome in meanings.items() if outcome is None}
        complaint = cache(lambda text: self._complaint(text, text in scores))
        for row in rows_with(column.cells, unknown | lone):
            text = column.cells[row]
            if text in lone and (bye := self._bye(row, text)):
                outcomes[row] = bye
            elif text in unknown and (named := self._named_winner(row, text)):
                outcomes[row] = named
            elif text in unknown:
                self.faults.add(row, complaint(text))
        if Outcome.BOTH_LOSE in meanings.values():
            self._forfeit_nil_results(outcomes)
        return outcomes

    def _are_match_scores(
        self,
        scores: dict[str, tuple[Decimal, Decimal]],
        meanings: dict[str, Outcome | None],
        counts: Callable[[], Counter[str]],
    ) -> bool:
        """Chess results with a slip among them must not turn into goals."""
        if self.sides is Sides.COLOURS:
            return False
        beyond_chess = {text: score for text, score in scores.items() if meanings[text] is None}
        if not beyond_chess or any(meanings[text] is Outcome.DRAWN for text in scores):
            return False
        in_chess = sum(counts()[text] for text in scores if text not in beyond_chess)
        # 1-1 is what people type for a draw at chess, so it proves nothing.
        telling = [text for text, score in beyond_chess.items() if set(score) != {1}]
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
                for word, outcome in _OWN_RESULTS.items()
                if len(word) > 1 or letters <= set("wld")
            }
        for initials in (_INITIALS.get(self.sides, ()), ("1", "2", "x")):
            if initials and letters <= set(initials) and letters != {"1"}:
                known |= zip(initials, _DECIDED, strict=True)
        return {text: known[word] for text, word in words.items() if word in known}

    def _are_lone_scores(
        self, lone: set[str], meanings: dict[str, Outcome | None], counts: Counter[str]
    ) -> bool:
        """Among results such as 1-0, a bare 1 is a slip or a cut; beside a 2 it is a code."""
        if any(
            outcome is None and read_points(text.lstrip("-")) is not None
            for text, outcome in meanings.items()
        ):
            return False
        paired = (text for text, outcome in meanings.items() if outcome and match_score(text))
        return sum(counts[text] for text in lone) > sum(counts[text] for text in paired)

    def _complaint(self, text: str, is_score: bool) -> str:
        complaint = result_complaint(text)
        if is_score:
            column = self.table.layout.columns[Role.RESULT] + 1
            return f"{complaint} (if these are match scores, use --columns score={column})"
        return complaint

    def _bye(self, row: int, text: str) -> Outcome | None:
        """A bye with one score: it is the player's, whichever side they stand on."""
        score = lone_score(text)
        others = {no_person(self.white[row]), no_person(self.black[row])}
        if score is None or others.isdisjoint({NoPerson.BYE, NoPerson.NOT_PAIRED}):
            return None
        return bye_worth(score)

    def _forfeit_nil_results(self, outcomes: list[Outcome]) -> None:
        """0-0 nearly always means that neither came, unless a status says that it was played."""
        status = self.columns.get(Role.STATUS)
        for row in rows_with(outcomes, {Outcome.BOTH_LOSE}):
            if not status or folded(status.cells[row]) not in ("played", "unrated", "void"):
                outcomes[row] = Outcome.DOUBLE_FORFEIT
                self._note(row, _NIL_NOTE)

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
            self.sides is Sides.COLOURS or Decimal("0.5") in values
        )

        def outcome_of(pair: tuple[str, str]) -> Outcome | None:
            one, two = points[pair[0]], points[pair[1]]
            if one is not None and two is not None and not is_chess:
                return _by_points(one, two)
            if all(map(has_no_value, pair)):
                return Outcome.PENDING
            return find_result(":".join(pair)) if all(map(str.strip, pair)) else None

        meanings = {pair: outcome_of(pair) for pair in distinct}
        stand_ins = {pair: outcome or Outcome.PENDING for pair, outcome in meanings.items()}
        outcomes = list(map(stand_ins.__getitem__, pairs))
        remedy = "1 and 0, 0 and 1, or ½ and ½" if is_chess else "a number for each side"
        for row in rows_with(pairs, {pair for pair in meanings if meanings[pair] is None}):
            one, two = pairs[row]
            if bye := self._bye(row, one + two):
                outcomes[row] = bye
            else:
                self.faults.add(
                    row,
                    f"scores {quoted(one)} and {quoted(two)} make no result; write {remedy}, "
                    "or leave both empty if the game is not yet played",
                )
        if Outcome.BOTH_LOSE in meanings.values():
            self._forfeit_nil_results(outcomes)
        return outcomes

    def _of_winners(self, by_score: list[Outcome] | None) -> list[Outcome]:
        column = self.columns[Role.WINNER]
        first_wins, second_wins, pending = Outcome.WHITE_WINS, Outcome.BLACK_WINS, Outcome.PENDING
        outcomes = [
            first_wins if name == white != "" else second_wins if name == black != "" else pending
            for name, white, black in zip(column.cells, self.white, self.black, strict=True)
        ]
        worded = self._worded(column.distinct) | self._headings_as_winners(column.distinct)
        result_of = cache(lambda text: None if read_points(text) in (0, 1) else find_result(text))
        for row in rows_with(outcomes, {pending}):
            text = column.cells[row]
            outcome = self._named_winner(row, text) or worded.get(text) or result_of(text)
            if outcome is None:
                self.faults.add(
                    row,
                    f"the winner {quoted(text)} is neither {quoted(self.white[row])} nor "
                    f'{quoted(self.black[row])}; write one of their names, or "draw"',
                )
                continue
            outcomes[row] = outcome
            is_pairing = no_person(self.white[row]) is no_person(self.black[row]) is None
            if is_pairing and has_no_value(text) and not (by_score or Role.DRAW in self.columns):
                self._note(row, _NO_WINNER_NOTE)
        for row, scored in enumerate(by_score or ()):
            if outcomes[row] is pending or scored.status is Status.FORFEIT:
                outcomes[row] = scored
            # Level scores with a winner are a match settled by a tie-break.
            elif scored not in (outcomes[row], pending, Outcome.DRAWN):
                self.faults.add(row, "the winner and the scores disagree; correct one of them")
        return outcomes

    def _headings_as_winners(self, texts: Iterable[str]) -> dict[str, Outcome]:
        """A winner written as "Player 1", after the heading of that side."""
        layout = self.table.layout
        if layout.header is None:
            return {}
        known = {
            heading_key(layout.header[layout.columns[role]]): outcome
            for role, outcome in zip((Role.WHITE, Role.BLACK), _DECIDED, strict=False)
        }
        if len(known) < 2 or "" in known:
            return {}
        return {text: known[key] for text in texts if (key := heading_key(text)) in known}

    def _named_winner(self, row: int, text: str) -> Outcome | None:
        if not text.strip():
            return None
        key = self.name_key(text)
        is_white, is_black = (self.name_key(side[row]) == key for side in (self.white, self.black))
        if is_white == is_black:
            return None
        return Outcome.WHITE_WINS if is_white else Outcome.BLACK_WINS

    def _of_winner_and_loser(self, has_scores: bool) -> list[Outcome]:
        """The first player won, unless a result or the scores say that nobody did."""
        outcomes = [Outcome.WHITE_WINS] * len(self.white)
        if column := self.columns.get(Role.RESULT):
            outcomes = self.faults.parsed(_winners_result, Outcome.PENDING, column.cells)
        elif has_scores:
            outcomes = self._of_scores()
            for row in rows_with(outcomes, {Outcome.BLACK_WINS}):
                self.faults.add(row, "the loser has the higher score; correct the names or scores")
            for row in rows_with(outcomes, {Outcome.PENDING}):
                outcomes[row] = Outcome.WHITE_WINS
        blanks = {text for text in self.columns[Role.WHITE].distinct if not text.strip()}
        for row in rows_with(self.white, blanks):
            if not self.black[row].strip():
                outcomes[row] = Outcome.PENDING
        return outcomes

    def _note(self, row: int, remark: str) -> None:
        self.notes.add(self.table.grid.place(self.table.lines[row]), remark)


def _winners_result(text: str) -> Outcome:
    """A result beside a winner and a loser: anything from "0-1" to "6-4 3-6 7-5"."""
    outcome, score = find_result(text), match_score(text)
    if outcome is Outcome.BOTH_LOSE or (score and score[0] == score[1] and outcome is None):
        raise LedgerError(
            f'score {quoted(text)} is level, yet a winner is named; write "draw" or the final score'
        )
    if _WALKOVER.fullmatch(folded(text)):
        return Outcome.WHITE_BY_FORFEIT
    if outcome is None or outcome is Outcome.PENDING:
        return Outcome.WHITE_WINS
    return outcome.swapped() if outcome.black > DRAW else outcome
