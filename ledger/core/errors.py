"""Refusals. Each message gives the cause and the remedy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ledger.core.messages import Message

_MOST_REPEATS = 10


class LedgerError(Exception):
    """A request was refused, and nothing was changed. Give it a message, or a code and values."""

    in_words: str | None = None  # for a `Ledger` that was given a language

    def __init__(self, code: str, /, **values: Any) -> None:
        self.message = code if isinstance(code, Message) else Message(code, **values)
        super().__init__(self.message)

    def __str__(self) -> str:
        return self.in_words or self.message

    @property
    def code(self) -> str:
        return self.message.code


@dataclass(frozen=True, slots=True)
class Problem:
    """Something wrong at one place in a file."""

    place: str  # "spring.csv:14", or "year.xlsx[March]:14"
    message: Message

    @property
    def located(self) -> Message:
        return Message("core.at", place=self.place, problem=self.message)

    def __str__(self) -> str:
        return self.located


class BadRows(LedgerError):
    """Every row of an import that cannot be accepted."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        self.problems, self.lines = list(problems), _grouped(problems)
        super().__init__("core.bad_rows", lines=self.lines)


def _grouped(problems: Sequence[Problem]) -> list[Message]:
    """A fault that runs through a file is explained once, or it would bury the others."""
    places: dict[str, list[str]] = {}
    for problem in problems:
        places.setdefault(problem.message, []).append(problem.place)
    lines = []
    for problem in problems:
        alike = places[problem.message]
        if alike:
            lines.append(problem.located)
        if len(alike) > _MOST_REPEATS:
            rest = Message("places.several", in_short=_in_short(alike[1:]), each=alike[1:])
            lines.append(Message("core.same_again", count=len(alike) - 1, places=rest))
            alike.clear()
    return lines


def _in_short(places: Sequence[str]) -> str:
    """ "a.csv:3, 4; b.csv:9", naming each file once."""
    by_file: dict[str, list[str]] = {}
    for place in places:
        file, colon, line = place.rpartition(":")
        by_file.setdefault(file + colon, []).append(line)
    return "; ".join(file + ", ".join(lines) for file, lines in by_file.items())


class UnknownColumns(LedgerError):
    """A table's columns cannot be told from its header or its contents.

    `cause` is the message without its advice about --columns, for a question to follow.
    """

    def __init__(
        self,
        message: Message,
        cause: Message,
        first_rows: Sequence[Sequence[str]],
        likely: Mapping[int, str] = {},
    ) -> None:
        super().__init__(message)
        self.cause, self.first_rows = cause, first_rows
        self.likely = likely  # the role that each column seems to have


class AmbiguousDates(LedgerError):
    """Every date in a file reads both day first and month first."""


class MissingDates(LedgerError):
    """A file has no dates, and none was given for it."""


class AmbiguousName(LedgerError):
    """A name in a file fits several players. `candidates` maps each `#ID` to a description."""

    def __init__(self, name: str, where: str, candidates: Mapping[str, str]) -> None:
        self.name, self.candidates = name, dict(candidates)
        self.caution = Message("core.namesake_caution", name=name, last=max(candidates))
        choices = [Message("core.joined", parts=[n, " ", text]) for n, text in candidates.items()]
        first = next(iter(candidates))
        super().__init__(
            "core.ambiguous_name", where=where, name=name, choices=choices, first=first
        )


class NearNames(LedgerError):
    """New names that are close to others. Each pair is the new name and a PLAYER it may be."""

    def __init__(self, pairs: Sequence[tuple[str, str]]) -> None:
        self.pairs = list(pairs)
        lines = [Message("core.near_name", new=new, known=known) for new, known in pairs]
        super().__init__("core.lines", lines=lines)


class UnknownPlayers(LedgerError):
    """Typed names that are nobody's yet, each with the names that it may be a slip for."""

    def __init__(self, nearest: Mapping[str, Sequence[str]]) -> None:
        self.nearest = dict(nearest)
        lines = [Message("lookup.no_player", name=name) for name in nearest]
        super().__init__("core.lines", lines=lines)
