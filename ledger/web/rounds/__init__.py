"""The pages of a club night: who is here, and the round being played."""

from flask import Blueprint

from ledger.api.ledger import Ledger
from ledger.api.viewer import Memory
from ledger.web.rounds.pair_page import PairPage
from ledger.web.rounds.round_page import RoundPage


def round_pages(ledger: Ledger) -> Blueprint:
    pages, memory = Blueprint("rounds", __name__), Memory()
    views = {
        "pair": PairPage.as_view("pair", ledger, memory),
        "round-<int(max=999999999):event>.html": RoundPage.as_view("round", ledger, memory),
    }
    for name, view in views.items():
        for folder in ("/", "/pool-<int:pool>/"):
            pages.add_url_rule(folder + name, view_func=view)
    return pages
