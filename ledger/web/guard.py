"""Who may do what: trusted hosts, the secret links, and forms that other sites cannot forge.

A browser keeps the secret of the link that it opened, and that is checked at every request. So an
officer's pages and forms outlast a restart, and stop working as soon as the link is revoked.
"""

import ipaddress
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import urlsplit

from flask import Flask, Response, abort, current_app, g, redirect, request
from werkzeug.wrappers import Response as AnyResponse

from ledger.api.ledger import Ledger
from ledger.core.messages import Message
from ledger.store.database import NoLedger
from ledger.store.links import digest, is_same_secret, officer_with

MEMBERS = "members"  # the one endpoint that takes a form from somebody who is no organiser
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",  # under no-referrer, our own forms would have no Origin
    "X-Content-Type-Options": "nosniff",
    # Not no-store: Back must bring the same form, whose token stops a second recording.
    "Cache-Control": "private, no-cache",
}
_LONGEST_COOKIE = timedelta(days=400)  # that browsers allow


@dataclass(frozen=True)
class _Organiser:
    secret: str
    officer: str | None  # None for whoever started the server


def is_organiser() -> bool:
    return g.get("organiser") is not None


def require_organiser() -> None:
    if not is_organiser():
        abort(403, Message("officers.for_organiser"))


def csrf_token() -> str:
    """What each of the organiser's forms must send as `csrf`."""
    return digest(f"form:{g.organiser.secret}")


def acting(ledger: Ledger) -> Ledger:
    """The ledger, with the journal naming the officer who sent this request."""
    return ledger.acting_as(g.organiser.officer or ledger.actor)


def public_url() -> str | None:
    address: str | None = current_app.config["PUBLIC_URL"]
    return address


def cookie(name: str) -> str:
    return request.cookies.get(_cookie_name(name), "")


def set_cookie(response: AnyResponse, name: str, value: str, *, lasting: bool = True) -> None:
    response.set_cookie(
        _cookie_name(name),
        value,
        max_age=_LONGEST_COOKIE if lasting else None,
        secure=(public_url() or "").startswith("https:"),
        httponly=True,
        samesite="Lax",
    )


def _cookie_name(name: str) -> str:
    # Browsers share cookies between ports, so two ledgers on one machine need two names.
    return f"ledger-{name}-{digest(public_url() or request.host)[:8]}"


def _is_trusted(host: str, names: Collection[str | None]) -> bool:
    """Another site can point a name of its own at this machine, but not a bare address."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name in names or bool(ipaddress.ip_address(name))
    except ValueError:
        return False


def _is_own_origin(origin: str | None) -> bool:
    """Scripts send none. A proxy may have changed the scheme, and the Host header too."""
    return origin in (None, public_url(), f"http://{request.host}", f"https://{request.host}")


def protect(
    app: Flask, ledger: Ledger, secret: str, hosts: Collection[str], public: str | None
) -> None:
    names = {"localhost", *map(str.lower, hosts), urlsplit(public or "").hostname}
    app.config["PUBLIC_URL"] = public

    def holder_of(given: str) -> _Organiser | None:
        if is_same_secret(given, secret):
            return _Organiser(given, None)
        if given:
            with suppress(NoLedger), ledger.database.reading() as connection:
                if officer := officer_with(connection, given):
                    return _Organiser(given, officer)
        return None

    def admit(given: str) -> AnyResponse:
        if not (organiser := holder_of(given)):
            abort(403, Message("officers.old_link"))
        response = redirect("/")
        set_cookie(response, "organiser", given, lasting=organiser.officer is not None)
        return response

    @app.before_request
    def check() -> AnyResponse | None:
        if not _is_trusted(request.host, names):
            abort(400, Message("officers.unknown_host"))
        if request.method == "POST" and not _is_own_origin(request.origin):
            abort(403, Message("officers.other_site"))
        if request.endpoint in ("static", MEMBERS):
            return None
        if request.path == "/" and "token" in request.args:
            return admit(request.args["token"])
        g.organiser = holder_of(cookie("organiser"))
        if request.method == "POST":
            require_organiser()
            if not is_same_secret(request.form.get("csrf", ""), csrf_token()):
                abort(403, Message("officers.old_form"))
        return None

    @app.after_request
    def add_headers(response: Response) -> Response:
        is_unstored = response.cache_control.no_store
        response.headers.update(_HEADERS)
        response.cache_control.no_store = is_unstored
        return response
