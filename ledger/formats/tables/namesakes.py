"""Players of one name in the ledger's own game list, whom only its ID columns tell apart."""

from collections import Counter

from ledger.formats.columns.keys import Role
from ledger.formats.tables.gathering import TableCells

_SIDES = {Role.WHITE: Role.WHITE_ID, Role.BLACK: Role.BLACK_ID}


def number_namesakes(table: TableCells) -> None:
    """Write them as "Ada Lind #12": that player in their own ledger, and a name in any other."""
    if not table.columns.keys() >= {*_SIDES.values()}:
        return
    sides = {
        role: list(zip(table.columns[role].cells, table.columns[ids].cells, strict=True))
        for role, ids in _SIDES.items()
    }
    people = {(name, number) for side in sides.values() for name, number in side if number}
    holders = Counter(name for name, _ in people)
    # Partners and further sides have their numbers already.
    listed = {name for lineup in table.lineups for side in lineup for name in side}
    holders.update(name.rpartition(" #")[0] for name in listed)
    numbered = {
        (name, number): f"{name} #{number}" for name, number in sorted(people) if holders[name] > 1
    }
    if not numbered:
        return
    white, black = ([numbered.get(person, person[0]) for person in side] for side in sides.values())
    lineups = table.lineups or [(("",), ("",))] * len(white)
    table.set_lineups(
        [
            ((one, *first[1:]), (other, *second[1:]), *rest)
            for one, other, (first, second, *rest) in zip(white, black, lineups, strict=True)
        ]
    )
