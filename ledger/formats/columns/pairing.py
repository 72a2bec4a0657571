"""Who played with whom, where the headings name more than two players and do not say."""

from ledger.core.messages import Message
from ledger.formats.columns.asking import ColumnQuestions
from ledger.formats.columns.contents import MOSTLY
from ledger.formats.columns.keys import (
    Holds,
    Role,
    Shape,
    by_side,
    is_set,
    key_of,
    name_columns,
    part_of,
)
from ledger.formats.columns.layout import OUTCOME_ROLES, Layout
from ledger.formats.values.cells import folded, has_no_value


def settle_pairing(table: ColumnQuestions) -> None:
    """Make two sides of "Player 1" to "Player 4", where the result is one between two sides."""
    layout = table.layout
    scores = by_side(layout.columns, Holds.POINTS)
    if layout.shape is Shape.RANKED and _has_result_for_two(table):
        set_sides(layout, _two_sides(table, name_columns(layout.columns)))
        layout.shape = Shape.TWO_SIDES
    elif layout.shape is Shape.IN_ORDER and len(scores) < len(by_side(layout.columns, Holds.NAME)):
        # The winner's and the runner-up's points are not the game's score.
        layout.columns = {key: at for key, at in layout.columns.items() if [at] not in scores}


def _has_result_for_two(table: ColumnQuestions) -> bool:
    columns = table.layout.columns
    names = name_columns(columns)
    if len(names) % 2 or len(by_side(columns, Holds.NAME)) < len(names):
        return False
    if by_side(columns, Holds.PLACE) or len(by_side(columns, Holds.POINTS)) > 2:
        return False
    if Role.WHITE_SCORE in columns or Role.WINNER not in columns or any(map(is_set, columns)):
        return True
    # The winner is "Team 1" or a pair, and not one of the players.
    rows = zip(*map(table.contents.column, [columns[Role.WINNER], *names]), strict=True)
    named = [folded(won) in map(folded, row) for won, *row in rows if not has_no_value(won)]
    return sum(named) < (1 - MOSTLY) * len(named)


def _two_sides(table: ColumnQuestions, names: list[int]) -> list[list[int]]:
    """Singles show who is opposed to the first player, and so does a score between the sides."""
    half = len(names) // 2
    ways = {"adjacent": [names[:half], names[half:]], "alternate": [names[::2], names[1::2]]}
    rows = zip(*map(table.contents.column, names), strict=True)
    seats = {tuple(at for at, cell in zip(names, row, strict=True) if cell.strip()) for row in rows}
    fitting = [
        way
        for way, sides in ways.items()
        if all(set(side) & set(taken) for taken in seats if len(taken) == 2 for side in sides)
    ]
    between = range(names[half - 1] + 1, names[half])
    if any(table.layout.columns.get(role) in between for role in OUTCOME_ROLES):
        fitting = ["adjacent"]
    if len(fitting) == 1:
        return ways[fitting[0]]
    choices = {
        way: Message(
            "columns.against",
            one=list(map(table.layout.heading, first)),
            other=list(map(table.layout.heading, second)),
        )
        for way, (first, second) in ways.items()
    }
    text = Message("columns.who_with_whom", file=table.grid.name)
    return ways[table.ask("pairing", text, choices, names)]


def set_sides(layout: Layout, sides: list[list[int]]) -> None:
    for key in list(layout.columns):
        if (part := part_of(key)) and part.holds is Holds.NAME:
            del layout.columns[key]
    for side, columns in enumerate(sides):
        layout.columns |= {key_of(Holds.NAME, side, n): at for n, at in enumerate(columns)}
