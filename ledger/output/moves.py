"""Who an action moves, as a table."""

from collections.abc import Sequence

from ledger.core.phrases import counted
from ledger.core.receipt import Move
from ledger.output.table import Column, Kind, Table

_SHOWN = 40


def _change(move: Move) -> float | None:
    return None if move.before is None or move.after is None else round(move.after - move.before, 2)


def moves_table(moves: Sequence[Move]) -> Table:
    rows = [move._asdict() | {"change": _change(move)} for move in moves[:_SHOWN]]
    columns = (
        Column("player", "Player"),
        Column("player_id", None, Kind.WHOLE),
        Column("pool", "Pool" if len({move.pool for move in moves}) > 1 else None),
        Column("before", "Before", Kind.EXACT),
        Column("after", "After", Kind.EXACT),
        Column("change", "Change", Kind.SIGNED),
    )
    footer = []
    rest = list(map(_change, moves[_SHOWN:]))
    if unmatched := rest.count(None):
        footer.append(f"And {counted(unmatched, 'other')} with no rating before, or none after.")
    if sizes := [abs(change) for change in rest if change is not None]:
        footer.append(f"And {counted(len(sizes), 'other')}, none by more than {max(sizes):.2f}.")
    return Table("", columns, rows, footer)
