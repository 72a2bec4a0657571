"""What every report returns."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import Enum
from itertools import islice
from typing import Any, NamedTuple

from ledger.core.language import ENGLISH, Language, current, speaking
from ledger.core.messages import Message, Namesake
from ledger.core.wording import Wording, labelled, said
from ledger.output import terminal

Row = dict[str, Any]

# The columns that hold a player's name. Each has its number beside it, as KEY_id.
PEOPLE = ("player", "opponent", "white", "black", "other", "partner")
# The columns that hold the words of locales/en/terms.toml, and never anybody's own.
_TERMS = ("status", "result", "kind", "colour", "system", "periods", "date_order")
_ROWS_IN_PART = 25_000


class Kind(Enum):
    """The value is how a cell is formatted for reading."""

    TEXT = ""
    WHOLE = "d"
    EXACT = ".2f"
    SIGNED = "+.2f"
    NUMBER = ".8g"
    RATIO = ".4f"
    DATE = "%Y-%m-%d"
    FLAG = "yes"
    LIST = "; "

    @property
    def is_number(self) -> bool:
        return self not in (Kind.TEXT, Kind.DATE, Kind.FLAG, Kind.LIST)


def in_one_cell(values: Sequence[Any] | None) -> str | None:
    """A list as "10; 6", or a list of sides as "Ann + Bob; Cy + Di"."""
    parts = (" + ".join(each) if isinstance(each, list) else str(each) for each in values or ())
    return "; ".join(parts) or None


class Column(NamedTuple):
    key: str  # in JSON, CSV and Python
    heading: str | None = None  # None: for programs only, not shown to readers
    kind: Kind = Kind.TEXT
    spare: int = 0  # in a narrow space, the highest is left out first; 0 never
    private: bool = False  # kept off public pages
    text: Callable[[Row], str] | None = None  # for readers, in place of the plain value
    group: str = ""  # spare columns that mean little apart are left out together

    @property
    def label(self) -> str:
        """The heading, in the reader's language."""
        return labelled(self.heading or "", "headings")

    def cells(self, rows: Sequence[Row]) -> list[str]:
        """In the reader's language."""
        texts, wording = list(map(self.cell, rows)), Wording()
        language = wording.language
        if language is ENGLISH:
            return texts
        if self.kind is Kind.DATE and not self.text:
            return [language.format(row[self.key] or "") for row in rows]

        def local(text: str) -> str:
            if isinstance(text, Message):
                return wording(text)
            if self.kind is Kind.FLAG or self.key in _TERMS:
                return language.figures(language.label(text, "terms"))
            return language.figures(text) if self.kind.is_number else text

        return list(map(local, texts))

    def cell(self, row: Row) -> str:
        """In English."""
        if self.text:
            return self.text(row)
        value = row[self.key]
        if value is None:
            return ""
        if self.kind is Kind.LIST:
            return in_one_cell(value) or ""
        if self.kind is Kind.FLAG:
            return "yes" if value else ""
        if self.kind is Kind.SIGNED and not value:
            return "0.00"
        if isinstance(value, str):
            return value  # as it is, since it may be a `Message`
        return str(value) if self.kind in (Kind.TEXT, Kind.DATE) else format(value, self.kind.value)


@dataclass
class Table:
    """Iterating gives the rows: dictionaries with the same keys as the JSON output."""

    title: str
    columns: Sequence[Column]
    rows: Sequence[Row]
    footer: list[str] = field(default_factory=list)  # totals and legends, for readers
    notes: list[str] = field(default_factory=list)  # what was left out, and how to see it
    sections: list["Table"] = field(default_factory=list)  # further tables, for readers
    chart: list[tuple[date, float]] = field(default_factory=list)
    is_card: bool = False  # one row, read best from top to bottom
    total: int | None = None  # the number of rows before any limit
    by_name: bool = False  # readers get it in their own alphabet's order
    language: Language = field(default_factory=current, compare=False, repr=False)  # of `str`

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: int) -> Row:
        return self.rows[index]

    def __str__(self) -> str:
        with speaking(self.language.code):
            return self.as_text()

    @property
    def label(self) -> str:
        """The title, in the reader's language."""
        return said(self.title) if isinstance(self.title, Message) else self.title

    def parts(self) -> Iterator["Table"]:
        """To be written one after another, so that a long table is never laid out all at once."""
        rows, starts = iter(self.rows), range(0, len(self), _ROWS_IN_PART)
        for start in starts[:-1]:
            title, part = "" if start else self.title, list(islice(rows, _ROWS_IN_PART))
            yield Table(title, self.columns, part)
        yield replace(self, title="" if starts[1:] else self.title, rows=list(rows))

    def in_reading_order(self) -> "Table":
        if not self.by_name:
            return self
        key = current().alphabetical
        return replace(self, rows=sorted(self.rows, key=lambda row: key(row["player"])))

    def as_text(self, width: int = 80, emphasise: Callable[[str], str] = str) -> str:
        """Laid out for a terminal. `emphasise` is applied to titles and headings."""
        lines = [emphasise(terminal.filled(self.label, width))] if self.title else []
        columns, cells = self.for_reading()
        if columns and cells:
            layout = [
                terminal.GridColumn(
                    c.label, c.spare, c.kind.is_number, c.kind is Kind.TEXT, c.group
                )
                for c in columns
            ]
            lines += terminal.grid(layout, cells, width, emphasise)
        if len(self.chart) > 1:
            lines += ["", *terminal.chart(self.chart, width)]
        if self.footer:
            lines.append("")
            lines += [
                text if "\n" in text else terminal.filled(text, width)
                for text in map(said, self.footer)
            ]
        for section in self.sections:
            lines += ["", section.as_text(width, emphasise)]
        return "\n".join(lines)

    @property
    def shown(self) -> list[Column]:
        return [column for column in self.columns if column.heading is not None]

    def hiding(self, *keys: str) -> "Table":
        """The same table, with these columns kept for programs only."""
        columns = [c._replace(heading=None) if c.key in keys else c for c in self.columns]
        return replace(self, columns=columns)

    def for_reading(self) -> tuple[list[Column], list[list[str]]]:
        """The columns that readers see, and each row's cells. A card is turned on its side."""
        columns = self.shown
        if self.is_card:
            pairs = [[column.label, *column.cells(self.rows[:1])] for column in columns]
            return [Column("", ""), Column("", "")], [pair for pair in pairs if pair[1]]
        return columns, list(map(list, zip(*self.in_reading_order().texts(), strict=True)))

    def texts(self) -> list[list[str]]:
        """The cells of each column that readers see, with namesakes numbered."""
        keys = {column.key for column in self.shown}

        def down(column: Column) -> list[str]:
            texts = column.cells(self.rows)
            if column.key in PEOPLE and f"{column.key}_id" not in keys:
                return [text.numbered if isinstance(text, Namesake) else text for text in texts]
            return texts

        return list(map(down, self.shown))
