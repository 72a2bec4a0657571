"""A form's way from being filled in, through questions and a preview, to the journal."""

import secrets
import threading
from collections.abc import Mapping
from functools import partial
from typing import Any, TypeVar

from ledger.api.ledger import Ledger
from ledger.api.viewer import Viewer
from ledger.core.errors import LedgerError
from ledger.core.receipt import NeedsConsent, Receipt
from ledger.web.forms.form import ActionForm
from ledger.web.forms.questions import answers, chosen, with_columns

T = TypeVar("T")
Upload = tuple[str, bytes]

_STEERING = ("csrf", "step", "agreed")


def _keep(store: dict[str, T], key: str, value: T, most: int) -> None:
    store[key] = value
    while len(store) > most:
        del store[next(iter(store))]


class FormSessions:
    """Holds what must outlast a request: files awaiting answers, and the latest receipts."""

    def __init__(self) -> None:
        self.lock = threading.Lock()  # the second of a double click waits for the first
        self._uploads: dict[str, Upload] = {}
        self._receipts: dict[str, tuple[ActionForm, Receipt]] = {}

    def done(self, token: str) -> tuple[ActionForm, Receipt] | None:
        return self._receipts.get(token)

    def take(self, slug: str, posted: Mapping[str, str], upload: Upload | None) -> ActionForm:
        typed = {name: text for name, text in posted.items() if name not in _STEERING}
        sheet = ActionForm(slug, typed if upload else with_columns(typed))
        if upload or posted.get("step") == "back":
            sheet.forget_answers()
        if upload:
            sheet.typed |= {"upload": secrets.token_urlsafe(16), "file": upload[0]}
            _keep(self._uploads, sheet.typed["upload"], upload, 4)
        return sheet

    def read(self, sheet: ActionForm, viewer: Viewer | None) -> dict[str, Any] | None:
        """The action's options; None if the form goes no further."""
        token = sheet.typed["token"] = sheet.typed["token"][:64].replace("\0", "") or "-"
        if viewer and (entry := viewer.entry_with_token(token)):
            sheet.is_done = (
                token in self._receipts and self._receipts[token][0].typed == sheet.typed
            )
            if not sheet.is_done:
                sheet.typed["token"] = secrets.token_urlsafe(16)
                sheet.form.refusal = (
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
        if given := chosen(sheet.typed):
            options["answers"] = given
        return None if sheet.form.errors or sheet.faults else options

    def act(
        self, sheet: ActionForm, ledger: Ledger, options: dict[str, Any], agreed: str | None
    ) -> None:
        run = partial(sheet.action.run, ledger, **options, token=sheet.typed["token"])
        try:
            if sheet.action.previews and not agreed:
                raise NeedsConsent(run(dry_run=True))
            receipt = run(agreed=agreed)
        except NeedsConsent as need:
            sheet.preview = need.preview
            if agreed:
                sheet.form.refusal = "The ledger has changed since that preview. Here is a new one."
        except LedgerError as error:
            sheet.refuse(error)
        else:
            sheet.is_done = True
            self._uploads.pop(sheet.typed.get("upload", ""), None)
            _keep(self._receipts, sheet.typed["token"], (sheet, receipt), 20)
