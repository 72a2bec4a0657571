"""Who may do what: trusted hosts, the secret link, and forms that other sites cannot forge."""

import hmac
import ipaddress
import secrets
from collections.abc import Collection
from urllib.parse import urlsplit

from flask import Flask, Response, abort, redirect, request, session
from werkzeug.wrappers import Response as AnyResponse

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def is_organiser() -> bool:
    return "csrf" in session


def require_organiser() -> None:
    if not is_organiser():
        abort(403, "This is for the organiser. Open the secret link that was printed at the start.")


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def _is_trusted(host: str, names: Collection[str]) -> bool:
    """Another site can point a name of its own at this machine, but not a bare address."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name in names or bool(ipaddress.ip_address(name))
    except ValueError:
        return False


def protect(app: Flask, secret: str, hosts: Collection[str]) -> None:
    names = {"localhost", *map(str.lower, hosts)}
    app.secret_key = secrets.token_bytes(32)
    # Browsers share cookies between ports, so two ledgers on one machine need two names.
    app.config.update(
        SESSION_COOKIE_NAME=f"ledger-{secrets.token_hex(4)}", SESSION_COOKIE_SAMESITE="Lax"
    )

    @app.before_request
    def check() -> AnyResponse | None:
        if not _is_trusted(request.host, names):
            abort(400, "This server does not go by that name. Its --allow-host option adds one.")
        if request.path == "/" and "token" in request.args:
            if not _same(request.args["token"], secret):
                abort(403, "That link is out of date. A new one is printed at every start.")
            session.setdefault("csrf", secrets.token_urlsafe(32))
            return redirect("/")
        if request.method == "POST":
            require_organiser()
            if not _same(request.form.get("csrf", ""), session["csrf"]):
                abort(403, "This form is out of date, so nothing was changed. Open it again.")
        return None

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        # Not no-store: Back must bring the same form, whose token stops a second recording.
        response.headers["Cache-Control"] = "private, no-cache"
        return response
