"""Bad rows, as lines to read."""

from collections.abc import Sequence

from ledger.core.errors import Problem
from ledger.core.phrases import counted

_MOST_REPEATS = 10


def problem_lines(problems: Sequence[Problem]) -> list[str]:
    """A fault that runs through a file is explained once, or it would bury the others."""
    places: dict[str, list[str]] = {}
    for problem in problems:
        places.setdefault(problem.message, []).append(problem.place)
    lines = []
    for problem in problems:
        alike = places[problem.message]
        if 0 < len(alike) <= _MOST_REPEATS:
            lines.append(str(problem))
        elif alike:
            rest = f"The same in {counted(len(alike) - 1, 'more row')}: {_listed(alike[1:])}."
            lines += [str(problem), rest]
            alike.clear()
    return lines


def _listed(places: Sequence[str]) -> str:
    by_file: dict[str, list[str]] = {}
    for place in places:
        file, colon, line = place.rpartition(":")
        by_file.setdefault(file + colon, []).append(line)
    return "; ".join(file + ", ".join(lines) for file, lines in by_file.items())
