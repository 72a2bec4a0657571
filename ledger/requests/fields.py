"""The fields of a request. A field's annotation gives its kind, and so its option and its input."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, TypeVar, get_args

from ledger.core.errors import LedgerError
from ledger.requests.arguments import conform
from ledger.requests.files import File as File
from ledger.requests.files import FilePath as FilePath
from ledger.requests.files import Importable, as_file

Given = TypeVar("Given")
Read = TypeVar("Read")
Reference = str | int  # a name or "#ID", or the ID itself


@dataclass(eq=False)
class Field(Generic[Given, Read]):
    """A caller gives it one type, such as a date or its text, and a handler reads another."""

    label: str  # in a form
    help: str = ""  # after its option, and beneath its input
    flag: str = ""  # by default its name; "--on/--off" for a switch
    metavar: str = ""
    choices: Mapping[Any, str] = field(default_factory=dict)  # each value's label
    default: Any = None
    is_argument: bool = False
    required: bool = False
    rare: bool = False  # folded away in a form
    in_terminal: bool = True
    in_form: bool = True

    def __set_name__(self, owner: type, name: str) -> None:
        declared, self.kind = get_args(owner.__annotations__[name])
        self.name, self._takes = name, get_args(declared)[0]
        self.flag = self.flag or f"--{name.replace('_', '-')}"
        self.default = _EMPTY.get(self.kind) if self.default is None else self.default

    def __get__(self, request: object, owner: type) -> Read:
        value: Read = vars(request)[self.name]
        return value

    def __set__(self, request: object, value: Given) -> None:
        if self.kind not in ("file", "files") and (self.required or value is not None):
            value = conform(self.name, value, self._takes)
        given = self.default if value is None or (self.kind == "choice" and not value) else value
        if self.kind == "choice" and given is not None and given not in self.choices:
            raise LedgerError("core.not_a_choice", text=given, choices=list(self.choices))
        convert = _CONVERTERS.get(self.kind)
        vars(request)[self.name] = convert(given) if convert and given is not None else given


def argument(label: str, help: str = "", **details: Any) -> Any:
    """A field that must be given, and may be given by position."""
    return Field(label, help, **{"is_argument": True, "required": True, **details})


def option(label: str, help: str = "", **details: Any) -> Any:
    return Field(label, help, **details)


def python_only() -> Any:
    return Field("", in_terminal=False, in_form=False)


def labelled(*words: str) -> dict[str, str]:
    return {word: word.capitalize() for word in words}


def reference(given: Reference) -> str:
    return f"#{given}" if isinstance(given, int) else given


def as_day(given: date | str) -> date:
    from ledger.formats.values.dates import parse_date

    return parse_date(given if isinstance(given, str) else given.isoformat()[:10])


_CONVERTERS: dict[str, Callable[[Any], Any]] = {
    "date": as_day,
    "date or none": lambda given: given and as_day(given),
    "player": reference,
    "players": lambda given: tuple(map(reference, given)),
    "event": reference,
    "path": Path,
    "file": as_file,
    "files": lambda given: tuple(map(as_file, given)),
}
_EMPTY = {"flag": False, "texts": (), "wholes": (), "files": (), "players": (), "pairs": {}}

# The kinds. Those that begin with "A" always have a value.
Text = Annotated[Field[str | None, str | None], "text"]
AText = Annotated[Field[str, str], "text"]
Texts = Annotated[Field[Sequence[str], Sequence[str]], "texts"]
Whole = Annotated[Field[int | None, int | None], "whole"]
AWhole = Annotated[Field[int, int], "whole"]
Wholes = Annotated[Field[Sequence[int], Sequence[int]], "wholes"]
Number = Annotated[Field[float | None, float | None], "number"]
ANumber = Annotated[Field[float, float], "number"]
Day = Annotated[Field[date | str | None, date | None], "date"]
DayOrNone = Annotated[Field[date | str | None, date | Literal[""] | None], "date or none"]
ADay = Annotated[Field[date | str, date], "date"]
Flag = Annotated[Field[bool, bool], "flag"]
Switch = Annotated[Field[bool | None, bool | None], "switch"]
Choice = Annotated[Field[str | None, str | None], "choice"]
AChoice = Annotated[Field[str, str], "choice"]
Player = Annotated[Field[Reference | None, str | None], "player"]
APlayer = Annotated[Field[Reference, str], "player"]
Players = Annotated[Field[Sequence[Reference], Sequence[str]], "players"]
Event = Annotated[Field[Reference | None, str | None], "event"]
AnEvent = Annotated[Field[Reference, str], "event"]
Source = Annotated[Field[str | None, str | None], "source"]
Rules = Annotated[Field[FilePath, FilePath], "rules"]
APath = Annotated[Field[FilePath, Path], "path"]
AFile = Annotated[Field[Importable, File], "file"]
Files = Annotated[Field[Sequence[Importable], Sequence[File]], "files"]
Pairs = Annotated[Field[Mapping[str, str] | None, Mapping[str, str]], "pairs"]
Results = Annotated[
    Field[Sequence[tuple[Reference, Reference, str]], Sequence[tuple[Reference, Reference, str]]],
    "results",
]
