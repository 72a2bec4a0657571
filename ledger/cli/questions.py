"""Asking, in a terminal, what an option would otherwise have to say."""

from collections.abc import Mapping
from typing import Any

from ledger.cli.console import ask, choose, confirm, note
from ledger.core.errors import (
    AmbiguousDates,
    AmbiguousName,
    LedgerError,
    MissingDates,
    NearNames,
    UnknownColumns,
)
from ledger.core.messages import Message
from ledger.core.names import tidy
from ledger.core.questions import BEFORE_GAMES, Question, Unanswered, UndatedList
from ledger.core.wording import said
from ledger.formats.columns.roles import RESULT_ROLES, ROSTER_ROLES, WIDEST_SHOWN


def _show(question: Question) -> None:
    note(Message("core.lines", lines=question.lines()))


def _choose(question: Question) -> str:
    _show(question)
    keys = {str(number): answer for number, answer in enumerate(question.choices, 1)}
    for key, answer in keys.items():
        note(f"{key}. {said(question.choices[answer])}")
    spelled = {answer: answer for answer in question.choices}
    return choose(Message("terminal.which", numbers=list(keys)), spelled | keys)


def _columns(doubt: UnknownColumns, roles: Mapping[str, str]) -> str:
    """Show the first rows, offer the likely roles, and else ask for each column's."""
    rows = [[tidy(cell)[:24] for cell in row[:WIDEST_SHOWN]] for row in doubt.first_rows[:5]]
    numbers = [str(at + 1) for at in range(max(map(len, rows)))]
    _show(Question("", doubt.cause, {}, numbers, rows))
    named = {role: column + 1 for column, role in sorted(doubt.likely.items())}
    offer = [Message("terminal.column_is", column=at, role=role) for role, at in named.items()]
    if not (named and confirm(Message("terminal.columns_right", offer=offer))):
        note(Message("terminal.name_columns", roles=list(roles)))
        named = {}
        for number in numbers:
            free = {role: role for role in (*roles, "") if role not in named}
            role = choose(Message("columns.heading", number=number), free, "")
            named |= {role: int(number)} if role else {}
    return ",".join(f"{role}={column}" for role, column in named.items())


def answer(question: LedgerError, options: dict[str, Any]) -> bool:
    """Put the organiser's answer into `options`. False if this is no question to ask."""
    match question:
        case UndatedList():
            note(question.question.text)
            typed = ask(Message("terminal.list_date"), "")
            options |= (
                {"as_of": typed} if typed else {"answers": [*options["answers"], BEFORE_GAMES]}
            )
        case Unanswered():
            asked = question.question
            options["answers"] = [*options["answers"], f"{asked.key}={_choose(asked)}"]
        case NearNames():
            for new, known in question.pairs:
                if options["players"].get(new, "new") == "new":
                    is_same = confirm(Message("core.near_name", new=new, known=known))
                    options["players"][new] = known if is_same else "new"
        case AmbiguousName() if "players" in options:
            note(Message("terminal.several_players", name=question.name))
            for reference, description in question.candidates.items():
                note(f"  {reference} {said(description)}")
            note(question.caution)
            numbers = {reference[1:]: reference for reference in question.candidates}
            which = Message("terminal.which_player", numbers=list(numbers))
            options["players"][question.name] = choose(which, numbers)
        # Columns that are named go for every file, so with several the message has to do.
        case UnknownColumns() if question.first_rows and len(options.get("files", ())) < 2:
            roles = RESULT_ROLES if "files" in options else ROSTER_ROLES
            options["columns"] = _columns(question, roles)
            return bool(options["columns"])
        case MissingDates() if not options.get("date", True):
            note(question.message)
            options["date"] = ask(Message("terminal.date"))
        case AmbiguousDates() if options.get("day_first", True) is None:
            note(question.message)
            day, month = Message("terminal.day"), Message("terminal.month")
            orders = {"day": True, "month": False, said(day): True, said(month): False}
            which = Message("terminal.which_first", day=day, month=month)
            options["day_first"] = choose(which, orders)
        case _:
            return False
    return True
