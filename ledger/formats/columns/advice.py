"""The refusal of a table whose columns are in doubt, with a `--columns` built from that table."""

import re
from collections.abc import Sequence

from ledger.core.errors import LedgerError, UnknownColumns
from ledger.formats.columns import named_columns
from ledger.formats.columns.contents import Contents, Kind, plausible_headings
from ledger.formats.columns.headers import (
    Headings,
    Role,
    Sides,
    heading_key,
    mentions_score,
)
from ledger.formats.columns.layout import HEADER_ROWS, PLAYERS, SCORES, Layout
from ledger.formats.grid.rows import Grid, Row, filled
from ledger.formats.records import ReadOptions
from ledger.formats.values.cells import quoted
from ledger.formats.values.results import find_result

_ROLES = (
    "give --columns the heading or number of player1 and player2 and of a result, a winner or "
    "score1 and score2, or else of a winner and a loser"
)


def unknown_columns(grid: Grid, options: ReadOptions) -> LedgerError:
    """Why no layout was found, and which one is likely."""
    rows = [(index, row) for index, row in enumerate(grid.head) if len(filled(row)) > 1]
    if not rows:
        return LedgerError(
            f"{grid.name} holds no table of results, TRF or PGN; a table needs columns such as "
            "white, black and result, separated by commas, semicolons or tabs"
        )
    index, first = max(rows[:5], key=lambda each: len(filled(each[1])))
    known = (plausible_headings(row) for _, row in rows[:HEADER_ROWS])
    headings = max(known, key=lambda each: len(each.columns))
    shown = ", ".join(f"{at} {quoted(cell)}" for at, cell in enumerate(first[:20], 1) if cell)
    if options.columns:
        cause = (
            f"--columns {options.columns} does not find two players and a result among the "
            f"columns ({shown})"
        )
    elif headings.doubles:
        return doubles_refusal(grid)
    else:
        missing = "the result" if headings.sides else "the players and the result"
        cause = f"cannot tell which of the columns ({shown}) hold {missing}"
    layout = _likely_layout(grid, index)
    contents = Contents(grid.head[layout.start if layout else index + 1 :])
    if layout and contents.further_players(
        (layout.columns[Role.WHITE], layout.columns[Role.BLACK])
    ):
        advice = f"over two columns name players, and doubles cannot be rated; for singles {_ROLES}"
    elif layout:
        is_won = layout.sides is Sides.WINNER_LOSER
        condition = "the first player named won" if is_won else "they are what they seem"
        return doubtful_columns(grid, f"{cause}; if {condition}", layout)
    elif headings.sides and len(contents.of_kind(Kind.RESULT)) > 1:
        advice = f"sets cannot be added up, so add a column headed Winner; otherwise {_ROLES}"
    else:
        otherwise = "; a list of members goes in with `ledger player import`"
        advice = _ROLES if headings.sides else _ROLES + otherwise
    return UnknownColumns(f"{grid.name}: {cause}; {advice}", _first_rows(grid, index))


def doubtful_columns(
    grid: Grid, cause: str, layout: Layout, doubtful: Sequence[Role] = ()
) -> UnknownColumns:
    """`cause` ends in the condition under which `layout` is right."""
    roles = {layout.columns[role]: role.value for role in doubtful} | layout.role_names()
    named = {role: _column_name(layout.header, column) for column, role in roles.items()}
    return UnknownColumns(
        f"{grid.name}: {cause}, give {named_columns.option(named)}",
        _first_rows(grid, layout.start - bool(layout.header)),
        roles,
    )


def doubles_refusal(grid: Grid, layout: Layout | None = None) -> LedgerError:
    """`layout`: each pair has one column already."""
    remedy = "give it one column"
    if layout:
        named = {role: str(column + 1) for column, role in layout.role_names().items()}
        remedy = f"give {named_columns.option(named)}"
    return LedgerError(
        f"{grid.name} looks like a log of doubles or of games among several, and the ledger rates "
        f"one player against another; to rate each side as one, {remedy}"
    )


def _first_rows(grid: Grid, start: int) -> list[Row]:
    return [row for row in grid.head[start:] if filled(row)][:10]


def _column_name(header: Row | None, column: int) -> str:
    """Its heading where that needs no quoting, since only the right sheets have it; or a number."""
    keys = [heading_key(cell) for cell in header or ()]
    heading = header[column].strip() if header and column < len(header) else ""
    is_plain = re.fullmatch(r"[A-Za-z]\w+", heading, re.ASCII) and keys.count(keys[column]) == 1
    return heading if is_plain and heading != named_columns.NO_COLUMN else str(column + 1)


def _likely_layout(grid: Grid, index: int) -> Layout | None:
    """What the known headings and the contents suggest; None if they suggest several things."""
    row = grid.head[index]
    headings = plausible_headings(row)
    has_header = bool(headings.columns) or Contents(grid.head[index:]).starts_with_header()
    header = row if has_header else None
    contents = Contents(grid.head[index + has_header :])
    known = {role: at for role, at in headings.columns.items() if at < len(contents.cells)}
    if known.keys() >= {*PLAYERS}:
        players = known[Role.WHITE], known[Role.BLACK]
    elif likeliest := contents.likeliest_players():
        players = likeliest
    else:
        return None
    columns = dict(zip(PLAYERS, players, strict=True))
    if dates := contents.of_kind(Kind.DATE, players):
        columns[Role.DATE] = known[Role.DATE] if known.get(Role.DATE) in dates else dates[0]
    outcome = _likely_outcome(contents, players, header, headings)
    if outcome is None or (headings.sides and not outcome):
        return None
    sides = headings.sides or (Sides.NUMBERS if outcome else Sides.WINNER_LOSER)
    layout = Layout(columns | outcome, sides, index + has_header, header)
    if Role.RESULT in outcome:
        layout.match_scores = contents.holds_match_scores(outcome[Role.RESULT])
    return layout


def _likely_outcome(
    contents: Contents, players: tuple[int, int], header: Row | None, headings: Headings
) -> dict[Role, int] | None:
    """Empty if no column could hold it, so that the first player will be the winner."""
    taken = [at for role, at in headings.columns.items() if role not in (Role.RESULT, *SCORES)]
    results = contents.of_kind(Kind.RESULT, [*taken, *players])
    winners = contents.winners(players)
    numbers = contents.small_numbers([*taken, *players])
    if header and len(numbers) > 2:
        numbers = [at for at in numbers if mentions_score("".join(header[at : at + 1]))] or numbers
    if len(numbers) != 2:
        numbers = [at for at in numbers if at > players[0]]
    if len(winners) == 1:
        return {Role.WINNER: winners[0]}
    if len(results) == 1:
        return {Role.RESULT: results[0]}
    if len(numbers) == 2 and not results:
        return dict(zip(SCORES, numbers, strict=True))
    if len(numbers) == 1 and all(map(find_result, contents.cells[numbers[0]])):
        return {Role.RESULT: numbers[0]}
    return None if results or winners or numbers else {}
