"""Series: those that events' names suggest, and on a server any that a reader chooses."""

import re
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from ledger.core.names import name_words
from ledger.output.table import Row, Table
from ledger.web.forms.inputs import BORN_SINCE, GROUP, UNDER, Input
from ledger.web.pages.page import NoPage, Page, PageRequest

CATEGORY = UNDER, Input("on_list", "On the list of", hint="Such as 2026-09"), BORN_SINCE, GROUP
_CHOICES = (
    Input("events", "Events' numbers", "wholes"),
    Input("place_points", "Points for places", hint="Such as 10,7,5"),
    Input("best", "Count the best", "whole"),
    *CATEGORY,
)
# Any number but a year.
_SERIAL = re.compile(r"(?!(?:19|20)\d\d$)\d+(?:st|nd|rd|th)?")
_MOST_EVENTS, _MOST_SERIES = 24, 6


class Series(NamedTuple):
    first: str  # the names of its first and last events
    last: str
    events: list[int]


def all_events(visit: PageRequest) -> Table:
    return visit.viewer.remember("events", visit.viewer.events)


def named_alike(visit: PageRequest) -> dict[int, Series]:
    """The latest runs of events such as "Grand Prix 1" and "Grand Prix 2", by their first event."""
    runs: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in all_events(visit):
        words = name_words(row["event"])
        if stem := tuple(word for word in words if not _SERIAL.fullmatch(word)):
            runs[stem] += [row] if len(stem) < len(words) else []
    latest = [run for run in runs.values() if 1 < len(run) <= _MOST_EVENTS][::-1][:_MOST_SERIES]
    return {
        run[0]["event_id"]: Series(run[0]["event"], run[-1]["event"], [r["event_id"] for r in run])
        for run in latest
    }


def series(visit: PageRequest) -> Page:
    if visit.address.subject:
        if not (found := named_alike(visit).get(visit.address.id)):
            raise NoPage
        viewer, events = visit.viewer, found.events
        table = viewer.remember(("series", *events), lambda: viewer.series(*events))
        return Page("series.html", "Series", {"series": table}, {"found": found})
    form, chosen = visit.filters(*_CHOICES)
    page = Page("series.html", "Add up a series", {}, {"form": form})
    if numbers := chosen.pop("events", None):
        page.tables["series"], page.count = visit.paged(visit.viewer.series(*numbers, **chosen))
    every = all_events(visit)
    page.tables["events"] = replace(every, rows=every.rows[::-1][: visit.size])
    return page
