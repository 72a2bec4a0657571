"""Which column of a table holds what: from `--columns`, the header or the contents."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from ledger.errors import LedgerError, UnknownColumns
from ledger.importers import named_columns
from ledger.importers.cells import folded, has_no_value, quoted
from ledger.importers.contents import columns_from_contents, holds_dates, is_value
from ledger.importers.grid import Grid, Row, filled
from ledger.importers.headers import (
    Headings,
    Role,
    Sides,
    heading_key,
    read_headings,
    sided_heading,
)
from ledger.importers.records import ReadOptions

HEADER_ROWS = 40  # how far down a header is looked for

_SCORES = {Role.WHITE_SCORE, Role.BLACK_SCORE}
_OUTCOME_ROLES = {Role.RESULT, Role.WINNER, Role.DRAW, *_SCORES}
_SIDED_ROLES = {role for role in Role if role.startswith(("white", "black"))}
_LOOSE_DATE_HEADING = re.compile(
    "(?!.*(?:birth|geb|nac|naiss|updat))(?:|data|dia|tag|jour|.*(?:date|fecha|datum|day|played|night).*)"
)
_EXAMPLE = "--columns white=1,black=2,result=3,date=4"


@dataclass(slots=True)
class Layout:
    columns: dict[Role, int]
    sides: Sides
    start: int  # the index of the first row below the header
    header: Row | None
    match_scores: bool = False  # the organiser has said that results are scores such as 3-1
    notes: list[str] = field(default_factory=list)
    to_remember: dict[str, str] = field(default_factory=dict)

    @property
    def identity(self) -> str:
        """What later copies of the table share, for remembering answers about it."""
        return "\t".join(map(folded, self.header or map(str, self.columns.items()))).rstrip()

    @property
    def coloured(self) -> bool:
        return self.sides in (Sides.COLOURS, Sides.HOME_AWAY)


def stated_layout(grid: Grid, options: ReadOptions) -> Layout | None:
    """The layout that the organiser or the header states; None if neither does."""
    if options.columns:
        return _from_answer(grid, options.columns)
    for index, row in enumerate(grid.head[:HEADER_ROWS]):
        if len(filled(row)) < 2:
            continue
        if answer := options.remembered.get(named_columns.header_key("columns", row)):
            layout = _from_answer(grid, answer, header_at=index)
            if layout:
                layout.notes = [f"{grid.name}: using --columns {answer}, as given for this header"]
                return layout
        headings = read_headings(row)
        if headings.sides and _is_complete(headings.columns, headings.sides):
            _refuse_doubts(grid, headings)
            layout = Layout(_needed(headings.columns), headings.sides, index + 1, row)
            _look_for_dates(grid, layout, row)
            return layout
    return None


def inferred_layout(grid: Grid) -> Layout | None:
    """The layout of a table with no header, where its contents leave only one."""
    start = next((at for at, row in enumerate(grid.head) if len(filled(row)) > 1), None)
    columns = None if start is None else columns_from_contents(grid.head[start:])
    if start is None or columns is None:
        return None
    sides = Sides.COLOURS if Role.RESULT in columns else Sides.NUMBERS
    spelled = named_columns.spell({str(role): column for role, column in columns.items()})
    note = f"{grid.name}: there is no header, so the columns were read as {spelled}"
    return Layout(columns, sides, start, None, notes=[note])


def unknown_columns(grid: Grid, options: ReadOptions) -> LedgerError:
    """Why no layout was found."""
    rows = [row for row in grid.head if len(filled(row)) > 1]
    if not rows:
        return LedgerError(
            f"{grid.name} holds no table of results, TRF or PGN; a table needs columns such as "
            "white, black and result, separated by commas, semicolons or tabs"
        )
    headings = max(map(_plausible_headings, rows[:HEADER_ROWS]), key=lambda each: len(each.columns))
    first = max(rows[:5], key=lambda row: len(filled(row)))
    shown = ", ".join(f"{at} {quoted(cell)}" for at, cell in enumerate(first[:20], 1) if cell)
    if options.columns:
        cause = f"--columns {options.columns} names a column that the table does not have"
        return _unknown(grid, f"{cause}; its columns are {shown}")
    if headings.doubles:
        return doubles_log(grid)
    missing = "the result" if headings.sides else "the players and the result"
    otherwise = "" if headings.sides else "; a list of members goes in with `ledger player import`"
    return _unknown(
        grid,
        f"cannot tell which of the columns ({shown}) hold {missing}; "
        f"name them by heading or number, as in {_EXAMPLE}{otherwise}",
    )


def doubles_log(grid: Grid) -> LedgerError:
    return LedgerError(
        f"{grid.name} looks like a log of doubles, and the ledger rates one player against "
        f"another; to rate each pair as one, give it one column and name it, as in {_EXAMPLE}"
    )


def _unknown(grid: Grid, message: str) -> UnknownColumns:
    return UnknownColumns(f"{grid.name}: {message}", [row for row in grid.head if filled(row)][:10])


def _is_complete(columns: Mapping[Role, int], sides: Sides) -> bool:
    roles = columns.keys()
    has_outcome = Role.RESULT in roles or Role.WINNER in roles or roles >= _SCORES
    return roles >= {Role.WHITE, Role.BLACK} and (has_outcome or sides is Sides.WINNER_LOSER)


def _plausible_headings(row: Row) -> Headings:
    """A game between players called A and B, or Home and Guest, is no header."""
    headings = read_headings(row)
    if headings.sides and _is_complete(headings.columns, headings.sides):
        return headings
    is_game = any(map(is_value, row)) or {"A", "B"} <= set(row)
    return Headings() if is_game else headings


def _needed(columns: dict[Role, int]) -> dict[Role, int]:
    """Beside a result, points are as likely to be each player's running total."""
    unused = {Role.WINNER, *_SCORES} if Role.RESULT in columns else set()
    return {role: column for role, column in columns.items() if role not in unused}


def _look_for_dates(grid: Grid, layout: Layout, header: Row) -> None:
    """A heading such as "Day" or "Played" counts only if there are dates below it."""
    if Role.DATE in layout.columns:
        return
    rows = grid.head[layout.start :]
    columns = [
        column
        for column, heading in enumerate(header)
        if _LOOSE_DATE_HEADING.fullmatch(heading_key(heading))
        and holds_dates([row[column] for row in rows if column < len(row)])
    ]
    if len(columns) == 1:
        layout.columns[Role.DATE] = columns[0]
        layout.notes.append(f"{grid.name}: dates were taken from {quoted(header[columns[0]])}")


def _refuse_doubts(grid: Grid, headings: Headings) -> None:
    if headings.doubles:
        raise doubles_log(grid)
    doubtful = headings.doubtful & _needed(headings.columns).keys()
    if doubtful:
        role = min(doubtful)
        raise _unknown(
            grid,
            f"two columns could hold the {role}; choose one by number, as in "
            f"--columns {role}={headings.columns[role] + 1}",
        )
    if headings.has_colour_column and headings.sides is Sides.OPPONENTS:
        raise _unknown(
            grid,
            "with columns for player, opponent and colour, 1-0 could be a win for the player or "
            "for White; if it is for the player, say so with "
            "--columns player1=NAME,player2=NAME,result=NAME",
        )


def _from_answer(grid: Grid, answer: str, header_at: int | None = None) -> Layout | None:
    named = named_columns.split_answer(answer)
    roles, sides = _roles_of(named)
    found = [
        (index, *located)
        for index, row in enumerate(grid.head[:HEADER_ROWS])
        if header_at in (None, index) and len(filled(row)) > 1
        if (located := named_columns.locate(named, row))
    ]
    if not found:
        return None

    def likeness_to_header(candidate: tuple[int, dict[str, int], int]) -> tuple[int, bool, bool]:
        index, columns, by_heading = candidate
        row = grid.head[index]
        named_cells = filled([row[column] for column in columns.values()])
        return (
            by_heading,
            bool(_plausible_headings(row).sides),
            len(named_cells) >= min(2, len(columns)),
        )

    index, columns, by_heading = max(found, key=likeness_to_header)
    if len(set(columns.values())) < len(columns):
        raise LedgerError(f"--columns {answer} gives one column two roles; give each its own")
    given = {roles[name]: column for name, column in columns.items()}
    row = grid.head[index]
    headings = read_headings(row) if by_heading else _plausible_headings(row)
    is_header = bool(by_heading or headings.sides) or not _is_game(grid, index, given)
    if not is_header:
        headings = Headings()
    merged, sides = _merged(given, headings), sides or headings.sides
    if sides is None or not _is_complete(merged, sides):
        raise _unknown(
            grid,
            f"--columns {answer} must name two players and a result, a winner or two scores, "
            "or else a winner and a loser",
        )
    layout = Layout(_needed(merged), sides, index + is_header, row if is_header else None)
    layout.match_scores = any(heading_key(name) == "score" for name in named)
    if is_header:
        layout.to_remember[named_columns.header_key("columns", row)] = named_columns.spell(columns)
        if not (by_heading or headings.columns):
            cells = ", ".join(quoted(row[column]) for column in sorted(given.values()))
            layout.notes.append(f"{grid.name}: the row {cells} was taken for the header")
    return layout


def _roles_of(named: Mapping[str, str]) -> tuple[dict[str, Role], Sides | None]:
    """The role that each name stands for. Any heading that a header may have will do."""
    names = list(named)
    headings = read_headings(names)
    roles = {names[column]: role for role, column in headings.columns.items()}
    for name in names:
        heading = sided_heading(heading_key(name))
        if name not in roles and heading and heading.family is not Sides.WINNER_LOSER:
            side = ("white", "black")[heading.side]
            roles[name] = Role(side if heading.detail == "name" else f"{side}_{heading.detail}")
        if name not in roles or list(roles.values()).count(roles[name]) > 1:
            raise LedgerError(
                f"--columns cannot use the role {quoted(name)}; choose from white, black, player1, "
                "player2, winner, loser, result, score, score1, score2, date, time, round, event, "
                "white_rating, black_rating, white_fide_id and black_fide_id, once each"
            )
    return roles, headings.sides


def _merged(given: dict[Role, int], headings: Headings) -> dict[Role, int]:
    """The organiser's columns, and those of the header that do not contradict them."""
    stated = headings.columns
    overruled = headings.doubtful | given.keys()
    if given.keys() & (_OUTCOME_ROLES - {Role.DRAW}):
        overruled |= _OUTCOME_ROLES
    if {Role.WHITE, Role.BLACK} <= given.keys() and any(
        given[role] != stated.get(role) for role in (Role.WHITE, Role.BLACK)
    ):
        overruled |= _SIDED_ROLES
    kept = {
        role: column
        for role, column in stated.items()
        if role not in overruled and column not in given.values()
    }
    return kept | given


def _is_game(grid: Grid, index: int, given: Mapping[Role, int]) -> bool:
    """Whether a row holds a game rather than headings: a date, a result or a recurring name."""
    row = grid.head[index]
    if any(is_value(row[column]) or has_no_value(row[column]) for column in given.values()):
        return True
    names = [given[role] for role in (Role.WHITE, Role.BLACK, Role.WINNER) if role in given]
    own = [row[column] for column in names]
    others = {
        other[column] for other in grid.head[index + 1 :] for column in names if column < len(other)
    }
    return len(set(own)) < len(own) or not others.isdisjoint(own)
