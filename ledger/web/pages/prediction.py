"""What each result of a game would be worth to its players."""

from ledger.core.errors import LedgerError
from ledger.web.forms.inputs import Form, Input
from ledger.web.pages.page import Page, PageRequest

_COLOURS = Input("side1", "White", "side"), Input("side2", "Black", "side")
_SIDES = (
    Input("side1", "Side 1", "side"),
    Input("side2", "Side 2", "side"),
    Input("side3", "Side 3", "side", rare=True),
    Input("side4", "Side 4", "side", rare=True),
    Input("side5", "Side 5", "side", rare=True),
    Input("side6", "Side 6", "side", rare=True),
)


def prediction(visit: PageRequest) -> Page:
    inputs = (*_COLOURS, *_SIDES[2:]) if visit.viewer.habits().has_colours else _SIDES
    form = Form(inputs, dict(visit.query), refusal=visit.refusal)
    page = Page("predict.html", "Predict a game", {}, {"form": form})
    sides = [side for side in form.read().values() if side]
    if sides and not visit.refusal:
        if len(sides) < 2:
            raise LedgerError("forms.two_sides")
        page.tables["prediction"] = visit.viewer.predict(*sides)
    return page
