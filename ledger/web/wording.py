"""Messages name options and commands. In a browser they name inputs and pages."""

from typing import Any

from ledger.core.messages import Message, Place, SheetName
from ledger.core.wording import Wording
from ledger.requests.base import Request
from ledger.requests.fields import Field
from ledger.web.forms.actions import ACTIONS

_PAGES = {
    "log": "Journal",
    "game list": "Results",
    "player list": "Players",
    "player show": "Players",
    "player duplicates": "Close names",
    "event list": "Events",
    "source list": "Sources",
    **{action.request.command: action.request.title for action in ACTIONS.values()},
}
_FILTERS = {
    "--unrated-as": "Unrated count as",
    "--under": "Rated under",
    "--list": "On the list of",
    "--k": "K values to try",
}
_FILES_OF_LINES = (".pgn", ".trf", ".trfx", ".json", ".jsonl")


class BrowserWording(Wording):
    """An option is looked for in the form that is open, and then in the others."""

    interface = "browser"

    def __init__(self, request: type[Request] | None = None, *, preview: bool = False) -> None:
        super().__init__(preview=preview)
        self._requests = [*filter(None, [request]), *(each.request for each in ACTIONS.values())]
        self._named: set[str] = set()

    def command(self, name: str) -> str:
        return self._quoted(_PAGES[name]) if name in _PAGES else super().command(name)

    def option(self, flag: str) -> str:
        for field in (f for request in self._requests for f in request.fields.values()):
            if field.in_form and flag in field.flag.split("/"):
                self._named.add(field.name)
                return self._quoted(_label(field, flag))
        return self._quoted(_FILTERS[flag]) if flag in _FILTERS else flag

    def _quoted(self, label: str) -> str:
        return self.words("site.quoted", {"label": self.language.label(label)})

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Place):
            value = _row(value)
        elif isinstance(value, SheetName):
            value = Message("places.sheet", file=value.file, sheet=value.sheet)
        return super().format_field(value, format_spec)

    def fields_named(self, *messages: str) -> set[str]:
        for message in messages:
            self(message)
        return self._named


def _row(place: Place) -> Message:
    file, sheet, number = place.parts()
    if file.lower().endswith(_FILES_OF_LINES):
        return Message("places.line", number=number)
    return Message("places.sheet_row" if sheet else "places.row", number=number, sheet=sheet)


def _label(field: Field[Any, Any], flag: str) -> str:
    """Each flag of a switch is one of its input's choices."""
    return field.choices[field.flag.startswith(flag)] if field.kind == "switch" else field.label
