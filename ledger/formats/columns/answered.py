"""The layout that the organiser gives with `--columns`, completed from the header."""

from collections.abc import Mapping

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.questions import Question
from ledger.formats.columns import named_columns
from ledger.formats.columns.contents import Contents, Kind, is_value, plausible_headings
from ledger.formats.columns.headers import Headings, heading_key, read_headings
from ledger.formats.columns.inferred import header_at, inferred_layout, with_paired_columns
from ledger.formats.columns.keys import (
    Holds,
    Key,
    Role,
    Shape,
    Sides,
    by_side,
    is_set,
    name_columns,
    other_side,
    part_of,
)
from ledger.formats.columns.layout import (
    OUTCOME_ROLES,
    PLAYERS,
    SCORES,
    TEAMS,
    Layout,
    is_complete,
    needed,
)
from ledger.formats.columns.role_names import NamedRoles, keyed, read_roles
from ledger.formats.grid.rows import HEADER_ROWS, Grid, filled
from ledger.formats.records import ReadOptions
from ledger.formats.remembered import FileAnswers
from ledger.formats.values.cells import folded, has_no_value


def answered_layout(
    grid: Grid, answer: str, options: ReadOptions, known_row: int | None = None
) -> Layout | None:
    """None if the answer does not fit the table.

    `known_row` is the header, or a game, by which a remembered answer was found.
    """
    whole = named_columns.split_answer(answer)
    dropped = [name for name, at in whole.items() if folded(at) == named_columns.NO_COLUMN]
    named = {name: at for name, at in whole.items() if name not in dropped}
    roles = read_roles(list(named))
    parts = named_columns.with_parts(named, grid.head[:HEADER_ROWS])
    located = _locate(grid, parts, known_row)
    if located is None:
        return None
    index, columns = located.row, named_columns.without_parts(located.columns)
    given = keyed(roles, columns)
    # One column can date the games and tell them apart.
    own = [column for key, column in given.items() if key is not Role.GAME]
    if len(set(own)) < len(own):
        raise LedgerError("columns.column_twice", columns=answer)
    row, kept = grid.head[index], dict[str, str]()
    is_known = bool(located.by_heading or plausible_headings(row).sides)
    is_header = is_known or _is_header(grid, index, given, FileAnswers(options, kept))
    if is_header:
        headings = _header(grid, index, columns, roles.shape)
    else:
        # A table that grows at the top has new games above the one that it is known by.
        index = (_locate(grid, parts, None) or located).row
        inferred = inferred_layout(grid)
        headings = Headings(inferred.columns, inferred.sides) if inferred else Headings()
    if not given.keys() >= {*PLAYERS} and headings.shape is not Shape.TWO_SIDES:
        roles = read_roles(list(named), headings.shape)
    elif not given.keys() & {*PLAYERS}:
        roles = _with_players_among(roles, given, headings)
    sides, given = roles.sides or headings.sides, keyed(roles, columns)
    contents = Contents(grid.head[index + is_header :])
    merged = _merged(given, headings, roles.shape)
    if roles.shape is Shape.TWO_SIDES:
        merged = _with_outcome(merged, sides, contents)
    for gone in read_roles(dropped, roles.shape).keys.values():
        merged = {
            k: at
            for k, at in merged.items()
            if k != gone and not (gone is Role.RESULT and is_set(k))
        }
    if sides is None or not is_complete(merged, sides, roles.shape):
        return None

    numbers = whole | {name: "+".join(str(at + 1) for at in each) for name, each in columns.items()}
    layout = Layout(needed(merged), sides, index + is_header, row if is_header else None)
    layout.match_scores = any(heading_key(name) == "score" for name in named)
    layout.answer, layout.is_new, layout.shape = numbers, known_row is None, roles.shape
    layout.has_partners = any("+" in at or "partner" in name for name, at in numbers.items())
    # With no header, a table is known again by its first game.
    key = named_columns.header_key(grid.head[index])
    layout.to_remember = kept | {key: named_columns.spell(numbers)}
    return layout


def _header(grid: Grid, index: int, columns: Mapping[str, list[int]], shape: Shape) -> Headings:
    headings = header_at(grid, index)
    if headings.sides and shape in (Shape.TWO_SIDES, headings.shape):
        return headings
    # With the organiser's roles for headings, "Score 1" or "Loser" finds its partner.
    roles = {first: name for name, (first, *_) in columns.items()}
    paired = with_paired_columns(grid, index) if shape is Shape.TWO_SIDES else None
    return paired or header_at(grid, index, roles)


def _with_players_among(
    roles: NamedRoles, given: Mapping[Key, int], headings: Headings
) -> NamedRoles:
    """The winner is a side where the header has a loser, and teams are where it has no players."""
    stated = {headings.columns.get(role) for role in PLAYERS} - {None}
    sides, moved = roles.sides, dict[Key, Key]()
    if headings.sides is Sides.WINNER_LOSER and Role.WINNER in given:
        moved = {Role.WINNER: Role.WHITE}
    elif given.keys() >= {*TEAMS} and stated <= {given[role] for role in TEAMS}:
        sides, moved = Sides.NUMBERS, dict(zip(TEAMS, PLAYERS, strict=True))
    return NamedRoles(
        {name: moved.get(key, key) for name, key in roles.keys.items()}, sides, roles.shape
    )


def _locate(
    grid: Grid, named: Mapping[str, str], known_row: int | None
) -> named_columns.Match | None:
    """Of the rows that have the named columns, the one that is most like a header."""
    rows = [
        (index, row)
        for index, row in enumerate(grid.head[:HEADER_ROWS])
        if known_row in (None, index) and len(filled(row)) > 1
    ]

    def likeness_to_header(match: named_columns.Match) -> tuple[int, bool, bool]:
        row = grid.head[match.row]
        named_cells = filled([row[column] for column in match.columns.values()])
        is_full = len(named_cells) >= min(2, len(match.columns))
        return match.by_heading, bool(plausible_headings(row).sides), is_full

    return max(named_columns.matches(named, rows), key=likeness_to_header, default=None)


def _merged(given: dict[Key, int], headings: Headings, shape: Shape) -> dict[Key, int]:
    """The organiser's columns, and those of the header that do not contradict them."""
    stated = headings.columns
    overruled: set[Key] = {*headings.doubtful, *given}
    if any(map(is_set, given)) or given.keys() & (OUTCOME_ROLES - {*SCORES}):
        if shape is Shape.TWO_SIDES:
            overruled |= {*OUTCOME_ROLES, Role.DRAW, *filter(is_set, stated)}
    elif given.keys() & {*SCORES}:
        overruled |= {Role.RESULT, Role.WINNER, Role.DRAW}
    if given.keys() >= {*PLAYERS}:
        players, stated_players = ([each.get(role) for role in PLAYERS] for each in (given, stated))
        if players == stated_players[::-1] and shape is headings.shape:
            stated = {other_side(key): column for key, column in stated.items()}
        elif players != stated_players or shape is not headings.shape:
            # Players in other columns are asked about.
            overruled |= {key for key in stated if other_side(key) != key or part_of(key)}
            if headings.shape is Shape.RANKED and len(by_side(stated, Holds.POINTS)) == 2:
                overruled -= {*SCORES} - given.keys()
    kept = {
        key: column
        for key, column in stated.items()
        if key not in overruled and (column not in given.values() or column == given.get(Role.GAME))
    }
    return kept | given


def _with_outcome(
    columns: dict[Key, int], sides: Sides | None, contents: Contents
) -> dict[Key, int]:
    """Where nothing names the result, the one column that plainly holds results is it."""
    results = contents.of_kind(Kind.RESULT, columns.values())
    if is_complete(columns, sides) or len(results) != 1:
        return columns
    return columns | {Role.RESULT: results[0]}


def _is_header(grid: Grid, index: int, given: Mapping[Key, int], answers: FileAnswers) -> bool:
    """Whether a row of unknown words is a header. A game has a value or a recurring name."""
    row = grid.head[index]
    if any(is_value(row[column]) or has_no_value(row[column]) for column in given.values()):
        return False
    contents = Contents(grid.head[index:])
    names = name_columns(given) + ([given[Role.WINNER]] if Role.WINNER in given else [])
    own = [row[column] for column in names]
    others = {name for column in names for name in contents.cells[column][1:]}
    if len(set(own)) < len(own) or not others.isdisjoint(own):
        return False
    if contents.starts_with_header() or read_headings(row).columns:
        return True
    if any(map(is_value, row)):
        return False
    place = grid.place(index + 1)
    question = Question(
        f"header@{place}",
        Message("columns.header_or_game", place=place),
        {"header": Message("columns.is_header"), "game": Message("columns.is_game")},
        rows=[row],
    )
    return answers.to(question, *row) == "header"
