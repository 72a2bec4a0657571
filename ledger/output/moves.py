"""Who an action moves, as a table."""

from collections.abc import Sequence

from ledger.output.table import Column, Kind, Table
from ledger.phrases import counted
from ledger.receipt import Move


def moves_table(moves: Sequence[Move], limit: int) -> Table:
    rows = [
        move._asdict()
        | {
            "change": None
            if move.before is None or move.after is None
            else round(move.after - move.before, 2)
        }
        for move in moves[:limit]
    ]
    columns = (
        Column("player", "Player"),
        Column("player_id", None, Kind.WHOLE),
        Column("pool", "Pool" if len({move.pool for move in moves}) > 1 else None),
        Column("before", "Before", Kind.EXACT),
        Column("after", "After", Kind.EXACT),
        Column("change", "Change", Kind.SIGNED),
    )
    footer = []
    if rest := moves[limit:]:
        largest = abs((rest[0].after or 0) - (rest[0].before or 0))
        footer.append(f"And {counted(len(rest), 'other')}, none by more than {largest:.2f}.")
    return Table("", columns, rows, footer)
