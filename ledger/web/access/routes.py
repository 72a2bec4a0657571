"""The addresses of these pages."""

from functools import partial

from flask import Flask

from ledger.api.ledger import Ledger
from ledger.api.viewer import Memory
from ledger.web import guard
from ledger.web.access import office
from ledger.web.access.members import members_page


def add_access_pages(app: Flask, ledger: Ledger) -> None:
    for rule, endpoint, view in (
        ("/report/<key>", guard.MEMBERS, partial(members_page, ledger, Memory())),
        ("/proposals", "proposals", partial(office.proposals_page, ledger)),
        ("/proposals-panel", "panel", partial(office.panel, ledger)),
        ("/officers", "officers", partial(office.officers_page, ledger)),
    ):
        app.add_url_rule(rule, endpoint, view, methods=["GET", "POST"])
