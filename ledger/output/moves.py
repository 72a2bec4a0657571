"""A receipt's tables: who moves, and the list that is published."""

from collections.abc import Sequence
from itertools import filterfalse

from ledger.core.receipt import ListLine, Move
from ledger.output.table import Column, Kind, Table


def by_size(moves: Sequence[Move]) -> tuple[list[Move], list[Move]]:
    """Those of a point or more, with ratings that come or go, and the rest."""
    small = list(filter(_is_small, moves))
    if len(small) == len(moves) and len(moves) <= 10:
        return small, []
    return list(filterfalse(_is_small, moves)), small


def _is_small(move: Move) -> bool:
    return move.before is not None and move.change is not None and abs(move.change) < 1


def moves_table(moves: Sequence[Move]) -> Table:
    """A newcomer is shown from their opening rating."""
    rows = [move._asdict() | {"before": move.start, "change": move.change} for move in moves]
    columns = (
        Column("player", "Player"),
        Column("player_id", None, Kind.WHOLE),
        Column("pool", "Pool" if len({move.pool for move in moves}) > 1 else None),
        Column("before", "Before", Kind.EXACT),
        Column("after", "After", Kind.EXACT),
        Column("change", "Change", Kind.SIGNED),
    )
    return Table("", columns, rows)


def listing_table(lines: Sequence[ListLine]) -> Table:
    columns = (
        Column("rank", "#", Kind.WHOLE),
        Column("player", "Player"),
        Column("rating", "Rating", Kind.EXACT),
        Column("games", "Games", Kind.WHOLE),
    )
    return Table("", columns, [line._asdict() for line in lines])
