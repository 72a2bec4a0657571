"""The ledger's questions as parts of a form, and their answers as a request's fields."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ledger.core import errors
from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.questions import Question, Unanswered, UndatedList
from ledger.formats.columns.roles import RESULT_ROLES, ROSTER_ROLES, WIDEST_SHOWN
from ledger.web.forms.inputs import Input

_NAME, _COLUMN, _CHOICE = "same:", "column:", "answer:"


@dataclass
class Prompt:
    text: str
    about: str = ""  # the form's own input that answers it
    inputs: list[Input] = field(default_factory=list)  # or further ones
    question: Question | None = None  # or buttons
    lines: Sequence[Message] = ()  # its particulars, such as each bad row


def prompt_for(error: LedgerError, *, is_roster: bool) -> Prompt | None:
    match error:
        case UndatedList():
            return Prompt(error.question.text, "as_of", question=error.question)
        case Unanswered():
            return Prompt(error.question.text, question=error.question)
        case errors.AmbiguousDates():
            return Prompt(Message("forms.which_order"), "day_first")
        case errors.MissingDates():
            return Prompt(Message("forms.which_date"), "date", lines=[error.message])
        case errors.BadRows():
            return Prompt(error.message, "skip_bad_rows", lines=error.lines)
        case errors.AmbiguousName():
            who = dict(zip(error.candidates, error.message.values["choices"], strict=True))
            asked = replace(_who(error.name, who), hint=error.caution)
            return Prompt(Message("forms.which_player"), inputs=[asked])
        case errors.NearNames():
            near: dict[str, dict[str, str]] = defaultdict(dict)
            for new, known in error.pairs:
                near[new][known] = Message("forms.same_person", name=known)
            or_new = {"new": Message("forms.new_player")}
            inputs = [_who(new, known | or_new) for new, known in near.items()]
            return Prompt(Message("forms.near_names"), inputs=inputs)
        case errors.UnknownPlayers():
            inputs = [_known_or_new(name, nearest) for name, nearest in error.nearest.items()]
            return Prompt(Message("forms.unknown_names", count=len(inputs)), inputs=inputs)
        case errors.UnknownColumns() if error.first_rows:
            return _columns(error, ROSTER_ROLES if is_roster else RESULT_ROLES)
    return None


def _columns(doubt: errors.UnknownColumns, roles: Mapping[str, str]) -> Prompt:
    """An input for each column, with its first cells. The preview then shows how a row reads."""
    rows = doubt.first_rows[:4]
    inputs = [
        Input(
            f"{_COLUMN}{at + 1}",
            Message("forms.column", number=at + 1),
            "choice",
            " · ".join(row[at][:40] for row in rows if at < len(row)),
            choices=roles,
        )
        for at in range(min(max(map(len, rows)), WIDEST_SHOWN))
    ]
    likely = [
        Message("core.at", place=at + 1, problem=roles.get(role, role))
        for at, role in sorted(doubt.likely.items())
    ]
    lines = [doubt.cause, Message("forms.likely_columns", columns=likely)]
    return Prompt(Message("forms.which_columns"), inputs=inputs, lines=lines[: 2 if likely else 1])


def _who(name: str, options: Mapping[str, str]) -> Input:
    label = Message("forms.who_is", name=name)
    return Input(_NAME + name, label, "who", choices=options)


def _known_or_new(name: str, nearest: Sequence[str]) -> Input:
    """A name that is like nobody's needs only a glance."""
    options: dict[str, str] = {known: Message("forms.same_person", name=known) for known in nearest}
    asked = _who(name, options | {"new": Message("forms.new_player")})
    return asked if nearest else replace(asked, first="new")


def is_answer(name: str) -> bool:
    return name.startswith((_NAME, _COLUMN, _CHOICE))


def answers(typed: Mapping[str, str]) -> dict[str, Any]:
    pressed = [f"{key}={answer}" for key, answer in _under(_CHOICE, typed).items()]
    return {"players": _under(_NAME, typed), "interactive": True, "answers": pressed}


def with_columns(typed: Mapping[str, str]) -> dict[str, str]:
    """Answers about columns go into the form's own field, where they can be seen and mended."""
    rest = {name: text for name, text in typed.items() if not name.startswith(_COLUMN)}
    if roles := _under(_COLUMN, typed):
        rest["columns"] = ",".join(f"{role}={column}" for column, role in roles.items())
    return rest


def _under(prefix: str, typed: Mapping[str, str]) -> dict[str, str]:
    return {k.removeprefix(prefix): v for k, v in typed.items() if v and k.startswith(prefix)}
