"""Ticking who is here. The choices are in the address, so Back and reload keep them."""

import secrets
from typing import Any

from flask import redirect, request
from flask.typing import ResponseReturnValue
from flask.views import MethodView

from ledger.api.ledger import Ledger
from ledger.api.viewer import Memory, Viewer, viewing
from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.receipt import NeedsConsent, Receipt
from ledger.reports.round_sheet import Progress
from ledger.requests.pairing import PairEvent
from ledger.store.lookup import UnknownName
from ledger.web import guard
from ledger.web.forms.inputs import Form, input_for, whole
from ledger.web.render import frame, render
from ledger.web.wording import BrowserWording

_SETTINGS = "system", "rounds", "date", "doubles", "colours", "top_colour", "new"


class PairPage(MethodView):
    def __init__(self, ledger: Ledger, memory: Memory) -> None:
        guard.require_organiser()
        self._ledger, self._memory = ledger, memory
        inputs = [input_for(PairEvent.fields[name]) for name in _SETTINGS]
        firsts = {each.name: each.first for each in inputs}
        self._form = Form(inputs, firsts | request.args.to_dict())
        self._event = request.args.get("event", "").strip()

    def get(self, pool: int | None = None) -> ResponseReturnValue:
        preview = self._pair(pool, dry_run=True) if "preview" in request.args else None
        return self._page(pool, preview)

    def post(self, pool: int | None = None) -> ResponseReturnValue:
        try:
            # With nothing agreed to, the answer is a preview.
            agreed, token = request.form.get("agreed") or "-", request.form.get("token", "")[:100]
            receipt = self._pair(pool, agreed=agreed, token=token)
        except NeedsConsent as need:
            self._form.refusal = Message("pairing.changed_since")
            return self._page(pool, need.preview)
        with viewing(self._ledger, pool, self._memory) as viewer:
            progress = self._progress(viewer)
        if receipt and progress:
            return redirect(f"round-{progress.id}.html", 303)
        return self._page(pool, None)

    def _progress(self, viewer: Viewer) -> Progress | None:
        """None for a new event."""
        try:
            return viewer.progress(self._event) if self._event else None
        except UnknownName:
            return None
        except LedgerError as error:
            self._form.refusal = error.message
            return None

    def _pair(self, pool: int | None, **options: Any) -> Receipt | None:
        """None if it is refused, and the form then says why."""
        settings = self._form.read()
        with viewing(self._ledger, pool, self._memory) as viewer:
            progress = self._progress(viewer)
            ledger = guard.acting(self._ledger).in_pool(viewer.pool)
        if self._form.errors:
            return None
        try:
            here, byes = _ticked("here"), _ticked("bye")
            others = filter(None, map(str.strip, request.args.get("others", "").splitlines()))
            players: list[int | str] = [*here, *others]
            if not players:
                raise LedgerError("pairing.nobody_ticked")
            return ledger.pair_event(
                self._event,
                players,
                absent=[each for each in progress.entrants if each not in here] if progress else [],
                byes=[each for each in byes if each in here],
                **settings,
                **options,
            )
        except NeedsConsent:
            raise
        except LedgerError as error:
            self._form.refusal = error.message
            return None

    def _page(self, pool: int | None, preview: Receipt | None) -> str:
        with viewing(self._ledger, pool, self._memory) as viewer:
            progress = self._progress(viewer)
            here, entrants = set(_ticked("here")), progress.entrants if progress else []
            if progress and "preview" not in request.args:
                here = progress.expected
                self._form.typed["rounds"] = str(progress.planned or "")
            players = viewer.some_players(list({*viewer.likely_players(), *entrants, *here}))
            return render(
                "pair.html",
                **frame(viewer),
                title=PairEvent.title,
                section="pair",
                served=True,
                organiser=True,
                wording=BrowserWording(PairEvent, preview=True),
                form=self._form,
                inputs={each.name: each for each in self._form.inputs},
                progress=progress,
                habits=viewer.habits(),
                events=viewer.paired_events(),
                players=players.in_reading_order().rows,
                here=here,
                byes=_ticked("bye"),
                preview=preview,
                csrf=guard.csrf_token(),
                token=secrets.token_urlsafe(16),
            )


def _ticked(name: str) -> list[int]:
    return list(map(whole, request.args.getlist(name)))
