"""The served pages: addresses in, responses out."""

import io
import mimetypes
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from datetime import date
from typing import Any
from urllib.parse import quote

from flask import Flask, abort, jsonify, redirect, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from ledger.api.ledger import Ledger
from ledger.api.viewer import Memory, Viewer, viewing
from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.names import tidy
from ledger.core.receipt import Receipt
from ledger.core.wording import labelled
from ledger.output.formats import EXTENSIONS, as_file
from ledger.output.moves import by_size, moves_table
from ledger.store.database import NoLedger
from ledger.web import guard
from ledger.web.access.routes import add_access_pages
from ledger.web.downloads import whole_ledger
from ledger.web.forms.actions import ACTIONS, ONWARD
from ledger.web.forms.form import ActionForm
from ledger.web.forms.inputs import MAX_UPLOAD_BYTES
from ledger.web.forms.sessions import FormSessions, blank_form
from ledger.web.language import speak_to_readers
from ledger.web.pages.catalogue import PRIVATE, build
from ledger.web.pages.page import Address, NoPage, Page, PageRequest
from ledger.web.render import STATIC, frame, render, render_page
from ledger.web.rounds import round_pages
from ledger.web.wording import BrowserWording

MAX_REQUEST_BYTES = MAX_UPLOAD_BYTES + 1_000_000
_SUFFIXES = {format: suffix for suffix, format in reversed(EXTENSIONS.items())}
_WHOLE = ("backup.db", "export.zip", "site.zip")
_NAMES_OFFERED = 10
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(
    ledger: Ledger, secret: str, hosts: Collection[str] = (), public_url: str | None = None
) -> Flask:
    """`secret` opens the organiser's pages; `hosts` are names that the server goes by."""
    # Windows's registry often has these wrong, and the browser would then refuse the files.
    for suffix, kind in _STATIC_TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__, static_folder=STATIC)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    speak_to_readers(app, ledger)
    guard.protect(app, ledger, secret, hosts, public_url)
    add_access_pages(app, ledger)
    respond = _Responder(ledger)
    for rule in ("/", "/<name>", "/pool-<int:pool>/", "/pool-<int:pool>/<name>"):
        app.add_url_rule(rule, "any", respond.to_request, methods=["GET", "POST"])
    app.register_blueprint(round_pages(ledger))
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(LedgerError, _refusal)
    return app


def _notice(title: str, text: str, status: int) -> ResponseReturnValue:
    return render("notice.html", **frame(None), title=title, text=text, served=True), status


def _http_error(error: HTTPException) -> ResponseReturnValue:
    if error.code == 404:
        return _notice("Not found", NoPage().message, 404)
    text = error.description
    if error.code == 413:
        text = Message("site.too_large", megabytes=MAX_UPLOAD_BYTES // 10**6)
    elif not isinstance(text, Message):
        text = Message("site.failed", status=error.code)
    return _notice(
        "Not allowed" if error.code == 403 else "That did not work", text, error.code or 400
    )


def _refusal(error: LedgerError) -> ResponseReturnValue:
    if isinstance(error, NoLedger):
        if guard.is_organiser():
            return redirect("/start")
        return _notice("Nothing here yet", Message("site.not_started"), 200)
    # A refusal can quote where the ledger is kept, or a name that is not listed.
    return _notice("Not found", (error if guard.is_organiser() else NoPage()).message, 404)


class _Responder:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._memory, self._sessions = ledger, Memory(), FormSessions()

    def to_request(self, name: str = "index.html", pool: int | None = None) -> ResponseReturnValue:
        if name in ACTIONS:
            guard.require_organiser()
            return self._form(name, pool)
        if name in _WHOLE:
            guard.require_organiser()
            file = whole_ledger(self._ledger, name)
            return send_file(file, as_attachment=True, download_name=f"{date.today()}-{name}")
        query = {key: tidy(text) for key, text in request.args.items()}
        with viewing(
            self._ledger, pool, self._memory, is_public=not guard.is_organiser()
        ) as viewer:
            if name == "names":
                guard.require_organiser()
                found = viewer.search(query.get("q", "")[:100], _NAMES_OFFERED)
                return jsonify(viewer.references(found.rows))
            if name == "done":
                guard.require_organiser()
                return self._done(viewer, query.get("form", ""))
            return self._page(viewer, Address.parse(name), query)

    def _page(self, viewer: Viewer, address: Address, query: dict[str, str]) -> ResponseReturnValue:
        if address.kind in PRIVATE:
            guard.require_organiser()
        table, format = query.pop("table", ""), query.pop("format", "")
        if format == "trf" and address.kind == "event":
            guard.require_organiser()  # it holds years of birth
            return _attachment(viewer.event_trf(address.id).encode(), f"event-{address.id}.trf")
        visit = PageRequest(viewer, address, True, guard.is_organiser(), bool(format), query)
        page = build(visit)
        return _download(page, address, table, format) if format else render_page(visit, page)

    @contextmanager
    def _viewer_if_any(self, slug: str, pool: int | None) -> Iterator[Viewer | None]:
        with ExitStack() as stack:
            try:
                viewer = stack.enter_context(viewing(self._ledger, pool, self._memory))
            except NoLedger:
                if slug != "start":
                    raise
                viewer = None
            yield viewer

    def _form(self, slug: str, pool: int | None) -> ResponseReturnValue:
        if request.method != "POST":
            with self._viewer_if_any(slug, pool) as viewer:
                return _form_page(blank_form(slug, viewer, request.args), frame(viewer))
        file = request.files.get("chosen")
        upload = (file.filename, file.read()) if file and file.filename else None
        if upload and len(upload[1]) > MAX_UPLOAD_BYTES:
            abort(413)
        with self._sessions.lock:
            form = self._sessions.take(slug, request.form, upload)
            with self._viewer_if_any(slug, pool) as viewer:
                options = self._sessions.read(form, viewer)
                header, ledger = (
                    frame(viewer),
                    guard.acting(self._ledger).in_pool(viewer.pool if viewer else None),
                )
            # The reading has ended by now: it would keep the writer from committing.
            if options is not None:
                self._sessions.act(form, ledger, options, request.form.get("agreed"))
        if form.is_done:
            return redirect(f"done?form={quote(form.typed['token'])}", 303)
        return _form_page(form, header)

    def _done(self, viewer: Viewer, token: str) -> ResponseReturnValue:
        self._sessions.forget_before(viewer.latest_anonymising())
        if (done := self._sessions.done(token)) is None:
            return redirect("journal.html")
        form, receipt = done
        title = "Done" if receipt.entry else "Nothing was changed"
        return _office("done.html", frame(viewer), receipt, title=title, form=form, onward=ONWARD)


def _office(template: str, header: dict[str, Any], receipt: Receipt | None, **context: Any) -> str:
    moves = [moves_table(some) for some in by_size(receipt.moves)] if receipt else None
    return render(
        template, **header, **context, receipt=receipt, moves=moves, served=True, organiser=True
    )


def _form_page(form: ActionForm, header: dict[str, Any]) -> str:
    return _office(
        form.template,
        header,
        form.preview,
        form=form,
        title=Message("site.preview", title=labelled(form.request.title))
        if form.preview
        else form.request.title,
        section=form.slug,
        csrf=guard.csrf_token(),
        wording=BrowserWording(form.request, preview=bool(form.preview)),
    )


def _download(page: Page, address: Address, name: str, format: str) -> ResponseReturnValue:
    suffixes = _SUFFIXES | ({"chat": ".txt"} if name == "ratings" else {})
    if name not in page.tables or format not in suffixes:
        raise NoPage
    stem = f"{address.kind}-{address.subject}-{name}" if address.subject else name
    return _attachment(as_file(page.tables[name], format), stem + suffixes[format])


def _attachment(data: bytes, name: str) -> ResponseReturnValue:
    return send_file(io.BytesIO(data), as_attachment=True, download_name=name)
