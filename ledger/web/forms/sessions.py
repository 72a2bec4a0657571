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
from ledger.web.forms import once
from ledger.web.forms.form import ActionForm, Upload
from ledger.web.forms.night import NightForm
from ledger.web.forms.prompts import with_columns

T = TypeVar("T")

_STEERING = ("csrf", "step", "agreed")
_RECEIPTS = 20


def _form(slug: str, typed: dict[str, str]) -> ActionForm:
    return (NightForm if slug == "enter" else ActionForm)(slug, typed)


def blank_form(slug: str, viewer: Viewer | None, query: Mapping[str, str]) -> ActionForm:
    form = _form(slug, {})
    form.open(viewer, dict(query))
    return form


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
        if posted.get("step") == "move":  # from the form that the file was sent to by mistake
            typed = {name: typed[name] for name in ("token", "upload", "reason") if name in typed}
        form = _form(slug, typed if upload else with_columns(typed))
        form.is_posted, form.is_going_back = True, posted.get("step") == "back"
        if upload or form.is_going_back:
            form.forget_answers()
        if upload:
            form.typed["upload"] = secrets.token_urlsafe(16)
            _keep(self._uploads, form.typed["upload"], upload, 4)
        held = self._upload(form) or ("",)
        form.typed |= {each.name: held[0] for each in form.inputs if each.kind == "file"}
        return form

    def _upload(self, form: ActionForm) -> Upload | None:
        return self._uploads.get(form.typed.get("upload", ""))

    def read(self, form: ActionForm, viewer: Viewer | None) -> dict[str, Any] | None:
        """The request's fields; None if the form goes no further."""
        form.fit_to(viewer)
        if form.is_going_back or (viewer and self._was_saved(form, viewer)):
            return None
        return form.options(self._upload(form))

    def _was_saved(self, form: ActionForm, viewer: Viewer) -> bool:
        """If so it is done, or else it is left with what is new in it, under the next token."""
        first = token = form.typed["token"]
        while stamped := viewer.entry_stamped(once.stamp_start(token)):
            entry, stamp = stamped
            saved = once.saved_parts(token, stamp, form.parts)
            if saved == form.parts.keys():
                form.is_done = True
                if token not in self._receipts:
                    _keep(self._receipts, token, (form, _receipt_of(entry, viewer)), _RECEIPTS)
                return True
            form.take_out(saved, entry)
            token = form.typed["token"] = once.next_token(token)
        return token != first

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
            form.refuse(error, self._upload(form))
        else:
            form.is_done = True
            self._uploads.pop(form.typed.get("upload", ""), None)
            _keep(self._receipts, form.typed["token"], (form, receipt), _RECEIPTS)


def _receipt_of(entry: int, viewer: Viewer) -> Receipt:
    """As much as the journal knows, for a server that has been restarted since."""
    effects = [row["effect"] for row in viewer.log() if row["entry"] == entry]
    return Receipt(Message("forms.saved_already"), effects, entry=entry)
