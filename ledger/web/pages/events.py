"""Events: the list, each event's standings, crosstable and rounds, and series."""

from dataclasses import replace
from itertools import groupby

from ledger.core.errors import LedgerError
from ledger.output.table import Row, Table
from ledger.web.forms.inputs import BORN_SINCE, GROUP, UNDER, Input
from ledger.web.pages.page import LONGEST_WHOLE, Address, NoPage, Page, PageRequest

_RANKING = (
    Input("after_round", "After round", "whole"),
    Input("tiebreaks", "Tie-breaks", hint="Such as BH/C1,SB"),
    Input("unrated_as", "Unrated count as", "whole"),
)
_CATEGORY = UNDER, Input("on_list", "On the list of", hint="Such as 2026-09"), BORN_SINCE, GROUP
_SERIES = (
    Input("events", "Events' numbers", "wholes"),
    Input("place_points", "Points for places", hint="Such as 10,7,5"),
    Input("best", "Count the best", "whole"),
    *_CATEGORY,
)


def _all_events(visit: PageRequest) -> Table:
    return visit.viewer.remember("events", visit.viewer.events)


def events(visit: PageRequest) -> Page:
    every = _all_events(visit)
    every = every if visit.is_organiser else every.hiding("event_id")
    table, count = visit.paged(replace(every, rows=every.rows[::-1]), visit.size)
    further = [Address("event", str(row["event_id"])) for row in table]
    context = {"empty": "There are no events yet."}
    return Page("tables.html", "Events", {"events": table}, context, count, further)


def _event_row(visit: PageRequest) -> Row:
    by_id = visit.viewer.remember("by id", lambda: {r["event_id"]: r for r in _all_events(visit)})
    if visit.address.id not in by_id:
        raise NoPage
    return by_id[visit.address.id]


def event(visit: PageRequest) -> Page:
    viewer, about = visit.viewer, _event_row(visit)
    number = about["event_id"]
    form, chosen = visit.filters(*_CATEGORY, *_RANKING)
    ranking = {each.name: chosen[each.name] for each in _RANKING if each.name in chosen}

    def read() -> tuple[dict[str, Table], str]:
        tables = {"rounds": viewer.games(event=number)}
        try:
            tables["standings"] = viewer.event_standings(number, **chosen)
            tables["crosstable"] = viewer.crosstable(number, **ranking)
        except LedgerError as error:
            return tables, error.message
        return tables, ""

    tables, refusal = viewer.remember(("event", number, *chosen.items()), read)
    page = Page("event.html", about["event"], {}, {"form": form, "about": about, "why": ranking})
    page.context["refusal"] = refusal
    for name, whole in tables.items():
        page.tables[name], count = visit.paged(
            whole, LONGEST_WHOLE * (2 if name == "rounds" else 1)
        )
        page.count = max(page.count, count)
    page.tables["rounds"] = _by_round(page.tables["rounds"])
    return page


def _by_round(games: Table) -> Table:
    def title(row: Row) -> str:
        label = row["round"]
        if label is None:
            return str(row["date"] or "No date yet")
        return f"Round {label.split('.')[0]}" if label[0].isdigit() else str(label)

    columns, sections = games.hiding("event", "round", "date").columns, []
    for heading, group in groupby(games.rows, title):
        rows = list(group)
        days = sorted({str(row["date"]) for row in rows if row["date"]} - {heading})
        when = " to ".join(dict.fromkeys(days[:1] + days[-1:]))
        sections.append(Table(f"{heading}, {when}" if when else heading, columns, rows))
    return replace(games, sections=sections)


def tiebreaks(visit: PageRequest) -> Page:
    """The working of one player's tie-breaks."""
    about = _event_row(visit)
    _, chosen = visit.filters(Input("who", "Player", "whole"), *_RANKING)
    if "who" not in chosen:
        raise NoPage
    table = visit.viewer.event_why(about["event_id"], chosen.pop("who"), **chosen)
    back = str(Address("event", visit.address.subject)), about["event"]
    return Page("tables.html", table.title, {"tiebreaks": table}, {"back": back})


def series(visit: PageRequest) -> Page:
    form, chosen = visit.filters(*_SERIES)
    page = Page("series.html", "Add up a series", {}, {"form": form})
    if numbers := chosen.pop("events", None):
        page.tables["series"], page.count = visit.paged(visit.viewer.series(*numbers, **chosen))
    every = _all_events(visit)
    page.tables["events"] = replace(every, rows=every.rows[::-1][: visit.size])
    return page
