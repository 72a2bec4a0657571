"""The refusal of a table whose columns are in doubt, with a `--columns` built from that table."""

import re
from collections.abc import Sequence

from ledger.core.errors import LedgerError, UnknownColumns
from ledger.core.messages import Message
from ledger.formats.columns import named_columns
from ledger.formats.columns.contents import Contents, Kind, plausible_headings
from ledger.formats.columns.headers import Headings, heading_key, mentions_score
from ledger.formats.columns.keys import Key, Role, Sides
from ledger.formats.columns.layout import PLAYERS, SCORES, Layout
from ledger.formats.grid.rows import HEADER_ROWS, Grid, Row, filled
from ledger.formats.records import ReadOptions
from ledger.formats.values.cells import excerpt
from ledger.formats.values.results import find_result


def unknown_columns(grid: Grid, options: ReadOptions) -> LedgerError:
    """The refusal of a table for which no layout was found, with the likely one if there is one."""
    rows = [(index, row) for index, row in enumerate(grid.head) if len(filled(row)) > 1]
    if not rows:
        return LedgerError("columns.no_table", file=grid.name)
    index, first = max(rows[:5], key=lambda each: len(filled(each[1])))
    known = (plausible_headings(row) for _, row in rows[:HEADER_ROWS])
    headings = max(known, key=lambda each: len(each.columns))
    found = [
        Message("columns.listed", number=number, heading=excerpt(cell))
        for number, cell in enumerate(first[:20], 1)
        if cell
    ]
    if options.columns:
        cause = Message("columns.not_found", file=grid.name, columns=options.columns, found=found)
    else:
        code = "columns.unknown_result" if headings.sides else "columns.unknown_players"
        cause = Message(code, file=grid.name, found=found)
    layout = _likely_layout(grid, index)
    contents = Contents(grid.head[layout.start if layout else index + 1 :])
    if layout and contents.further_players(
        (layout.columns[Role.WHITE], layout.columns[Role.BLACK])
    ):
        cause, advice = advised(cause, "columns.many_players"), "columns.name_sides"
    elif layout:
        is_won = layout.sides is Sides.WINNER_LOSER
        advice = "columns.if_first_won" if is_won else "columns.if_as_they_seem"
        return likely_columns(grid, layout, cause, advice)
    elif headings.sides and len(contents.of_kind(Kind.RESULT)) > 1:
        cause, advice = advised(cause, "columns.sets"), "columns.or_name_them"
    elif headings.sides:
        advice = "columns.name_them"
    else:
        cause, advice = advised(cause, "columns.members"), "columns.or_name_them"
    return UnknownColumns(advised(cause, advice), cause, _first_rows(grid, index))


def likely_columns(
    grid: Grid, layout: Layout, cause: Message, advice: str, doubtful: Sequence[Role] = ()
) -> UnknownColumns:
    """A refusal that offers `layout` as a `--columns`, in the message whose code is `advice`."""
    roles = {layout.columns[role]: role.value for role in doubtful} | layout.role_names()
    named = {role: _column_name(layout.header, column) for column, role in roles.items()}
    message = advised(cause, advice, option=named_columns.option(named))
    first_rows = _first_rows(grid, layout.start - bool(layout.header))
    return UnknownColumns(message, cause, first_rows, roles)


def advised(cause: Message, code: str, **values: Message) -> Message:
    """`cause`, followed by the advice that has this code and these values."""
    return Message("columns.advised", cause=cause, advice=Message(code, **values))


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
    columns: dict[Key, int] = dict(zip(PLAYERS, players, strict=True))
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
) -> dict[Key, int] | None:
    """The columns that seem to hold the outcome: empty if none could, None if several could."""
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
