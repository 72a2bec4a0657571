"""The `--columns` option: roles given to columns by heading, number or letter."""

import re
from collections.abc import Mapping, Sequence

from ledger.core.errors import LedgerError
from ledger.formats.columns.headers import heading_key
from ledger.formats.grid.rows import Row
from ledger.formats.remembered import remembered_key
from ledger.formats.values.cells import folded, quoted

NO_COLUMN = "none"  # the role is not to be read from any column


def split_answer(answer: str) -> dict[str, str]:
    """`white=A,black=B` as a mapping. A heading may itself hold commas."""
    named: dict[str, str] = {}
    for part in re.split(r",(?=[^,=]*=)", answer.strip().rstrip(",")):
        role, equals, column = (text.strip() for text in part.partition("="))
        if not (role and equals and column):
            raise LedgerError(
                f"--columns {quoted(answer)} is not understood; "
                "write it as white=NAME,black=NAME,result=NAME, with headings or column numbers"
            )
        if role in named:
            raise LedgerError(f"--columns names {quoted(role)} twice; give each role one column")
        named[role] = column
    return named


def locate(named: Mapping[str, str], row: Sequence[str]) -> tuple[dict[str, int], int] | None:
    """Where the named columns are in `row`, and how many of them were found by their heading."""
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
    return (columns, by_heading) if all(0 <= at < len(row) for at in columns.values()) else None


def spell(named: Mapping[str, str]) -> str:
    return ",".join(f"{role}={column}" for role, column in named.items())


def option(named: Mapping[str, str]) -> str:
    """As it is typed in any shell."""
    return f'--columns "{spell(named)}"' if " " in spell(named) else f"--columns {spell(named)}"


def header_key(kind: str, header: Row) -> str:
    """The key under which an answer for this header is remembered."""
    return remembered_key(kind, ["\t".join(map(folded, header)).rstrip()])
