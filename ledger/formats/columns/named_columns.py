"""The `--columns` option: roles given to columns by heading, number or letter."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.formats.columns.headers import heading_key
from ledger.formats.grid.rows import Row
from ledger.formats.remembered import remembered_key
from ledger.formats.values.cells import excerpt, folded

NO_COLUMN = "none"  # the role is not to be read from any column


def split_answer(answer: str) -> dict[str, str]:
    """`white=A,black=B` as a mapping. A heading may itself hold commas."""
    named: dict[str, str] = {}
    for part in re.split(r",(?=[^,=]*=)", answer.strip().rstrip(",")):
        role, equals, column = (text.strip() for text in part.partition("="))
        if not (role and equals and column):
            raise LedgerError("columns.bad_option", text=excerpt(answer))
        if role in named:
            raise LedgerError("columns.role_twice", role=excerpt(role))
        named[role] = column
    return named


def with_parts(named: Mapping[str, str], rows: Iterable[Row]) -> dict[str, str]:
    """`winner=A+B` as "winner" and "winner+1", unless "A+B" is a heading in one of the rows."""
    headings = {folded(cell) for row in rows for cell in row if "+" in cell}
    parts = {}
    for role, text in named.items():
        first, *others = [text] if folded(text) in headings else map(str.strip, text.split("+"))
        parts[role] = first
        parts |= {f"{role}+{number}": other for number, other in enumerate(others, 1)}
    return parts


def without_parts(columns: Mapping[str, int]) -> dict[str, list[int]]:
    """The columns of each role that `with_parts` took apart."""
    whole: dict[str, list[int]] = {}
    for part, column in columns.items():
        whole.setdefault(part.partition("+")[0], []).append(column)
    return whole


class Match(NamedTuple):
    """A row that has all the named columns."""

    row: int  # its index
    columns: dict[str, int]
    by_heading: int  # how many of them were found by their heading


def matches(named: Mapping[str, str], rows: Iterable[tuple[int, Row]]) -> list[Match]:
    """Those of these numbered rows that have all the named columns."""
    return [match for index, row in rows if (match := _match(named, index, row))]


def _match(named: Mapping[str, str], index: int, row: Row) -> Match | None:
    spellings = [folded(cell) for cell in row]
    keys = [heading_key(cell) for cell in row]
    columns: dict[str, int] = {}
    by_heading = 0
    for role, name in named.items():
        key = heading_key(name)
        if re.fullmatch("[0-9]{1,4}", name):
            columns[role] = int(name) - 1
        elif folded(name) in spellings or (key and key in keys):
            exact = folded(name) in spellings
            columns[role] = spellings.index(folded(name)) if exact else keys.index(key)
            by_heading += 1
        elif re.fullmatch("[A-Za-z]", name):
            columns[role] = ord(name.upper()) - ord("A")
        else:
            return None
    fits = all(0 <= at < len(row) for at in columns.values())
    return Match(index, columns, by_heading) if fits else None


def spell(named: Mapping[str, str]) -> str:
    return ",".join(f"{role}={column}" for role, column in named.items())


def option(named: Mapping[str, str]) -> Message:
    """The option that names these columns, as it is typed in any shell."""
    text = spell(named)
    return Message("columns.option", columns=text, for_shell=f'"{text}"' if " " in text else text)


def header_key(header: Row) -> str:
    """The key under which an answer for this header is remembered."""
    return remembered_key("columns", ["\t".join(map(folded, header)).rstrip()])
