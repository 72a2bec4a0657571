"""The pages about the whole club: lists, results, seasons and rules."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

from ledger.output.table import Table
from ledger.web.forms.inputs import BORN_SINCE, FROM, GROUP, TO, UNDER, Input
from ledger.web.pages.page import LONGEST_WHOLE, Address, NoPage, Page, PageRequest

_LAST_RESULTS_PAGE = 200


def _listing(visit: PageRequest, report: Callable[..., Table], *fields: Input) -> Page:
    """A rating list. Of a long one, a server reads no more than this page shows."""
    form, chosen = visit.filters(*fields)

    def read(**part: int) -> Table:
        key = visit.address.kind, visit.address.subject, *chosen.items(), *part.items()
        return visit.viewer.remember(key, lambda: report(**chosen, **part))

    if chosen or visit.is_download or not visit.is_served:
        table, count = visit.paged(read())
    else:
        table = read(limit=visit.size, offset=visit.offset)
        total = table.total or 0
        count = visit.pages_for(total) if total > LONGEST_WHOLE else 1
        if count == 1 and len(table) < total:
            table = read()
    return Page("ratings.html", table.title, {"ratings": table}, {"form": form}, count)


def ratings(visit: PageRequest) -> Page:
    report = partial(visit.viewer.standings, all=visit.address.kind == "everybody")
    return _listing(
        visit,
        report,
        Input("as_of", "As it stood on", "date"),
        UNDER,
        BORN_SINCE,
        GROUP,
        Input("min_games", "Fewest games", "whole"),
        Input("active_months", "Played in the last months", "whole"),
    )


def lists(visit: PageRequest) -> Page:
    periods = visit.viewer.periods()
    rows = [row for row in reversed(periods.rows) if row["revision"] or visit.is_organiser]
    table, count = visit.paged(replace(periods, rows=rows), visit.size)
    further = [Address("list", row["period"]) for row in table]
    title = "Rating periods" if visit.is_organiser else "Published lists"
    empty = "No list has been published yet."
    return Page("tables.html", title, {"lists": table}, {"empty": empty}, count, further)


def rating_list(visit: PageRequest) -> Page:
    """`list` is a period as published; `period`, for the organiser, is the same as now known."""
    is_published = visit.address.kind == "list"
    report = partial(visit.viewer.period, visit.address.subject, published=is_published)
    page = _listing(visit, report, UNDER, BORN_SINCE, GROUP)
    rows = [
        row
        for row in visit.viewer.remember("periods", visit.viewer.periods)
        if row["period"] == visit.address.subject
    ]
    earlier = range(1, rows[0]["revision"] if rows and is_published else 0)
    page.further = (
        [Address("revision", f"{visit.address.subject}-{n}") for n in earlier]
        if visit.address.number == 1
        else []
    )
    page.context["revisions"] = page.further
    return page


def earlier_revision(visit: PageRequest) -> Page:
    period, _, number = visit.address.subject.rpartition("-")
    if not number.isdigit():
        raise NoPage
    return _listing(visit, partial(visit.viewer.period, period, revision=int(number)))


def results(visit: PageRequest) -> Page:
    """The public sees the latest; the organiser can look for any game, to correct it."""
    choices = Input("player", "Player", "player"), Input("event", "Event"), FROM, TO
    form, chosen = visit.filters(*(choices if visit.is_organiser else ()))
    viewer, number = visit.viewer, visit.address.number
    if number > (_LAST_RESULTS_PAGE if visit.is_organiser else 1):
        raise NoPage
    latest = None if visit.is_download and visit.is_organiser else visit.offset + visit.size + 1
    key = "games", latest, *chosen.items()
    table = viewer.remember(key, lambda: viewer.games(latest=latest, **chosen))
    has_more = len(table) == latest and visit.is_organiser and number < _LAST_RESULTS_PAGE
    if latest:
        table = replace(table, rows=table.rows[::-1][visit.offset : latest - 1])
    context = {"form": form, "is_endless": True, "empty": "There are no games to show."}
    return Page("tables.html", "Latest results", {"results": table}, context, number + has_more)


def season(visit: PageRequest) -> Page:
    viewer, year = visit.viewer, visit.address.subject
    years = viewer.remember("years", lambda: sorted({row["end"].year for row in viewer.periods()}))
    choices = FROM, TO, Input("min_games", "Fewest games", "whole")
    form, chosen = visit.filters(*(choices if visit.is_organiser and not year else ()))
    if year:
        if visit.address.id not in years:
            raise NoPage
        chosen = {"start": date(int(year), 1, 1), "end": date(int(year), 12, 31)}
    table = viewer.remember(("season", *chosen.items()), lambda: viewer.season(**chosen))
    further = [] if year else [Address("season", str(each)) for each in years]
    context = {"form": form, "years": years[::-1]}
    return Page("season.html", table.title, {"season": table}, context, further=further)
