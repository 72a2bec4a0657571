"""The inputs of a form, and reading what was typed into them."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ledger.core.errors import LedgerError
from ledger.core.language import current
from ledger.core.messages import Message
from ledger.requests.fields import Field, as_day
from ledger.web.forms import sides

PRESENT = "present:"  # before a field's name: what the ledger holds, so that only changes are sent
MAX_UPLOAD_BYTES = 50_000_000
_LARGEST = 10**9
_LONGEST = 20_000
_DRAWN_AS = {
    "switch": "choice",
    "rules": "choice",
    "files": "file",
    "texts": "text",
    "date or none": "date",
}


@dataclass(frozen=True)
class Input:
    name: str
    label: str
    kind: str = "text"  # of a request's field, or "long", "side", "order" or "who"
    hint: str = ""
    required: bool = False
    choices: Mapping[Any, str] = field(default_factory=dict)  # each value's label
    first: str = ""  # what it holds in a blank form
    rare: bool = False  # folded away until it is used or asked about
    check: Callable[[str], object] | None = None  # refuses with a `LedgerError`


def input_for(field: Field[Any, Any]) -> Input:
    """Rules are only ever one of the choices here, so a visitor's text never names a file."""
    kind = _DRAWN_AS.get(field.kind, field.kind)
    largest = Message("site.largest_file", megabytes=MAX_UPLOAD_BYTES // 10**6)
    hint = largest if kind == "file" else field.help
    hint = "" if field.kind == "rules" else hint
    required = kind != "results" and bool(field.required or field.default or kind == "file")
    first = str(field.default or "")
    return Input(field.name, field.label, kind, hint, required, field.choices, first, field.rare)


@dataclass
class Form:
    """Inputs with what was typed into them, which is kept whatever is wrong with it."""

    inputs: Sequence[Input]
    typed: dict[str, str]
    errors: dict[str, Message] = field(default_factory=dict)
    refusal: str = ""  # what is wrong with no input in particular
    most_places = sides.MOST_PLACES

    def boxes(self, each: Input) -> dict[str, str]:
        """What was sent for an input. One that has several boxes names them "NAME-..."."""
        return {
            name: text.strip()
            for name, text in self.typed.items()
            if name == each.name or name.startswith(f"{each.name}-")
        }

    def text(self, each: Input) -> str:
        match each.kind:
            case "side":
                return sides.side_text(self.typed, each.name)
            case "order":
                return sides.order_text(self.typed, each.name)
            case "wholes":
                return " ".join(filter(None, self.boxes(each).values()))
        return self.typed.get(each.name, "").strip()

    def is_changed(self, each: Input) -> bool:
        """From what the ledger holds. Browsers differ in how they send a line's end."""
        present = self.typed.get(PRESENT + each.name, "").strip()
        return bool(self.boxes(each)) and self.text(each).splitlines() != present.splitlines()

    def is_folded(self, each: Input) -> bool:
        """A rare input comes out once it is used or at fault."""
        return each.rare and not self.is_changed(each) and each.name not in self.errors

    def places_shown(self, name: str) -> int:
        return sides.places_shown(self.typed, name)

    def read(self, find_player: Callable[[str], int] | None = None) -> dict[str, Any]:
        """Each input's value, None for a blank. What cannot be read goes in `errors`."""
        values: dict[str, Any] = {}
        for each in self.inputs:
            try:
                values[each.name] = _value(each, self.text(each), find_player)
            except LedgerError as error:
                values[each.name] = None
                self.errors[each.name] = error.message
        return values


def _value(each: Input, text: str, find_player: Callable[[str], int] | None) -> Any:
    if each.kind == "flag":
        return bool(text)
    if not text:
        if each.required:
            raise LedgerError("forms.file_needed" if each.kind == "file" else "forms.needed")
        return None
    if len(text) > _LONGEST:
        raise LedgerError("forms.too_long", most=_LONGEST)
    if each.check:
        each.check(text)
    match each.kind:
        case "whole":
            return whole(text)
        case "wholes":
            return [whole(part) for part in text.replace(",", " ").split() or [text]]
        case "number":
            return number(text)
        case "date":
            return as_day(text)
        case "choice":
            offered = {str(value): value for value in each.choices}
            if text not in offered:
                raise LedgerError("forms.not_offered")
            return offered[text]
        case "player" if find_player:
            return find_player(text)
    return text


def number(text: str) -> float:
    try:
        value = current().typed_number(text)
    except ValueError:
        value = math.nan
    if not abs(value) < _LARGEST:
        raise LedgerError("forms.not_a_number", text=text[:40])
    return value


def whole(text: str) -> int:
    value = number(text)
    if value < 0 or not value.is_integer():
        raise LedgerError("forms.not_whole", text=text[:40])
    return int(value)


FROM, TO = Input("start", "From", "date"), Input("end", "To", "date")
UNDER = Input("under", "Rated under", "whole")
BORN_SINCE = Input("born_since", "Born in or after", "whole")
GROUP = Input("group", "Group")
