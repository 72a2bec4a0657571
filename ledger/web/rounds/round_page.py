"""A round's boards and the standings. The organiser enters results and swaps players here."""

import secrets
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple
from urllib.parse import urlencode

from flask import redirect, request
from flask.typing import ResponseReturnValue
from flask.views import MethodView

from ledger.api.ledger import Ledger
from ledger.api.viewer import Memory, Viewer, viewing
from ledger.core.errors import LedgerError
from ledger.core.outcome import System
from ledger.core.receipt import NeedsConsent, Receipt
from ledger.output.table import Table
from ledger.reports.boards import result_in_words
from ledger.reports.round_sheet import Progress
from ledger.requests.fields import as_day
from ledger.requests.pairing import RecordResult
from ledger.web import guard
from ledger.web.forms.inputs import whole
from ledger.web.pages.page import Address, NoPage, Page, PageRequest, folder_of
from ledger.web.pages.privacy import for_the_public
from ledger.web.render import frame, render_page


class _Hitch(NamedTuple):
    """Why a form was not acted on."""

    game: int | None  # None for a swap
    refusal: str = ""
    preview: Receipt | None = None  # to be agreed to


class RoundPage(MethodView):
    def __init__(self, ledger: Ledger, memory: Memory) -> None:
        self._ledger, self._memory = ledger, memory
        self._label = request.args.get("round")

    def get(self, event: int, pool: int | None = None) -> ResponseReturnValue:
        return self._page(event, pool)

    def post(self, event: int, pool: int | None = None) -> ResponseReturnValue:
        guard.require_organiser()
        ledger = guard.acting(self._ledger).in_pool(None)
        game = whole(request.form["game"]) if "game" in request.form else None
        try:
            if game is None:
                self._swap(ledger, event)
            else:
                self._record(ledger, game)
        except NeedsConsent as need:
            return self._page(event, pool, _Hitch(game, preview=need.preview))
        except LedgerError as error:
            return self._page(event, pool, _Hitch(game, error.message))
        place = f"game-{game}" if game else "boards"
        return redirect(f"round-{event}.html?{urlencode(request.args)}#{place}", 303)

    def _swap(self, ledger: Ledger, event: int) -> None:
        one, other = whole(request.form["one"]), whole(request.form["other"])
        # Sent twice, a swap would reverse itself.
        token = f"{request.form['token'][:100]}:{one}:{other}"
        ledger.swap_players(event, one, other, round=self._label, token=token)

    def _record(self, ledger: Ledger, game: int) -> None:
        """It is agreed to unasked if it moves only the players on that board."""
        form = request.form
        result = RecordResult(
            game,
            form["result"],
            form["seen"],
            date=form.get("date") or None,
            agreed=form.get("agreed"),
        )
        try:
            ledger.run(result)
        except NeedsConsent as need:
            if need.preview.reaches_others:
                raise
            result.agreed = need.preview.fingerprint
            ledger.run(result)

    def _page(
        self, event: int, pool: int | None, hitch: _Hitch | None = None
    ) -> ResponseReturnValue:
        is_organiser = guard.is_organiser()
        with viewing(self._ledger, pool, self._memory, is_public=not is_organiser) as viewer:
            progress = viewer.remember(("progress", event), lambda: viewer.progress(event))
            address = Address("round", str(event))
            if not progress.rounds.names:
                if is_organiser:
                    return redirect(f"pair?event=%23{event}")
                raise NoPage
            name = progress.rounds.find(self._label)
            # A member's page follows the event. The organiser's must not turn under their finger.
            if progress.pool.id != viewer.view.id or (is_organiser and not self._label):
                folder = frame(viewer)["root"] + folder_of(progress.pool, viewer.all_pools)
                return redirect(f"{folder}{address}?{urlencode({'round': name})}")
            page = _round_page(viewer, progress, name)
            if is_organiser:
                page.context |= _for_the_organiser(viewer, progress, hitch)
            else:
                page.tables = {k: for_the_public(t, viewer.view) for k, t in page.tables.items()}
            return render_page(PageRequest(viewer, address, True, is_organiser), page)


def _round_page(viewer: Viewer, progress: Progress, name: str) -> Page:
    event = progress.id
    sheet = viewer.remember(("round", event, name), lambda: viewer.round_sheet(event, name))
    games = [list(rows) for _, rows in groupby(sheet.boards, itemgetter("game_id"))]
    context = {
        "progress": progress,
        "sheet": sheet,
        "boards": [rows for rows in games if rows[0]["board"]],
        "byes": [rows[0] for rows in games if not rows[0]["board"]],
        "result_in_words": result_in_words,
        "why": {},
    }
    standings = viewer.remember(("live standings", event), lambda: _standings(viewer, event))
    return Page("round.html", sheet.boards.title, standings, context)


def _standings(viewer: Viewer, event: int) -> dict[str, Table]:
    """None if the event's tie-breaks are refused, which must not hold up its results."""
    try:
        table = viewer.event_standings(event)
    except LedgerError:
        return {}
    # The event's own page has room for the rest.
    keys = [column.key for column in table.shown]
    tiebreaks = [key for key in keys if key[0].isupper()]
    kept = {"rank", "player", "points", "change", *tiebreaks[:1]}
    return {"standings": table.hiding(*set(keys) - kept)}


def _for_the_organiser(
    viewer: Viewer, progress: Progress, hitch: _Hitch | None
) -> dict[str, object]:
    # A round robin's games were all dated when it was paired, and may be played months later.
    is_redated = progress.system is System.ROUND_ROBIN
    return {
        "csrf": guard.csrf_token(),
        "token": secrets.token_urlsafe(16),
        "hitch": hitch,
        "sent": request.form,
        "played_on": as_day(request.args.get("date") or date.today()) if is_redated else None,
        "others": viewer.some_players(viewer.likely_players()).in_reading_order().rows,
    }
