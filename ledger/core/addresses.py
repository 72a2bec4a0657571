"""Where a served ledger is reached, and the links that open it."""

import re

from ledger.core.errors import LedgerError

USUAL_ADDRESS = "http://localhost:8000"
_ORIGIN = re.compile(r"(https?)://([a-z0-9._-]{1,253}|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/?")
_USUAL_PORTS = {"http": "80", "https": "443"}


def origin_of(address: str) -> str:
    """The address as a browser writes it in an Origin header."""
    if not (found := _ORIGIN.fullmatch(address.strip().lower())):
        raise LedgerError("officers.bad_address", text=address[:100])
    scheme, host, port = found.groups()
    return f"{scheme}://{host}" + ("" if port in (None, _USUAL_PORTS[scheme]) else f":{port}")


def organisers_link(origin: str, secret: str) -> str:
    return f"{origin}/?token={secret}"


def members_link(origin: str, key: str) -> str:
    return f"{origin}/report/{key}"
