"""The members' link. It reads the ledger only as the public does, and can only propose a result."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import abort, make_response, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from ledger.api.ledger import Ledger
from ledger.api.viewer import Memory, Viewer, viewing
from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.names import tidy
from ledger.core.questions import Unanswered
from ledger.store.links import is_same_secret
from ledger.web import guard
from ledger.web.render import frame, render

MAX_REPORT_BYTES = 4000
_MOST_TO_PICK_FROM = 400  # with more members, names are typed
_TYPED = ("token", "white", "black", "white_partner", "black_partner", "result", "score")
_SENT = {"proposals.had_already": "twice", "proposals.recorded_already": "recorded"}
_STATUS = {"proposals.too_fast": 429, "proposals.too_many": 429, "proposals.not_taken": 503}


def members_page(ledger: Ledger, memory: Memory, key: str) -> ResponseReturnValue:
    request.max_content_length = MAX_REPORT_BYTES
    visit = _Visit(ledger, memory, key)
    response = make_response(visit.send() if request.method == "POST" else visit.page({}))
    guard.set_cookie(response, "phone", visit.phone)
    return response


def _number(name: str) -> int | None:
    text = request.args.get(name)
    if text is not None and not (text.isascii() and text.isdigit() and len(text) < 10):
        abort(404)
    return None if text is None else int(text)


def _for_member(error: LedgerError) -> Message:
    """Any other refusal could say where the ledger is kept."""
    is_about_report = error.code.startswith(("proposals.", "cells."))
    return error.message if is_about_report else Message("proposals.not_taken")


class _Visit:
    def __init__(self, ledger: Ledger, memory: Memory, key: str) -> None:
        self._ledger, self._memory, self._key = ledger, memory, key
        self._game, self._pool = _number("game"), _number("pool")
        self.phone = guard.cookie("phone")[:40] or secrets.token_urlsafe(16)

    @contextmanager
    def _viewing(self) -> Iterator[Viewer]:
        with viewing(self._ledger, self._pool, self._memory, is_public=True) as viewer:
            key = viewer.members_key()
            if not (key and is_same_secret(self._key, key)):
                abort(403, Message("proposals.no_link"))
            yield viewer

    def page(self, typed: dict[str, str], **outcome: Any) -> str:
        with self._viewing() as viewer:
            choices = viewer.report_choices(self.phone, self._game)
            header = frame(viewer) | {"root": "/", "home": "/"}
        return render(
            "member.html",
            **header,
            **outcome,
            title=Message("proposals.report_title"),
            served=True,
            address=request.path,
            action=request.full_path,
            choices=choices,
            all_pools=viewer.all_pools,
            is_paired=self._game is not None,
            is_new=self._pool is not None,
            is_picked=len(choices.members) <= _MOST_TO_PICK_FROM,
            sent=request.args.get("sent"),
            typed=typed or {"token": secrets.token_urlsafe(16)},
        )

    def send(self) -> ResponseReturnValue:
        with self._viewing() as viewer:
            ledger = self._ledger.in_pool(viewer.pool)
        try:
            typed = {name: tidy(request.form.get(name, "")) for name in _TYPED}
        except RequestEntityTooLarge:
            return self.page({}, refusal=Message("proposals.too_large")), 413
        white, black = (
            " + ".join(filter(None, (typed[side], typed[f"{side}_partner"])))
            for side in ("white", "black")
        )
        try:
            receipt = ledger.propose(
                white,
                black,
                typed["result"] or typed["score"],
                game=self._game,
                phone=self.phone,
                token=typed["token"],
                answers=request.form.getlist("answer"),
            )
        except Unanswered as unanswered:
            return self.page(typed, question=unanswered.question)
        except LedgerError as error:
            refusal = _for_member(error)
            return self.page(typed, refusal=refusal), _STATUS.get(refusal.code, 200)
        return redirect(f"{request.path}?sent={_SENT.get(receipt.summary.code, 'new')}", 303)
