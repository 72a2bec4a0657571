"""What the ledger has to say, as a code with values. `ledger/locales/en/` has each code's words."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple, Self


class Namesake(str):
    """A name that several players bear. Readers see the player's number after it."""

    player: int

    def __new__(cls, name: str, player: int) -> Self:
        namesake = super().__new__(cls, name)
        namesake.player = player
        return namesake

    def __getnewargs__(self) -> tuple[str, int]:  # type: ignore[override]
        return str(self), self.player

    @property
    def numbered(self) -> str:
        return f"{self} #{self.player}"


class Term(str):
    """A word of the product's own, such as "round-robin", which can never be somebody's name."""


class Place(str):
    """A line of a file: "spring.csv:14", or "year.xlsx[March]:14". Cheap, as files have many."""

    __slots__ = ()

    def parts(self) -> tuple[str, str, int]:
        """The file, the sheet if any, and the line."""
        name, _, line = self.rpartition(":")
        file, _, sheet = name[:-1].rpartition("[") if name.endswith("]") else (name, "", "")
        return file, sheet, int(line)


class SheetName(str):
    """A sheet of a workbook: "year.xlsx[March]"."""

    file: str
    sheet: str

    def __new__(cls, file: str, sheet: str) -> Self:
        name = super().__new__(cls, f"{file}[{sheet}]")
        name.file, name.sheet = file, sheet
        return name

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return self.file, self.sheet


class Mention(NamedTuple):
    """A player in a message. Only the ID is stored, so the name can change or be erased."""

    id: int
    name: str | None = None


class Message(str):
    """As a string it is the terminal's English, so a script can print it as it is.

    A value is text, a number, a date, a `Mention`, another message, or a list of these.
    """

    code: str
    values: Mapping[str, Any]

    def __new__(cls, code: str, /, **values: Any) -> Self:
        from ledger.core.wording import TERMINAL

        message = super().__new__(cls, TERMINAL.words(code, values))
        message.code, message.values = code, values
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], Mapping[str, Any]]:
        return (self.code,), self.values

    def parts(self) -> Iterator[Any]:
        """The message, and every value in it at any depth."""
        waiting: list[Any] = [self]
        while waiting:
            yield (part := waiting.pop())
            if isinstance(part, Message):
                waiting += part.values.values()
            elif isinstance(part, list):
                waiting += part

    def mentions(self) -> set[int]:
        return {part.id for part in self.parts() if isinstance(part, Mention)}

    def with_values(self, change: Callable[[Any], Any]) -> "Message":
        """The same message, with `change` applied to each plain value at any depth."""

        def changed(value: Any) -> Any:
            if isinstance(value, Message):
                return value.with_values(change)
            return [changed(each) for each in value] if isinstance(value, list) else change(value)

        return Message(self.code, **{name: changed(value) for name, value in self.values.items()})

    def naming(self, names: Mapping[int, str]) -> "Message":
        return self.with_values(
            lambda v: Mention(v.id, names.get(v.id, v.name)) if isinstance(v, Mention) else v
        )

    def to_json(self) -> str:
        return json.dumps(_plain(self), ensure_ascii=False, separators=(",", ":"))

    @staticmethod
    def from_json(text: str) -> "Message":
        message: Message = _typed(json.loads(text))
        return message


def verbatim(text: str) -> Message:
    """Somebody's own text in a label's place, so that a Mr White is never translated."""
    return Message("core.joined", parts=[text])


def joined(parts: Sequence[Any], sign: str) -> Any:
    """Values with a sign between them, which is the same in every language."""
    if len(parts) == 1:
        return parts[0]
    return Message("core.joined", parts=[each for part in parts for each in (sign, part)][1:])


def _plain(value: Any) -> Any:
    if isinstance(value, Message):
        return {"code": value.code, "values": {k: _plain(v) for k, v in value.values.items()}}
    if isinstance(value, Mention):
        return {"player": value.id}
    if isinstance(value, Term | StrEnum):
        return {"term": str(value)}
    if isinstance(value, date):
        return {"day": value.isoformat()}
    return [_plain(each) for each in value] if isinstance(value, list) else value


def _typed(value: Any) -> Any:
    match value:
        case {"code": code, "values": values}:
            return Message(code, **{name: _typed(each) for name, each in values.items()})
        case {"player": player}:
            return Mention(player)
        case {"term": term}:
            return Term(term)
        case {"day": day}:
            return date.fromisoformat(day)
    return [_typed(each) for each in value] if isinstance(value, list) else value
