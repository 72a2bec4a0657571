"""The layout of a table, from `--columns` or from its header."""

from ledger.core.messages import Message
from ledger.formats.columns import named_columns
from ledger.formats.columns.advice import likely_columns
from ledger.formats.columns.answered import answered_layout
from ledger.formats.columns.contents import is_value
from ledger.formats.columns.headers import Headings
from ledger.formats.columns.inferred import header_at, with_paired_columns
from ledger.formats.columns.keys import Sides
from ledger.formats.columns.layout import Layout, is_complete, needed
from ledger.formats.grid.rows import HEADER_ROWS, Grid, filled
from ledger.formats.records import ReadOptions


def stated_layout(grid: Grid, options: ReadOptions) -> Layout | None:
    """The layout that the organiser or the header states; None if neither does."""
    if options.columns:
        return answered_layout(grid, options.columns, options)
    rows = [(at, row) for at, row in enumerate(grid.head[:HEADER_ROWS]) if len(filled(row)) > 1]
    for index, row in rows:
        answer = options.remembered.get(named_columns.header_key(row))
        if answer and (layout := answered_layout(grid, answer, options, known_row=index)):
            return layout
        headings = header_at(grid, index)
        if not headings.sides and not any(map(is_value, row)):
            headings = with_paired_columns(grid, index) or headings
        if headings.sides and is_complete(headings.columns, headings.sides, headings.shape):
            columns = needed(headings.columns)
            layout = Layout(columns, headings.sides, index + 1, row, shape=headings.shape)
            _refuse_doubts(grid, headings, layout)
            return layout
    return None


def _refuse_doubts(grid: Grid, headings: Headings, layout: Layout) -> None:
    if doubtful := sorted(role for role in headings.doubtful if role in layout.columns):
        role = layout.role_names().get(layout.columns[doubtful[0]], doubtful[0].value)
        cause = Message("columns.two_for_role", file=grid.name, role=role)
        raise likely_columns(grid, layout, cause, "columns.to_take_first", doubtful)
    if headings.has_colour_column and headings.sides is Sides.OPPONENTS:
        cause = Message("columns.whose_win", file=grid.name)
        raise likely_columns(grid, layout, cause, "columns.if_for_player")
