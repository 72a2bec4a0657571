"""The score of each row of a table of two sides, once its outcome is known."""

from decimal import Decimal
from functools import cache

from ledger.core.outcome import Outcome
from ledger.core.score import Score
from ledger.formats.columns.keys import Holds, Role, Sides, by_side
from ledger.formats.columns.layout import SCORES
from ledger.formats.tables.gathering import CellColumn, TableCells
from ledger.formats.values.cells import has_no_value
from ledger.formats.values.results import find_result, read_points
from ledger.formats.values.scores import read_score
from ledger.formats.values.sets import read_sets

_AT_CHESS = {None, 0, Decimal("0.5"), 1}

Scores = list[Score | None]


def join_sets(table: TableCells) -> None:
    """Make one score of a column for each set. It is the result where the table has no other."""
    whole, halves = (by_side(table.columns, holds) for holds in (Holds.SET, Holds.SET_POINTS))
    columns = whole[0] if whole else [each for pair in zip(*halves, strict=False) for each in pair]
    if not columns:
        return
    sets = table.columns[Role.SCORE] = CellColumn()
    sets.extend(list(map(cache(_as_one_cell), *(column.cells for column in columns))))
    if Role.RESULT not in table.columns and Role.WHITE_SCORE in table.columns:
        return
    table.layout.match_scores |= Role.RESULT not in table.columns
    rows = zip(table.cells(Role.RESULT), sets.cells, strict=True)
    table.columns[Role.RESULT] = CellColumn()
    table.columns[Role.RESULT].extend([own if own.strip() else other for own, other in rows])


def _as_one_cell(*cells: str) -> str:
    """Cells of one number each are the two sides' points in turn."""
    texts = ["" if has_no_value(cell) else cell.strip() for cell in cells]
    if len(texts) % 2 == 0 and all(read_points(text) is not None for text in texts if text):
        points = [text.removesuffix(".0") for text in texts]
        texts = [
            f"{a or '?'}-{b or '?'}"
            for a, b in zip(points[::2], points[1::2], strict=True)
            if a or b
        ]
    return " ".join(filter(None, texts))


def read_scores(table: TableCells, are_match_scores: bool) -> list[Scores]:
    """Each row's score by every column that has any, the deciding one first."""
    columns, found = table.columns, []
    for role in (Role.RESULT, Role.SCORE):
        if role in columns:
            scores = {text: _score(text) for text in columns[role].distinct}
            beyond_chess = {text: score for text, score in scores.items() if not find_result(text)}
            is_beside = role is Role.SCORE or table.layout.sides is Sides.WINNER_LOSER
            if not (are_match_scores or (is_beside and any(beyond_chess.values()))):
                scores = beyond_chess
            if any(scores.values()):
                found.append(list(map(scores.get, columns[role].cells)))
    if all(role in columns for role in SCORES):
        points = {text: read_points(text) for role in SCORES for text in columns[role].distinct}

        def score_of(*texts: str) -> Score | None:
            both = [float(each) for text in texts if (each := points[text]) is not None]
            return Score.of_points(both) if len(both) == 2 else None

        if not set(points.values()) <= _AT_CHESS:
            scored = list(map(cache(score_of), *map(table.cells, SCORES)))
            found.insert(len(found) if Role.RESULT in columns else 0, scored)
    return found


def agreeing_score(has_winner: bool, outcome: Outcome, *scores: Score | None) -> Score | None:
    """Of the scores that fit the outcome, sets or else the first. A winner may put theirs first."""
    lead = outcome.white - outcome.black
    agreeing = []
    for score in filter(None, scores):
        is_reversed = (score.points[0] - score.points[1]) * lead < 0
        if lead == 0 and score.points[0] != score.points[1]:
            continue
        if has_winner or not is_reversed:
            agreeing.append(score.swapped() if is_reversed else score)
    return max(agreeing, key=lambda score: bool(score.sets), default=None)


def _score(text: str) -> Score | None:
    """Beside a winner, sets that decide nothing are kept too."""
    score = read_score(text)
    return score.played if score else read_sets(text)
