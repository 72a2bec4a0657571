"""The layout of a table: from `--columns`, the header or the contents."""

from collections.abc import Mapping

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.questions import Question
from ledger.formats.columns import named_columns
from ledger.formats.columns.advice import doubles_refusal, likely_columns
from ledger.formats.columns.contents import Contents, Kind, is_value, plausible_headings
from ledger.formats.columns.headers import (
    Headings,
    Role,
    Sides,
    heading_key,
    paired_headings,
    read_headings,
    sided_heading,
)
from ledger.formats.columns.layout import OUTCOME_ROLES, PLAYERS, SCORES, Layout, is_complete
from ledger.formats.grid.rows import HEADER_ROWS, Grid, Row, filled
from ledger.formats.records import ReadOptions
from ledger.formats.remembered import FileAnswers
from ledger.formats.values.cells import excerpt, folded, has_no_value

_OTHER_SIDE = {
    role: Role(role.replace(one, other))
    for role in Role
    for one, other in (("white", "black"), ("black", "white"))
    if role.startswith(one)
}


def stated_layout(grid: Grid, options: ReadOptions) -> Layout | None:
    """The layout that the organiser or the header states; None if neither does."""
    if options.columns:
        return _from_answer(grid, options.columns, options)
    rows = [(at, row) for at, row in enumerate(grid.head[:HEADER_ROWS]) if len(filled(row)) > 1]
    for index, row in rows:
        answer = options.remembered.get(named_columns.header_key(row))
        if answer and (layout := _from_answer(grid, answer, options, known_row=index)):
            return layout
        headings = read_headings(row)
        if not headings.sides and not any(map(is_value, row)):
            headings = _with_paired_columns(grid, index) or headings
        if headings.sides and is_complete(headings.columns, headings.sides):
            layout = Layout(_needed(headings.columns), headings.sides, index + 1, row)
            _refuse_doubts(grid, headings, layout)
            return layout
    return None


def inferred_layout(grid: Grid) -> Layout | None:
    """The layout of a table with no header, where its contents leave only one."""
    start = next((at for at, row in enumerate(grid.head) if len(filled(row)) > 1), 0)
    contents = Contents(grid.head)
    columns = contents.only_layout()
    if columns is None:
        return None
    # Among chess results, the first player has White.
    match_scores = Role.RESULT in columns and contents.holds_match_scores(columns[Role.RESULT])
    sides = Sides.COLOURS if Role.RESULT in columns and not match_scores else Sides.NUMBERS
    return Layout(columns, sides, start, None, match_scores, is_new=True)


def _with_paired_columns(grid: Grid, index: int) -> Headings | None:
    """The header's meaning if one pair of columns, such as RobotA and RobotB, holds names."""
    row = grid.head[index]
    pairs = paired_headings(row)
    texts = Contents(grid.head[index + 1 :]).of_kind(Kind.TEXT) if pairs else []
    readings = [read_headings(_renamed(row, pair)) for pair in pairs]
    named = [
        each for each in readings if each.sides and all(each.columns[p] in texts for p in PLAYERS)
    ]
    return named[0] if len(named) == 1 else None


def _renamed(row: Row, headings: Mapping[int, str]) -> Row:
    return [headings.get(column, cell) for column, cell in enumerate(row)]


def _needed(columns: dict[Role, int]) -> dict[Role, int]:
    """Beside a result, points are as likely to be each player's running total."""
    unused = SCORES if Role.RESULT in columns else ()
    return {role: column for role, column in columns.items() if role not in unused}


def _refuse_doubts(grid: Grid, headings: Headings, layout: Layout) -> None:
    if headings.doubles:
        raise doubles_refusal(grid)
    if doubtful := sorted(headings.doubtful & layout.columns.keys()):
        cause = Message("columns.two_for_role", file=grid.name, role=doubtful[0].value)
        raise likely_columns(grid, layout, cause, "columns.to_take_first", doubtful)
    if headings.has_colour_column and headings.sides is Sides.OPPONENTS:
        cause = Message("columns.whose_win", file=grid.name)
        raise likely_columns(grid, layout, cause, "columns.if_for_player")


def _from_answer(
    grid: Grid, answer: str, options: ReadOptions, known_row: int | None = None
) -> Layout | None:
    """The layout that a `--columns` gives, completed from the header; None if it does not fit.

    `known_row` is the header, or a game, by which a remembered answer was found.
    """
    whole = named_columns.split_answer(answer)
    dropped = [name for name, at in whole.items() if folded(at) == named_columns.NO_COLUMN]
    named = {name: at for name, at in whole.items() if name not in dropped}
    roles, sides = _roles_of(named)
    located = _locate(grid, named, known_row)
    if located is None:
        return None
    index, columns, by_heading = located
    if len(set(columns.values())) < len(columns):
        raise LedgerError("columns.column_twice", columns=answer)
    given = {roles[name]: column for name, column in columns.items()}
    row, kept = grid.head[index], dict[str, str]()
    headings = read_headings(row) if by_heading else plausible_headings(row)
    is_header = bool(by_heading or headings.sides) or _is_header(
        grid, index, given, FileAnswers(options, kept)
    )
    if not is_header:
        # A table that grows at the top has new games above the one that it is known by.
        index = (_locate(grid, named, None) or located).row
        inferred = inferred_layout(grid)
        headings = Headings(inferred.columns, inferred.sides) if inferred else Headings()
    elif not headings.sides:
        # With the organiser's roles for headings, "Score 1" or "Loser" finds its partner.
        renamed = _renamed(row, {column: name for name, column in columns.items()})
        headings = _with_paired_columns(grid, index) or read_headings(renamed)
        if headings.sides is Sides.WINNER_LOSER and Role.WINNER in given:
            given[Role.WHITE] = given.pop(Role.WINNER)
    sides = sides or headings.sides
    contents = Contents(grid.head[index + is_header :])
    merged = _with_outcome(_merged(given, headings), sides, contents)
    for role in _roles_of(dict.fromkeys(dropped, ""))[0].values():
        merged.pop(role, None)
    if sides is None or not is_complete(merged, sides):
        return None

    numbers = whole | {name: str(column + 1) for name, column in columns.items()}
    layout = Layout(_needed(merged), sides, index + is_header, row if is_header else None)
    layout.match_scores = any(heading_key(name) == "score" for name in named)
    layout.answer, layout.is_new = numbers, known_row is None
    # With no header, a table is known again by its first game.
    key = named_columns.header_key(grid.head[index])
    layout.to_remember = kept | {key: named_columns.spell(numbers)}
    return layout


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


def _roles_of(named: Mapping[str, str]) -> tuple[dict[str, Role], Sides | None]:
    """The role that each name stands for. Any heading that a header may have will do."""
    names = list(named)
    headings = read_headings(names)
    roles = {names[column]: role for role, column in headings.columns.items()}
    for name in names:
        heading = sided_heading(heading_key(name))
        if name not in roles and heading and heading.detail != "id":
            side = ("white", "black")[heading.side]
            roles[name] = Role(side if heading.detail == "name" else f"{side}_{heading.detail}")
        if name not in roles or list(roles.values()).count(roles[name]) > 1:
            raise LedgerError("columns.unknown_role", role=excerpt(name))
    return roles, headings.sides


def _merged(given: dict[Role, int], headings: Headings) -> dict[Role, int]:
    """The organiser's columns, and those of the header that do not contradict them."""
    stated = headings.columns
    overruled = headings.doubtful | given.keys()
    if given.keys() & (OUTCOME_ROLES - {*SCORES}):
        overruled |= OUTCOME_ROLES | {Role.DRAW}
    elif given.keys() & {*SCORES}:
        overruled |= {Role.RESULT, Role.WINNER, Role.DRAW}
    if given.keys() >= {*PLAYERS}:
        players, stated_players = ([each.get(role) for role in PLAYERS] for each in (given, stated))
        if players == stated_players[::-1]:
            stated = {_OTHER_SIDE.get(role, role): column for role, column in stated.items()}
        elif players != stated_players:
            overruled |= _OTHER_SIDE.keys()
    kept = {
        role: column
        for role, column in stated.items()
        if role not in overruled and column not in given.values()
    }
    return kept | given


def _with_outcome(
    columns: dict[Role, int], sides: Sides | None, contents: Contents
) -> dict[Role, int]:
    """Where nothing names the result, the one column that plainly holds results is it."""
    results = contents.of_kind(Kind.RESULT, columns.values())
    if is_complete(columns, sides) or len(results) != 1:
        return columns
    return columns | {Role.RESULT: results[0]}


def _is_header(grid: Grid, index: int, given: Mapping[Role, int], answers: FileAnswers) -> bool:
    """Whether a row of unknown words is a header. A game has a value or a recurring name."""
    row = grid.head[index]
    if any(is_value(row[column]) or has_no_value(row[column]) for column in given.values()):
        return False
    contents = Contents(grid.head[index:])
    names = [given[role] for role in (*PLAYERS, Role.WINNER) if role in given]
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
