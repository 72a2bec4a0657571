"""A form's way from being filled in, through questions and a preview, to the journal."""

import secrets
import threading
from collections.abc import Mapping
from typing import Any, TypeVar

from ledger.api.ledger import Ledger
from ledger.api.viewer import Viewer
from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.receipt import NeedsConsent, Receipt
from ledger.web.forms.form import ActionForm
from ledger.web.forms.prompts import with_columns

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

    def forget_before(self, entry: int) -> None:
        """A receipt from before an anonymising may name the leaver."""
        kept = list(self._receipts.items())
        self._receipts = {
            token: done
            for token, done in kept
            if done[0].latest_anonymising >= entry or done[1].entry == entry
        }

    def take(self, slug: str, posted: Mapping[str, str], upload: Upload | None) -> ActionForm:
        typed = {name: text for name, text in posted.items() if name not in _STEERING}
        form = ActionForm(slug, typed if upload else with_columns(typed))
        if upload or posted.get("step") == "back":
            form.forget_answers()
        if upload:
            form.typed["upload"] = secrets.token_urlsafe(16)
            _keep(self._uploads, form.typed["upload"], upload, 4)
        held = self._uploads.get(form.typed.get("upload", ""), ("",))
        form.typed |= {each.name: held[0] for each in form.inputs if each.kind == "file"}
        return form

    def read(self, form: ActionForm, viewer: Viewer | None) -> dict[str, Any] | None:
        """The request's fields; None if the form goes no further."""
        token = form.typed["token"] = form.typed["token"][:64].replace("\0", "") or "-"
        form.latest_anonymising = viewer.latest_anonymising() if viewer else 0
        if not (viewer and (entry := viewer.entry_with_token(token))):
            return form.options(self._uploads.get(form.typed.get("upload", "")))
        form.is_done = token in self._receipts and _filled(self._receipts[token][0]) == _filled(
            form
        )
        if not form.is_done:
            form.typed["token"] = secrets.token_urlsafe(16)
            form.refusal = Message("forms.sent_already", entry=entry)
        return None

    def act(
        self, form: ActionForm, ledger: Ledger, options: dict[str, Any], agreed: str | None
    ) -> None:
        try:
            if form.action.previews and not agreed:
                raise NeedsConsent(ledger.run(form.request(**options, dry_run=True)))
            receipt = ledger.run(form.request(**options, agreed=agreed, yes=False))
        except NeedsConsent as need:
            form.preview = need.preview
            if agreed:
                form.refusal = Message("forms.stale_preview")
        except LedgerError as error:
            form.refuse(error)
        else:
            form.is_done = True
            self._uploads.pop(form.typed.get("upload", ""), None)
            _keep(self._receipts, form.typed["token"], (form, receipt), 20)


def _filled(form: ActionForm) -> dict[str, str]:
    """Without the file's name, which is forgotten once the file has been used."""
    files = {each.name for each in form.inputs if each.kind == "file"}
    return {name: text for name, text in form.typed.items() if name not in files}
