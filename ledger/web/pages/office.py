"""The pages that only the organiser reads."""

from dataclasses import replace

from ledger.core.messages import Message
from ledger.requests.club import BUILT_IN_RULES
from ledger.web.forms.inputs import FROM, TO, Input, number
from ledger.web.pages.page import Page, PageRequest

_MOST_K_VALUES = 8


def organise(visit: PageRequest) -> Page:
    return Page("organise.html", "Organise", {"pools": visit.viewer.pools()})


def journal(visit: PageRequest) -> Page:
    reach = None if visit.is_download else visit.offset + visit.size
    table = visit.viewer.log(latest=reach)
    count = visit.pages_for(table[-1]["entry"])
    if reach:
        table = replace(table, rows=table.rows[::-1][visit.offset :])
    return Page("tables.html", "Journal", {"journal": table}, count=count)


def sources(visit: PageRequest) -> Page:
    table, count = visit.paged(visit.viewer.sources())
    context = {"empty": Message("pages.no_sources")}
    return Page("tables.html", "Sources", {"sources": table}, context, count)


def players(visit: PageRequest) -> Page:
    viewer = visit.viewer
    table = viewer.roll(visit.offset, visit.size)
    count = visit.pages_for(table.total or 0)
    if visit.fits(table.total or 0):
        table, count = viewer.players(), 1
    return Page("find.html", "Players", {"players": table}, {"q": ""}, count)


def duplicates(visit: PageRequest) -> Page:
    pairs = visit.viewer.remember("duplicates", visit.viewer.duplicates)
    table, count = visit.paged(replace(pairs, footer=[]))
    context = {"empty": Message("reports.no_close_names")}
    return Page("tables.html", "Close names that never met", {"duplicates": table}, context, count)


def _k_values(text: str) -> list[float]:
    return [number(each) for each in text.replace(",", " ").split()[:_MOST_K_VALUES]]


def compare(visit: PageRequest) -> Page:
    hint = Message("site.k_values", most=_MOST_K_VALUES)
    form, chosen = visit.filters(
        Input("k", "K values to try", hint=hint, check=_k_values),
        *(Input(name, label, "flag") for name, label in BUILT_IN_RULES.items()),
        FROM,
        TO,
    )
    names = [name for name in BUILT_IN_RULES if chosen.pop(name, False)]
    values = _k_values(chosen.pop("k", ""))
    empty = Message("pages.about_comparing")
    page = Page("tables.html", "Compare rules", {}, {"form": form, "empty": empty, "is_open": True})
    if names or values:
        page.tables["comparison"] = visit.viewer.compare_rules(*names, k=values, **chosen)
    return page
