"""What a table's games have beyond two players and a result."""

from collections.abc import Callable
from functools import cache
from itertools import repeat

from ledger.core.errors import LedgerError
from ledger.core.memo import Memo
from ledger.core.messages import Message
from ledger.core.outcome import Outcome, Status
from ledger.core.score import Score
from ledger.formats.columns.keys import Role, Sides
from ledger.formats.notes import RowNotes
from ledger.formats.records import GameColumns, Particulars
from ledger.formats.row_faults import rows_with
from ledger.formats.tables.gathering import TableCells
from ledger.formats.tables.scores import agreeing_score, read_scores
from ledger.formats.tables.teams import Seat, first_has_white, read_seats
from ledger.formats.values.lineups import NamedSides, SideReader
from ledger.formats.values.people import Side
from ledger.formats.values.results import PLAYED_OUT


def add_particulars(
    games: GameColumns,
    table: TableCells,
    side: Callable[[str], Side],
    are_match_scores: bool,
    notes: RowNotes,
) -> None:
    """`games` has its first players and outcomes. Bad rows go into the table's `row_faults`."""
    sides = _sides(games, table, SideReader(side), notes)
    scores = _scores(games, table, are_match_scores)
    seats = read_seats(table, notes) if Role.WHITE_TEAM in table.columns else []
    if seats:
        seats = [
            Seat() if o.status is Status.BYE else s
            for o, s in zip(games.outcome, seats, strict=True)
        ]
    if sides or seats:
        columns = (
            sides or repeat(()),
            table.places or repeat(()),
            scores or repeat(None),
            seats or repeat(Seat()),
        )
        shared = cache(_particulars)
        games.particulars = [
            (_particulars if own else shared)(own, places, score, seat)
            for own, places, score, seat in zip(*columns, strict=False)
        ]
        _settle_colours(games, table)
    elif scores:
        of_score = Memo[Score | None, Particulars | None](lambda s: _particulars((), (), s, Seat()))
        games.particulars = list(map(of_score.__getitem__, scores))
    else:
        games.particulars = [None] * len(games)


def _particulars(
    sides: NamedSides, places: tuple[int, ...], score: Score | None, seat: Seat
) -> Particulars | None:
    return Particulars(sides, places, score, *seat) if sides or score or seat.teams else None


def _sides(
    games: GameColumns, table: TableCells, reader: SideReader, notes: RowNotes
) -> list[NamedSides]:
    found: list[NamedSides] = [()] * len(table.lineups)
    for row, lineup in enumerate(table.lineups):
        if len(lineup) == 2 and len(lineup[0]) == len(lineup[1]) == 1:
            continue
        try:
            sides, has_guest = reader.read(lineup)
        except LedgerError as error:
            table.row_faults.add(row, error.message)
            continue
        if games.outcome[row].status is Status.BYE and not sides[0]:
            sides = sides[::-1]
        if has_guest and games.outcome[row].status is Status.PLAYED and all(sides):
            games.outcome[row] = games.outcome[row].unrated()
            notes.add(table.place(row), Message("cells.unnamed_partner"))
        if len(sides) > 2 or len(sides[0]) > 1 or len(sides[1]) > 1:
            found[row] = sides
            games.white[row] = sides[0][0] if sides[0] else None
            games.black[row] = sides[1][0] if sides[1] else None
            # They may be the whole side's, and sides change places.
            games.white_rating[row] = games.black_rating[row] = None
    return found


def _scores(games: GameColumns, table: TableCells, are_match_scores: bool) -> list[Score | None]:
    """Only a game that was played has a score."""
    if table.scores:
        rows = zip(games.outcome, table.scores, strict=True)
        return [score if outcome in PLAYED_OUT else None for outcome, score in rows]
    written = read_scores(table, are_match_scores)
    if not written:
        return []
    has_winner = table.layout.sides is Sides.WINNER_LOSER or Role.WINNER in table.columns
    disagreeing = set()

    def kept(outcome: Outcome, *scores: Score | None) -> Score | None:
        if outcome not in PLAYED_OUT:
            return None
        if any(each and not agreeing_score(has_winner, outcome, each) for each in scores):
            disagreeing.add((outcome, *scores))
        return agreeing_score(has_winner, outcome, *scores)

    scores = list(map(cache(kept), games.outcome, *written))
    for row in rows_with(zip(games.outcome, *written, strict=True), disagreeing):
        if row not in table.row_faults.by_row:
            table.row_faults.add(row, Message("tables.score_disagrees"))
    return scores


def _settle_colours(games: GameColumns, table: TableCells) -> None:
    """Home counts as White only for one player against another, outside a team match."""
    if table.layout.sides is Sides.HOME_AWAY and Role.COLOURED not in table.columns:
        is_card = Role.WHITE_TEAM in table.columns
        games.coloured = [not (is_card or (own and own.sides)) for own in games.particulars]
    if table.columns.keys() & {Role.WHITE_COLOUR, Role.BLACK_COLOUR}:
        for row, has_white in enumerate(first_has_white(table)):
            games.coloured[row] = has_white is not None
            if has_white is False and games.outcome[row].status is not Status.BYE:
                games.swap_sides(row)
