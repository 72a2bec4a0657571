"""Asking, in a terminal, what an option would otherwise have to say."""

from typing import Any

import click

from ledger.cli.console import note
from ledger.errors import (
    AmbiguousDates,
    AmbiguousName,
    LedgerError,
    MissingDates,
    NearNames,
)
from ledger.questions import Question, Unanswered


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


def answer(question: LedgerError, options: dict[str, Any]) -> bool:
    """Put the organiser's answer into `options`. False if this is no question to ask."""
    match question:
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
