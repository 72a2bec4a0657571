"""Asking what some columns of a table mean, with its first rows to look at."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from ledger.core.messages import Message
from ledger.core.names import tidy
from ledger.core.questions import Question
from ledger.formats.columns.contents import Contents
from ledger.formats.columns.headers import heading_key
from ledger.formats.columns.layout import Layout
from ledger.formats.grid.rows import Grid, Row, filled
from ledger.formats.remembered import FileAnswers
from ledger.formats.values.cells import excerpt

_ROWS_COMPARED, ROWS_SHOWN = 20_000, 4


class ColumnQuestions:
    def __init__(self, grid: Grid, layout: Layout, answers: FileAnswers) -> None:
        self.grid, self.layout, self.answers = grid, layout, answers
        rows = [row for row in grid.head[layout.start :] if row != layout.header]
        self.contents = Contents(rows)
        header = layout.header or []
        self.header = header + [""] * (len(self.contents.cells) - len(header))
        self.keys = [heading_key(cell) for cell in self.header]

    def rows(self) -> Iterator[Row]:
        rows = islice(self.grid.numbered_rows(), self.layout.start, _ROWS_COMPARED)
        width = len(self.header)
        return (row + [""] * (width - len(row)) for _, row in rows if len(filled(row)) > 1)

    def called(self, column: int, other: int | None = None) -> Message:
        """How a question names one column, or two."""
        if other is not None:
            return Message("columns.pair", one=self.called(column), other=self.called(other))
        code = "columns.headed" if self.keys[column] else "columns.numbered"
        return Message(code, number=column + 1, heading=excerpt(self.header[column]))

    def ask(
        self,
        topic: str,
        text: Message,
        choices: Mapping[str, Message],
        columns: Sequence[int],
        rows: Sequence[Row] = (),
    ) -> str:
        shown = sorted({*self.layout.role_names(), *columns})
        question = Question(
            f"{topic}@{self.grid.name}:column-{columns[0] + 1}",
            text,
            choices,
            [self.layout.heading(at) for at in shown],
            [
                [tidy(row[at])[:40] for at in shown]
                for row in rows or islice(self.rows(), ROWS_SHOWN)
            ],
        )
        return self.answers.to(question, self.layout.identity, str(columns[0]))
