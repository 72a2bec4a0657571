"""Failures that the organiser can mend. Each message gives the cause and the remedy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


class LedgerError(Exception):
    """A request was refused, and nothing was changed."""


@dataclass(frozen=True, slots=True)
class Problem:
    """Something wrong at one place in a file."""

    place: str  # "spring.csv:14", or "year.xlsx[March]:14"
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


class BadRows(LedgerError):
    """Every row of an import that cannot be accepted."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        self.problems = list(problems)
        advice = "Nothing was imported. Mend these rows, or leave them out with --skip-bad-rows."
        super().__init__("\n".join([*map(str, problems), advice]))


class UnknownColumns(LedgerError):
    """A table's columns cannot be told from its header or its contents."""

    def __init__(
        self, message: str, first_rows: Sequence[Sequence[str]], likely: Mapping[int, str] = {}
    ) -> None:
        super().__init__(message)
        self.first_rows, self.likely = first_rows, likely  # the role that each column seems to have

    @property
    def cause(self) -> str:
        """The message without its advice about --columns, where a question stands in for that."""
        cause, *advice = str(self).split("; ")
        return "; ".join([cause, *(each for each in advice if "--columns" not in each)])


class AmbiguousDates(LedgerError):
    """Every date in a file reads both day first and month first."""


class MissingDates(LedgerError):
    """A file has no dates, and none was given for it."""


class AmbiguousName(LedgerError):
    """A name in a file fits several players. `candidates` maps each `#ID` to a description."""

    def __init__(self, name: str, where: str, candidates: Mapping[str, str]) -> None:
        self.name, self.candidates = name, dict(candidates)
        self.caution = (
            "The answer goes for every row with this name, in later files too. Where another is "
            f'meant, write the number after the name in the file: "{name} {max(candidates)}".'
        )
        choices = "; ".join(f"{reference} {text}" for reference, text in candidates.items())
        super().__init__(
            f'{where}: "{name}" fits several players: {choices}. Say which with '
            f'--player "{name}={next(iter(candidates))}", or write the number after the name.'
        )


class NearNames(LedgerError):
    """New names that are close to others. Each pair is the new name and a PLAYER it may be."""

    def __init__(self, pairs: Sequence[tuple[str, str]]) -> None:
        self.pairs = list(pairs)
        super().__init__("\n".join(f'Is "{new}" the same as "{known}"?' for new, known in pairs))
