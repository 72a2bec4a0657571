"""The pages about the whole club: lists, results, seasons and rules."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

from ledger.core.messages import Message
from ledger.core.names import name_key, name_words
from ledger.core.outcome import Status
from ledger.output.table import Table
from ledger.web.forms.inputs import BORN_SINCE, FROM, GROUP, TO, UNDER, Input
from ledger.web.pages.events import paired_progress
from ledger.web.pages.page import Address, NoPage, Page, PageRequest
from ledger.web.pages.pairings import by_day, with_sides

_RESULTS_ON_A_PAGE = 250
_LAST_RESULTS_PAGE, _LAST_PUBLIC_RESULTS_PAGE = 40, 4
_HIGHLIGHTS = 4


def _listing(visit: PageRequest, report: Callable[..., Table], *fields: Input) -> Page:
    """A rating list. Of a very long one, a server reads no more than this page shows."""
    form, chosen = visit.filters(*fields)
    sought = name_words(visit.query.get("q", "")[:100])

    def read(**part: int) -> Table:
        key = visit.address.kind, visit.address.subject, *chosen.items(), *part.items()
        return visit.viewer.remember(key, lambda: report(**chosen, **part))

    if chosen or sought or visit.is_whole:
        table = read()
        if sought:
            rows = [row for row in table if all(w in name_key(row["player"]) for w in sought)]
            table = replace(table, rows=rows)
        table, count = visit.paged(table)
    else:
        table = read(limit=visit.size, offset=visit.offset)
        total = table.total or 0
        count = 1 if visit.fits(total) else visit.pages_for(total)
        if count == 1 and len(table) < total:
            table = read()
    context = {"form": form, "q": visit.query.get("q", "") if sought else ""}
    return Page("ratings.html", table.title, {"ratings": table}, context, count)


def front(visit: PageRequest) -> Page:
    """The list, and above its first page what is new."""
    page, viewer = ratings(visit), visit.viewer
    if visit.address.number > 1 or any(visit.query.values()):
        return page
    day = viewer.latest_day()
    current = viewer.remember(
        "current", lambda: viewer.current_events(day or date.today(), _HIGHLIGHTS)
    )
    page.context["in_play"] = [
        row for row in current if row["pending"] and paired_progress(visit, row["event_id"])
    ]
    if visit.is_organiser:
        page.context["waiting"] = sum(row["reports"] for row in viewer.proposals())
    if not day:
        return page

    def news() -> dict[str, Table]:
        games = viewer.games(start=day, end=day).hiding("game_id", "round")
        played = [row for row in games if row["status"] == Status.PLAYED]
        night = replace(games, rows=played[::-1][:_HIGHLIGHTS], total=len(played))
        return {
            "risers": viewer.risers(day, _HIGHLIGHTS),
            "night": with_sides(viewer, night),
            "current": current,
        }

    page.tables |= viewer.remember("news", news)
    page.context["day"] = day
    return page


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
    table, count = visit.paged(replace(periods, rows=rows))
    further = [Address("list", row["period"]) for row in table]
    page = Page("tables.html", "Rating periods", {"lists": table}, {}, count, further)
    if not visit.is_organiser:
        published = table.hiding("end", "differs")
        page = Page("tables.html", "Published lists", {"lists": published}, {}, count, further)
    page.context["empty"] = Message("pages.no_lists")
    return page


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
    last_page = _LAST_RESULTS_PAGE if visit.is_organiser else _LAST_PUBLIC_RESULTS_PAGE
    if number > last_page:
        raise NoPage
    if not visit.is_organiser:  # a season's fixtures would bury the results
        chosen["end"] = max(viewer.latest_day() or date.min, date.today())
    reach = _RESULTS_ON_A_PAGE * (last_page if visit.is_download else number)
    latest = None if visit.is_download and visit.is_organiser else reach + 1
    key = "games", latest, *chosen.items()
    table = viewer.remember(key, lambda: viewer.games(latest=latest, **chosen))
    has_more = len(table) == latest
    if latest:
        start = 0 if visit.is_download else reach - _RESULTS_ON_A_PAGE
        table = replace(table, rows=table.rows[::-1][start:reach])
    if not visit.is_download:
        table = table if visit.is_organiser else table.hiding("game_id")
        table = by_day(with_sides(viewer, table))
    context = {"form": form, "is_endless": True, "is_cut": has_more and number == last_page}
    count = min(number + has_more, last_page)
    return Page("results.html", "Latest results", {"results": table}, context, count)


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
