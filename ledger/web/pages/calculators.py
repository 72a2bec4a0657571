"""The rules with their calculator, and what a game between two members would be worth."""

from dataclasses import asdict
from datetime import date
from typing import Any

from ledger.core.wording import TERMINAL
from ledger.rating.fide import uncapped_from
from ledger.rating.rules import Rules
from ledger.rating.settings import RANGES
from ledger.rating.units import MAX_RATING, POINT
from ledger.web.pages.page import Page, PageRequest

_WIDEST_GAP = 800  # no table of expected scores changes beyond this


def rules(visit: PageRequest) -> Page:
    viewer = visit.viewer
    context = {
        "calculator": settings(viewer.view.current_rules, date.today()),
        "has_colours": viewer.habits().has_colours,
        "k_range": RANGES["k"],
        "highest": MAX_RATING,
    }
    return Page("rules.html", "How ratings are worked out here", {"rules": viewer.rules()}, context)


def tonight(visit: PageRequest) -> Page:
    viewer = visit.viewer
    day, figures = viewer.remember("tonight", viewer.next_games)
    people = viewer.remember("tonight's names", lambda: viewer.some_players(sorted(figures)))
    members = [
        [row["player_id"], TERMINAL(row["player"]), *figures[row["player_id"]]]
        for row in people.in_reading_order()
    ]
    context = {
        "calculator": settings(viewer.view.timeline.on(day), day),
        "has_colours": viewer.habits().has_colours,
        "members": members,
        "day": day,
    }
    return Page("tonight.html", "If we play tonight", {}, context)


def settings(rules: Rules, day: date) -> dict[str, Any]:
    """For static/arithmetic.js. A test holds its answers to the ledger's own."""
    stated = asdict(rules)
    stated["uncapped_from"] = uncapped_from(day) if rules.base == "fide" else None
    if rules.expected != "curve":
        stated["scores"] = [rules.uncapped_score(gap * POINT) for gap in range(_WIDEST_GAP + 1)]
    return stated
