"""The order of finish in a table of several sides, from places, scores or a winner."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import pairwise
from math import inf
from typing import NamedTuple

from ledger.core.errors import LedgerError
from ledger.core.names import name_key
from ledger.core.outcome import Outcome
from ledger.core.questions import Unanswered
from ledger.core.score import Score
from ledger.formats.columns.keys import Role, Shape
from ledger.formats.columns.layout import OUTCOME_ROLES
from ledger.formats.grid.rows import BETWEEN_LISTS
from ledger.formats.remembered import FileAnswers
from ledger.formats.tables.entries import Entry, entries_in_cells, entries_in_columns
from ledger.formats.tables.gathering import CellColumn, Lineup, TableCells
from ledger.formats.tables.joined_names import joined_names, names_in
from ledger.formats.tables.lineups import SideNames
from ledger.formats.tables.low_scores import LowScores
from ledger.formats.tables.player_rows import fold_player_rows
from ledger.formats.values.cells import excerpt, has_no_value
from ledger.formats.values.results import find_result, is_void
from ledger.formats.values.sides import outcome_of_places, read_place, read_total

_NO_GAME: Lineup = (("",), ("",))


class _Ranked(NamedTuple):
    lineup: Lineup
    result: str = Outcome.PENDING.value
    places: tuple[int, ...] = ()
    score: Score | None = None


def rank_sides(table: TableCells, answers: FileAnswers) -> None:
    """Give the table its lineups, places and scores, and results between the first two sides."""
    if table.layout.shape is Shape.PLAYER_ROWS:
        games = fold_player_rows(table, answers)
    else:
        is_listed = table.layout.shape is Shape.LISTED
        games = entries_in_cells(table) if is_listed else entries_in_columns(table)
    written = [tuple(entry.names for entry in game) for game in games]
    cells = dict.fromkeys(cell for lineup in written for side in lineup for cell in side)
    names = SideNames(joined_names(table, cells, lambda: written, answers))
    ranker, low_scores, ranked = _Ranker(), LowScores(table, answers), []
    for row, (game, winner) in enumerate(zip(games, table.cells(Role.WINNER), strict=True)):
        lineup = tuple(names[entry.names] for entry in game)
        try:
            ranked.append(ranker.rank(lineup, game, winner, partial(low_scores.win, row)))
        except Unanswered:
            raise
        except LedgerError as error:
            table.row_faults.add(row, error.message)
            ranked.append(_Ranked(_NO_GAME))
    table.set_lineups([each.lineup for each in ranked])
    table.places, table.scores = [each.places for each in ranked], [each.score for each in ranked]
    for role in OUTCOME_ROLES | {Role.DRAW}:
        table.columns.pop(role, None)
    table.columns[Role.RESULT] = CellColumn()
    table.columns[Role.RESULT].extend([each.result for each in ranked])


class _Ranker:
    """Reads each distinct cell once."""

    def __init__(self) -> None:
        self._is_empty, self._name_key = cache(has_no_value), cache(name_key)
        self._total, self._place = cache(read_total), cache(read_place)
        self._stated = cache(find_result)

    def rank(
        self, lineup: Lineup, game: Sequence[Entry], winner: str, lowest_wins: Callable[[], bool]
    ) -> _Ranked:
        """Two sides stay as they are written, and more are put best first."""
        if not any(name.strip() for side in lineup for name in side):
            return _Ranked(_NO_GAME)
        if len(lineup) < 2:
            raise LedgerError("cells.lone_side")
        if winner and is_void(winner):
            return _Ranked(lineup, winner)
        points = self._numbers([entry.points for entry in game], self._total)
        ranks = self._numbers([entry.place for entry in game], self._place)
        winners = self._winners(lineup, winner)
        if ranks:
            if winners and min(ranks) < max(ranks[side] for side in winners):
                raise LedgerError("tables.ranks_disagree")
            _check_points(ranks, points)
        elif winners:
            ranks = _behind_winners(winners, points or [0.0] * len(lineup))
        elif any(points):
            sign = 1 if lowest_wins() else -1
            ranks = [sign * each for each in points]
        elif self._stated(winner) is Outcome.DRAWN:
            ranks = [0.0] * len(lineup)
        else:
            return _Ranked(lineup)  # scores that are all 0 have not been filled in
        order = sorted(range(len(lineup)), key=ranks.__getitem__) if len(lineup) > 2 else [0, 1]
        in_order = sorted(ranks)
        places = tuple(in_order.index(ranks[side]) + 1 for side in order)
        return _Ranked(
            tuple(lineup[side] for side in order),
            outcome_of_places(places).value,
            places if len(places) > 2 else (),
            Score.of_points(points[side] for side in order) if points else None,
        )

    def _numbers(self, texts: list[str], read: Callable[[str], float]) -> list[float]:
        return [] if all(map(self._is_empty, texts)) else list(map(read, texts))

    def _winners(self, lineup: Lineup, text: str) -> set[int]:
        """The sides that a cell of winners names."""
        if self._is_empty(text):
            return set()
        sides = {self._name_key(name): at for at, side in enumerate(lineup) for name in side}
        for names in ([text], text.split(BETWEEN_LISTS), names_in(text)):
            keys = set(map(self._name_key, names))
            if keys <= sides.keys():
                return {sides[key] for key in keys}
        if self._stated(text) in (Outcome.DRAWN, Outcome.PENDING):
            return set()
        raise LedgerError("tables.winner_did_not_play", winner=excerpt(text))


def _behind_winners(winners: set[int], points: list[float]) -> list[float]:
    """The winners show which way the scores run, and have won any tie-break."""
    best = {points[side] for side in winners}
    if max(points) in best:
        ranks = [-each for each in points]
    elif min(points) in best:
        ranks = list(points)
    else:
        raise LedgerError("tables.ranks_disagree")
    return [-inf if side in winners else rank for side, rank in enumerate(ranks)]


def _check_points(ranks: list[float], points: list[float]) -> None:
    """Scores may rise or fall with the places, but not both: those would be seats."""
    placed = sorted(zip(ranks, points, strict=False))
    steps = {a < b for (rank, a), (other, b) in pairwise(placed) if rank != other and a != b}
    if len(steps) > 1 and len(set(ranks)) == len(ranks):
        raise LedgerError("tables.ranks_disagree")
