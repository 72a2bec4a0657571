"""The organiser's side: the reports that wait, the members' link, and the officers."""

import re
import secrets
from typing import Any

from flask import abort, make_response, redirect, request
from flask.typing import ResponseReturnValue

from ledger.api.ledger import Ledger
from ledger.api.viewer import Viewer, viewing
from ledger.core.addresses import members_link
from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.questions import Unanswered
from ledger.core.receipt import NeedsConsent, Receipt
from ledger.output.moves import by_size, moves_table
from ledger.requests.base import Request
from ledger.requests.proposals import AcceptAllProposals, AcceptProposals
from ledger.web import guard
from ledger.web.access.reach import origin_for_others, own_origin, qr_code
from ledger.web.render import frame, render
from ledger.web.wording import BrowserWording

_OWN_PAGE = re.compile(r"/(?:pool-[0-9]+/)?[\w.-]+(?:\?[\w=&%.+-]*)?", re.ASCII)


def _page(template: str, viewer: Viewer, **context: Any) -> str:
    context |= {"csrf": guard.csrf_token(), "token": secrets.token_urlsafe(16)}
    return render(template, **frame(viewer), **context, served=True, organiser=True)


def _way_back() -> str:
    """The page that holds the panel."""
    address = request.values.get("back", "")
    return address if _OWN_PAGE.fullmatch(address) else ""


def _panel(viewer: Viewer) -> dict[str, Any]:
    key, origin = viewer.members_key(), origin_for_others()
    link = key and members_link(origin or own_origin(), key)
    code = qr_code(link) if link and origin else None
    return {
        "members_link": link,
        "code": code,
        "waiting": viewer.proposals().rows,
        "back": _way_back(),
    }


def panel(ledger: Ledger) -> str:
    """Fetched every few seconds by the pages that include `proposals_panel.html`."""
    guard.require_organiser()
    with viewing(ledger) as viewer:
        return _page("proposals_waiting.html", viewer, **_panel(viewer))


def proposals_page(ledger: Ledger) -> ResponseReturnValue:
    guard.require_organiser()
    outcome: dict[str, Any] = {}
    if request.method == "POST":
        try:
            entry = _act_on_proposals(guard.acting(ledger)).entry
            if back := _way_back():
                return redirect(f"{back}#proposals", 303)
            return redirect(f"/proposals?entry={entry}" if entry else "/proposals", 303)
        except NeedsConsent as need:
            moves = [moves_table(some) for some in by_size(need.preview.moves)]
            outcome = {"preview": need.preview, "moves": moves}
            outcome["wording"] = BrowserWording(preview=True)
        except Unanswered as unanswered:
            outcome = {"question": unanswered.question}
        except LedgerError as error:
            outcome = {"refusal": error.message}
        outcome["sent"] = [each for each in request.form.items() if each[0] != "agreed"]
    with viewing(ledger) as viewer:
        done = [
            row
            for row in viewer.log(latest=5)
            if row["entry"] == request.args.get("entry", type=int)
        ]
        title = Message("proposals.page_title")
        return _page("proposals.html", viewer, title=title, done=done, **outcome, **_panel(viewer))


def _numbers(text: str) -> list[int]:
    if not re.fullmatch(r"[0-9]{1,9}(?: [0-9]{1,9}){0,999}", text):
        abort(400)
    return list(map(int, text.split()))


def _act_on_proposals(ledger: Ledger) -> Receipt:
    form = request.form
    verb, _, subject = form.get("do", "").partition(" ")
    match verb:
        case "open" | "replace":
            token = re.sub(r"\W", "", form.get("token", ""))[:64]
            return ledger.open_proposals(replace=verb == "replace", token=token)
        case "close":
            return ledger.close_proposals()
        case "reject":
            return ledger.reject_proposals(*_numbers(subject))
    seen = _numbers(form.get("seen", ""))[0]
    if verb == "accept-all":
        return _accept(ledger, AcceptAllProposals(seen=seen))
    return _accept(
        ledger, AcceptProposals(_numbers(subject), seen=seen, answers=form.getlist("answer"))
    )


def _accept(ledger: Ledger, acceptance: Request) -> Receipt:
    """One tap is enough, unless other players would move, or a published list."""
    acceptance.dry_run = True
    preview = ledger.run(acceptance)
    if not preview.counts["edits"]:
        return preview
    acceptance.dry_run, acceptance.agreed = False, request.form.get("agreed")
    if not acceptance.agreed and preview.reaches_others:
        raise NeedsConsent(preview)
    return ledger.run(acceptance)


def officers_page(ledger: Ledger) -> ResponseReturnValue:
    guard.require_organiser()
    outcome: dict[str, Any] = {}
    if request.method == "POST":
        ledger, origin = guard.acting(ledger), origin_for_others()
        try:
            if "revoke" in request.form:
                ledger.revoke_officer(request.form["revoke"])
                return redirect("/officers", 303)
            name = request.form.get("name", "")
            receipt = ledger.add_officer(name, public_url=origin or own_origin())
            outcome = {"added": receipt, "code": origin and qr_code(receipt.link or "")}
        except LedgerError as error:
            outcome = {"refusal": error.message, "name": request.form.get("name", "")}
    with viewing(ledger) as viewer:
        title, officers = Message("officers.title"), viewer.officers().rows
        page = make_response(
            _page("officers.html", viewer, title=title, officers=officers, **outcome)
        )
    page.cache_control.no_store = "added" in outcome
    return page
