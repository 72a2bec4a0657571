"""A form's way from being filled in, through questions and a preview, to the journal."""

import secrets
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, TypeVar

from ledger.api.ledger import Ledger
from ledger.api.viewer import Viewer
from ledger.book.games import BadGames
from ledger.errors import LedgerError
from ledger.receipt import NeedsConsent, Receipt
from ledger.web.actions import ACTIONS
from ledger.web.fields import Field, Form
from ledger.web.questions import Question, answers, is_answer, question_of
from ledger.web.wording import for_a_browser

T = TypeVar("T")
Upload = tuple[str, bytes]

MOST_GAMES = 200
_BLANK_ROWS = 6
_REASON = Field("reason", "Reason", hint="For the journal. Members do not see it.")
_STEERING = ("csrf", "step", "agreed")


@dataclass
class Sheet:
    """A form, and what the ledger has made of it so far."""

    slug: str
    typed: dict[str, str]
    form: Form = field(init=False)
    refusal: str = ""
    question: Question | None = None
    faults: dict[int, str] = field(default_factory=dict)  # by row, in a night's results
    preview: Receipt | None = None
    is_done: bool = False

    def __post_init__(self) -> None:
        self.action = ACTIONS[self.slug]
        reason = [_REASON] if self.action.previews and self.action.fields else []
        self.typed.setdefault("token", secrets.token_urlsafe(16))
        self.form = Form([*self.action.fields, *reason], self.typed)

    @property
    def games(self) -> dict[int, tuple[str, str, str]]:
        """The rows of a night's results that have anything in them."""
        rows = {
            row: tuple(
                self.typed.get(f"{part}-{row}", "").strip() for part in ("white", "black", "result")
            )
            for row in range(MOST_GAMES)
        }
        return {row: (each[0], each[1], each[2]) for row, each in rows.items() if any(each)}

    @property
    def row_count(self) -> int:
        return min(max(_BLANK_ROWS, max(self.games, default=0) + 2), MOST_GAMES)

    def is_folded(self, each: Field) -> bool:
        """A rare field comes out once it is used, or once a refusal tells the reader to use it."""
        advice = for_a_browser(" ".join([self.refusal, *self.form.errors.values()]))
        return each.rare and not self.typed.get(each.name) and f"“{each.label}”" not in advice

    @property
    def carried(self) -> dict[str, str]:
        """What goes with the form unseen: in a preview everything, else the earlier answers."""
        asked = {each.name for each in self.question.fields} if self.question else set()
        return {
            name: text
            for name, text in self.typed.items()
            if self.preview
            or name in ("token", "upload", "file", "about")
            or (is_answer(name) and name not in asked)
        }


def blank_sheet(slug: str, viewer: Viewer | None, query: Mapping[str, str]) -> Sheet:
    action = ACTIONS[slug]
    typed = {each.name: each.first for each in action.fields}
    typed |= {f.name: str(date.today()) for f in action.fields if f.kind == "date" and f.required}
    typed |= action.start(viewer, query) if viewer else {}
    # In an address a player is a bare number, which `start` has turned into a name.
    typed |= {f.name: query[f.name] for f in action.fields if f.name in query.keys() - {"player"}}
    return Sheet(slug, typed)


def _keep(store: dict[str, T], key: str, value: T, most: int) -> None:
    store[key] = value
    while len(store) > most:
        del store[next(iter(store))]


class Desk:
    """Holds what must outlast a request: files awaiting answers, and the latest receipts."""

    def __init__(self) -> None:
        self.lock = threading.Lock()  # the second of a double click waits for the first
        self._uploads: dict[str, Upload] = {}
        self._receipts: dict[str, tuple[dict[str, str], Receipt]] = {}

    def receipt(self, token: str) -> Receipt | None:
        return self._receipts[token][1] if token in self._receipts else None

    def take(self, slug: str, posted: Mapping[str, str], upload: Upload | None) -> Sheet:
        typed = {name: text for name, text in posted.items() if name not in _STEERING}
        if upload:
            typed = {name: text for name, text in typed.items() if not is_answer(name)}
            typed |= {"upload": secrets.token_urlsafe(16), "file": upload[0]}
            _keep(self._uploads, typed["upload"], upload, 4)
        return Sheet(slug, typed)

    def read(self, sheet: Sheet, viewer: Viewer | None) -> dict[str, Any] | None:
        """The action's options; None if the form goes no further."""
        token = sheet.typed["token"] = sheet.typed["token"][:64].replace("\0", "") or "-"
        if viewer and (entry := viewer.entry_with_token(token)):
            sheet.is_done = token in self._receipts and self._receipts[token][0] == sheet.typed
            if not sheet.is_done:
                sheet.typed["token"] = secrets.token_urlsafe(16)
                sheet.refusal = (
                    f"This form was recorded already, as entry {entry} of the journal, so nothing "
                    "was recorded now. Take out what was in it then before you send it again."
                )
            return None
        if sheet.typed.get("upload") not in self._uploads:
            sheet.typed.pop("file", None)
        options = sheet.form.read(viewer.player_id if viewer else None)
        if "file" in options:
            options["file"] = self._uploads.get(sheet.typed.get("upload", ""))
        if sheet.slug == "enter":
            options["games"] = [
                (white, black, result or "bye") for white, black, result in sheet.games.values()
            ]
            for row, (white, black, result) in sheet.games.items():
                if not (white and black and (result or black.casefold() == "bye")):
                    sheet.faults[row] = "A game needs both players and a result."
        if sheet.action.asks_names:
            options |= answers(sheet.typed)
        return None if sheet.form.errors or sheet.faults else options

    def act(
        self, sheet: Sheet, ledger: Ledger, options: dict[str, Any], agreed: str | None
    ) -> None:
        is_preview = sheet.action.previews and not agreed
        terms = {"token": sheet.typed["token"], "dry_run": is_preview, "agreed": agreed}
        try:
            receipt = sheet.action.run(ledger, **options, **terms)
        except NeedsConsent as need:
            sheet.preview = need.preview
            if agreed:
                sheet.refusal = "The ledger has changed since that preview. Here is a new one."
        except BadGames as error:
            rows = list(sheet.games) or [0]
            sheet.faults = {rows[at]: text for at, text in error.faults.items()}
        except LedgerError as error:
            sheet.question = question_of(error, is_roster=sheet.slug == "roster")
            names = {each.name for each in sheet.form.fields}
            if sheet.question is None or sheet.question.about not in {"", *names}:
                sheet.question = None
                # A refusal that quotes what was typed belongs beside it.
                quoted = [n for n in names if (t := sheet.typed.get(n)) and f'"{t}"' in str(error)]
                if len(quoted) == 1:
                    sheet.form.errors[quoted[0]] = str(error)
                else:
                    sheet.refusal = str(error)
        else:
            if is_preview:
                sheet.preview = receipt
            else:
                sheet.is_done = True
                self._uploads.pop(sheet.typed.get("upload", ""), None)
                _keep(self._receipts, sheet.typed["token"], (sheet.typed, receipt), 20)
