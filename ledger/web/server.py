"""Listening for browsers."""

import gc
import logging
import secrets
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import ip_address

from waitress.server import create_server

from ledger.api.ledger import Ledger
from ledger.core.addresses import organisers_link, origin_of
from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.system_errors import cause_of
from ledger.store.database import NoLedger
from ledger.web.access.reach import network_address
from ledger.web.app import MAX_REQUEST_BYTES, create_app


def serve(
    ledger: Ledger,
    host: str,
    port: int,
    names: Sequence[str],
    say: Callable[[str], None],
    public_url: str | None = None,
) -> None:
    """Runs until it is interrupted."""
    public_url = origin_of(public_url) if public_url else None
    with suppress(NoLedger), ledger.database.reading():
        pass  # a file that is no ledger is refused now, not at the first page
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError, UnicodeError) as error:
        cause = cause_of(error)
        raise LedgerError("site.cannot_listen", host=host, port=port, cause=cause) from None
    bound, port = listener.getsockname()[:2]
    address, machine = ip_address(bound), socket.gethostname()
    own = [] if address.is_loopback else [machine, f"{machine}.local"]
    secret = secrets.token_urlsafe(24)
    shown = f"[{bound}]" if address.version == 6 else bound
    app = create_app(ledger, secret, [host, *own, *names], public_url)
    if own:
        found = network_address() if address.version == 4 else None
        on_network = (found or machine) if address.is_unspecified else shown
        app.config["NETWORK_URL"] = f"http://{on_network}:{port}"
    server = create_server(
        app,
        sockets=[listener],
        # Above the app's own limit, so that a file a little too large gets a page that says so.
        max_request_body_size=2 * MAX_REQUEST_BYTES,
    )
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    here = "localhost" if address.is_unspecified else shown
    local = f"http://{here}:{port}"
    say(Message("officers.start_link", link=organisers_link(public_url or local, secret)))
    if for_members := public_url or app.config.get("NETWORK_URL"):
        say(Message("officers.start_members", address=f"{for_members}/"))
    if public_url:
        say(Message("officers.start_proxy", address=local))
    say(Message("officers.start_stop"))
    gc.enable()  # the command line switches it off for commands that end in moments
    server.run()
