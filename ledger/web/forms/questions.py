"""An import's questions as fields of its form, and the answers as its options."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ledger.core import errors, questions
from ledger.core.errors import LedgerError
from ledger.formats.columns.roles import RESULT_ROLES, ROSTER_ROLES, WIDEST_SHOWN
from ledger.web.forms.fields import Field

_NAME, _COLUMN, _CHOICE = "same:", "column:", "answer:"


@dataclass
class Question:
    text: str
    about: str = ""  # the form's own field that answers it
    fields: list[Field] = field(default_factory=list)
    lines: Sequence[object] = ()  # its particulars, such as each bad row
    choice: questions.Question | None = None  # one that a button answers


def question_of(error: LedgerError, *, is_roster: bool) -> Question | None:
    match error:
        case questions.Unanswered():
            return Question(error.question.text, choice=error.question)
        case errors.AmbiguousDates():
            return Question("These dates can be read both ways. Which comes first?", "order")
        case errors.MissingDates():
            return Question("When were these games played?", "date", lines=[error])
        case errors.BadRows():
            text = "These rows cannot be read. Mend them and choose the file again, or go without."
            return Question(text, "skip_bad_rows", lines=error.lines)
        case errors.AmbiguousName():
            who = {number: f"{number} {text}" for number, text in error.candidates.items()}
            asked = replace(_who(error.name, who), hint=error.caution)
            return Question("This name fits several players.", fields=[asked])
        case errors.NearNames():
            near: dict[str, dict[str, str]] = defaultdict(dict)
            for new, known in error.pairs:
                near[new][known] = f"The same person as {known}"
            fields = [_who(new, known | {"new": "A new player"}) for new, known in near.items()]
            return Question(
                "Some new names are close to others. Your answers are remembered.", fields=fields
            )
        case errors.UnknownColumns() if error.first_rows:
            return _columns(error, ROSTER_ROLES if is_roster else RESULT_ROLES)
    return None


def _columns(doubt: errors.UnknownColumns, roles: Mapping[str, str]) -> Question:
    """A field for each column, with its first cells. The preview then shows how a row reads."""
    rows = doubt.first_rows[:4]
    fields = [
        Field(
            f"{_COLUMN}{at + 1}",
            f"Column {at + 1}",
            "choice",
            " · ".join(row[at][:40] for row in rows if at < len(row)),
            choices=roles,
        )
        for at in range(min(max(map(len, rows)), WIDEST_SHOWN))
    ]
    likely = ", ".join(
        f"{at + 1}: {roles.get(role, role)}" for at, role in sorted(doubt.likely.items())
    )
    lines = [doubt.cause, f"They seem to be {likely}."] if likely else [doubt.cause]
    return Question("Which column is which? Leave the others blank.", fields=fields, lines=lines)


def _who(name: str, options: Mapping[str, str]) -> Field:
    return Field(_NAME + name, f"Who is “{name}”?", "choice", required=True, choices=options)


def is_answer(name: str) -> bool:
    return name.startswith((_NAME, _COLUMN, _CHOICE))


def answers(typed: Mapping[str, str]) -> dict[str, Any]:
    return {"players": _under(_NAME, typed), "ask_near_names": True}


def chosen(typed: Mapping[str, str]) -> list[str]:
    """The answers that were given with buttons."""
    return [f"{key}={answer}" for key, answer in _under(_CHOICE, typed).items()]


def with_columns(typed: Mapping[str, str]) -> dict[str, str]:
    """Answers about columns go into the form's own field, where they can be seen and mended."""
    rest = {name: text for name, text in typed.items() if not name.startswith(_COLUMN)}
    if roles := _under(_COLUMN, typed):
        rest["columns"] = ",".join(f"{role}={column}" for column, role in roles.items())
    return rest


def _under(prefix: str, typed: Mapping[str, str]) -> dict[str, str]:
    return {k.removeprefix(prefix): v for k, v in typed.items() if v and k.startswith(prefix)}
