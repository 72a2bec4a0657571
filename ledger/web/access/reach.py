"""The address at which other people's phones reach this server, and its QR code."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
import segno
from flask import current_app, request
from markupsafe import Markup

from ledger.web import guard


def network_address() -> str | None:
    """This machine's own. Home routers give out 192.168, while containers and VPNs take others."""
    found = [
        ip_address(each.ip)
        for a in ifaddr.get_adapters()
        for each in a.ips
        if isinstance(each.ip, str)
    ]
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    return min(
        usable, key=lambda a: (not a.startswith("192.168."), a.startswith("172.")), default=None
    )


def _is_this_machine(name: str) -> bool:
    try:
        return ip_address(name).is_loopback or ip_address(name).is_unspecified
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")


def origin_for_others() -> str | None:
    """None if the server listens to this machine alone."""
    if public := guard.public_url():
        return public
    if not _is_this_machine(urlsplit(request.host_url).hostname or ""):
        return own_origin()
    on_network: str | None = current_app.config.get("NETWORK_URL")
    return on_network


def own_origin() -> str:
    return request.host_url.rstrip("/")


def qr_code(link: str) -> Markup:
    """Black on white in a dark theme too, as not every camera reads the reverse."""
    code = segno.make(link, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, light="white"))
