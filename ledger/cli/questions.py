"""Asking, in a terminal, what an option would otherwise have to say."""

from collections.abc import Mapping
from typing import Any

import click

from ledger.cli.console import note
from ledger.core.errors import (
    AmbiguousDates,
    AmbiguousName,
    LedgerError,
    MissingDates,
    NearNames,
    UnknownColumns,
)
from ledger.core.names import tidy
from ledger.core.questions import BEFORE_GAMES, Question, Unanswered, UndatedList
from ledger.formats.columns.roles import RESULT_ROLES, ROSTER_ROLES, WIDEST_SHOWN


def _choose(question: Question) -> str:
    note("\n".join(question.lines()))
    keys = {str(number): answer for number, answer in enumerate(question.choices, 1)}
    for key, answer in keys.items():
        note(f"{key}. {question.choices[answer]}")
    typed = click.prompt(
        f"Which ({', '.join(keys)})",
        type=click.Choice([*keys, *question.choices], case_sensitive=False),
        show_choices=False,
        err=True,
    )
    return str(keys.get(typed, typed))


def _columns(doubt: UnknownColumns, roles: Mapping[str, str]) -> str:
    """Show the first rows, offer the likely roles, and else ask for each column's."""
    rows = [[tidy(cell)[:24] for cell in row[:WIDEST_SHOWN]] for row in doubt.first_rows[:5]]
    numbers = [str(at + 1) for at in range(max(map(len, rows)))]
    note("\n".join(Question("", doubt.cause, {}, numbers, rows).lines()))
    named = {role: column + 1 for column, role in sorted(doubt.likely.items())}
    offer = ", ".join(f"{column} is {role}" for role, column in named.items())
    if not (named and click.confirm(f"Is it right that column {offer}?", err=True)):
        note(f"Say what each column holds, or press Enter to pass it over: {', '.join(roles)}.")
        named = {}
        for number in numbers:
            free = click.Choice([*(role for role in roles if role not in named), ""], False)
            role = click.prompt(
                f"Column {number}", "", type=free, show_default=False, show_choices=False, err=True
            )
            named |= {role: int(number)} if role else {}
    return ",".join(f"{role}={column}" for role, column in named.items())


def answer(question: LedgerError, options: dict[str, Any]) -> bool:
    """Put the organiser's answer into `options`. False if this is no question to ask."""
    match question:
        case UndatedList():
            note(question.question.text)
            typed = click.prompt(
                "Date (YYYY-MM-DD), or Enter for before all games", "", show_default=False, err=True
            )
            options |= (
                {"as_of": typed} if typed else {"answers": [*options["answers"], BEFORE_GAMES]}
            )
        case Unanswered():
            asked = question.question
            options["answers"] = [*options["answers"], f"{asked.key}={_choose(asked)}"]
        case NearNames():
            for new, known in question.pairs:
                if options["players"].get(new, "new") == "new":
                    is_same = click.confirm(f'Is "{new}" the same person as "{known}"?', err=True)
                    options["players"][new] = known if is_same else "new"
        case AmbiguousName() if "players" in options:
            note(f'"{question.name}" fits several players:')
            for reference, description in question.candidates.items():
                note(f"  {reference} {description}")
            note(question.caution)
            numbers = click.Choice([reference[1:] for reference in question.candidates])
            number = click.prompt("Which one is meant", type=numbers, err=True)
            options["players"][question.name] = f"#{number}"
        # Columns that are named go for every file, so with several the message has to do.
        case UnknownColumns() if question.first_rows and len(options.get("files", ())) < 2:
            roles = RESULT_ROLES if "files" in options else ROSTER_ROLES
            options["columns"] = _columns(question, roles)
            return bool(options["columns"])
        case MissingDates() if not options.get("date", True):
            note(str(question))
            options["date"] = click.prompt("Date (YYYY-MM-DD)", err=True)
        case AmbiguousDates() if options.get("day_first", True) is None:
            note(str(question))
            order = click.prompt("Which comes first", type=click.Choice(["day", "month"]), err=True)
            options["day_first"] = order == "day"
        case _:
            return False
    return True
