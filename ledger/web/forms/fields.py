"""The fields of a form, and reading what was typed into them."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from ledger.api.base import as_day
from ledger.core.errors import LedgerError

_LARGEST = 10**9
_LONGEST = 20_000

Kind = Literal[
    "text",
    "long",
    "whole",
    "wholes",
    "number",
    "date",
    "flag",
    "choice",
    "player",
    "file",
    "source",
]


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    kind: Kind = "text"
    hint: str = ""
    required: bool = False
    choices: Mapping[str, str] = field(default_factory=dict)
    first: str = ""  # what it holds in a blank form
    rare: bool = False  # folded away until it is used or asked about
    check: Callable[[str], object] | None = None  # refuses with a `LedgerError`


@dataclass
class Form:
    """Fields with what was typed into them, which is kept whatever is wrong with it."""

    fields: Sequence[Field]
    typed: dict[str, str]
    errors: dict[str, str] = field(default_factory=dict)
    refusal: str = ""  # what is wrong with no field in particular

    def read(self, find_player: Callable[[str], int] | None = None) -> dict[str, Any]:
        """Each field's value, None for a blank. What cannot be read goes in `errors`."""
        values: dict[str, Any] = {}
        for each in self.fields:
            try:
                values[each.name] = _value(each, self.typed.get(each.name, "").strip(), find_player)
            except LedgerError as error:
                values[each.name] = None
                self.errors[each.name] = str(error)
        return values


def _value(field: Field, text: str, find_player: Callable[[str], int] | None) -> Any:
    if field.kind == "flag":
        return bool(text)
    if not text:
        if field.required:
            raise LedgerError("Choose a file." if field.kind == "file" else "This is needed.")
        return None
    if len(text) > _LONGEST:
        raise LedgerError(f"This can have up to {_LONGEST:,} characters.")
    if field.check:
        field.check(text)
    match field.kind:
        case "whole":
            return whole(text)
        case "wholes":
            return list(map(whole, text.replace(",", " ").split()))
        case "number":
            return number(text)
        case "date":
            return as_day(text)
        case "choice" if text not in field.choices:
            raise LedgerError("Choose one of these.")
        case "player" if find_player:
            return find_player(text)
    return text


def number(text: str) -> float:
    try:
        value = float(text.replace("−", "-"))
    except ValueError:
        value = math.nan
    if not abs(value) < _LARGEST:
        raise LedgerError(f'"{text[:40]}" is not a number that fits here.')
    return value


def whole(text: str) -> int:
    value = number(text)
    if value < 0 or not value.is_integer():
        raise LedgerError(f'"{text[:40]}" is not a whole number.')
    return int(value)


def choices(*words: str) -> dict[str, str]:
    return {word: word.capitalize() for word in words}


FROM, TO = Field("start", "From", "date"), Field("end", "To", "date")
UNDER = Field("under", "Rated under", "whole")
BORN_SINCE = Field("born_since", "Born in or after", "whole")
