"""Events: the list, and each event's standings, crosstables, rounds, boards and tie-breaks."""

from dataclasses import replace

from ledger.core.errors import LedgerError
from ledger.core.messages import Message, joined, verbatim
from ledger.output.table import Row, Table
from ledger.reports.round_sheet import Progress
from ledger.web.forms.inputs import Input
from ledger.web.pages.page import Address, NoPage, Page, PageRequest
from ledger.web.pages.pairings import by_round, cards_with_sides, with_sides
from ledger.web.pages.placings import placings
from ledger.web.pages.series import CATEGORY, all_events, named_alike

_RANKING = (
    Input("after_round", "After round", "whole"),
    Input("tiebreaks", "Tie-breaks", hint="Such as BH/C1,SB"),
    Input("unrated_as", "Unrated count as", "whole"),
)
# A site has the round-by-round working of this many of the latest events. It is slow to write.
_LATEST_WORKED = 10


def events(visit: PageRequest) -> Page:
    every = all_events(visit)
    every = every if visit.is_organiser else every.hiding("event_id")
    table, count = visit.paged(replace(every, rows=every.rows[::-1]))
    series = named_alike(visit)
    further = [Address("event", str(row["event_id"])) for row in table]
    further += [Address("series", str(first)) for first in series]
    context = {"empty": Message("pages.no_events"), "series": series}
    return Page("events.html", "Events", {"events": table}, context, count, further)


def _event_row(visit: PageRequest) -> Row:
    by_id = visit.viewer.remember("by id", lambda: {r["event_id"]: r for r in all_events(visit)})
    if visit.address.id not in by_id:
        raise NoPage
    return by_id[visit.address.id]


def paired_progress(visit: PageRequest, event: int) -> Progress | None:
    """None unless its rounds have a page, which only a server can keep up to date."""
    viewer = visit.viewer
    if not visit.is_served or event not in viewer.remember("paired", viewer.paired_events):
        return None
    progress = viewer.remember(("progress", event), lambda: viewer.progress(event))
    return progress if progress.rounds.names else None


def event(visit: PageRequest) -> Page:
    viewer, about = visit.viewer, _event_row(visit)
    number, subject = about["event_id"], visit.address.subject
    form, chosen = visit.filters(*CATEGORY, *_RANKING)
    ranking = {each.name: chosen[each.name] for each in _RANKING if each.name in chosen}

    def read() -> tuple[dict[str, Table], str]:
        tables = {"rounds": with_sides(viewer, viewer.games(event=number))}
        try:
            tables |= viewer.event_tables(number, **chosen)
        except LedgerError as error:
            return tables, error.message
        if "matches" in tables:
            tables["matches"] = cards_with_sides(viewer, tables["matches"])
        return tables, ""

    tables, refusal = viewer.remember(("event", number, *chosen.items()), read)
    page = Page(
        "event.html", verbatim(about["event"]), {}, {"form": form, "about": about, "why": ranking}
    )
    for name, whole in tables.items():
        # An event's games outnumber its players, and should not be what parts it into pages.
        page.tables[name], count = visit.paged(whole, 5 if name in ("rounds", "matches") else 1)
        page.count = max(page.count, count)
    page.tables["rounds"] = by_round(page.tables["rounds"].hiding("game_id"))
    told = {name: placings(tables[name]) for name in ("teams", "standings") if name in tables}
    explained = told["standings"].decided if told else set()
    if visit.is_served:
        explained = {row["player_id"] for row in tables.get("standings", ())}
    elif about not in all_events(visit).rows[-_LATEST_WORKED:]:
        explained = set()
    has_boards = any(row["board"] for row in tables.get("matches", ()))
    page.further += [Address("tiebreaks", subject)] * bool(explained)
    page.further += [Address("boards", subject)] * has_boards
    filled = {name for name, table in page.tables.items() if table.rows}
    if len(tables.get("matches", ())) == len(tables["rounds"]):  # the cards have every game
        filled.discard("rounds")
    page.context |= {
        "refusal": refusal,
        "placings": told,
        "explained": explained,
        "has_boards": has_boards,
        "has_colours": any(row["coloured"] and row["black"] for row in tables["rounds"]),
        "has_sides": any("white_sides" in row for row in tables["rounds"]),
        "filled": filled,
        "progress": paired_progress(visit, number),
    }
    return page


def _part(visit: PageRequest, name: str, table: Table) -> Page:
    back = str(Address("event", visit.address.subject)), _event_row(visit)["event"]
    return Page("tables.html", table.title, {name: table}, {"back": back})


def boards(visit: PageRequest) -> Page:
    """The players of a team event, board by board."""
    about = _event_row(visit)
    sections = visit.viewer.board_tables(about["event_id"])
    if not sections:
        raise NoPage
    legend = {code: meaning for table in sections for code, meaning in placings(table).legend}
    sections[-1].footer += [joined(pair, ": ") for pair in legend.items()]
    return _part(
        visit,
        "boards",
        Table(Message("pages.boards", event=about["event"]), [], [], sections=sections),
    )


def eligibility(visit: PageRequest) -> Page:
    form, chosen = visit.filters(
        Input("rating_limit", "Rating limit", "whole"),
        Input("tolerance", "Tolerance", "whole", "The points allowed above a higher board."),
    )
    table = visit.viewer.eligibility(_event_row(visit)["event_id"], **chosen)
    page = _part(visit, "eligibility", table)
    page.context |= {"form": form, "is_open": True, "empty": ""}
    return page


def tiebreaks(visit: PageRequest) -> Page:
    """The working of one player's tie-breaks, or of all whose place they decided."""
    viewer, about = visit.viewer, _event_row(visit)
    number = about["event_id"]
    _, chosen = visit.filters(Input("who", "Player", "whole"), *_RANKING)
    if "who" in chosen:
        return _part(visit, "tiebreaks", viewer.event_why(number, chosen.pop("who"), **chosen))
    workings = viewer.remember(("workings", number), lambda: viewer.tiebreak_workings(number))
    tables = {f"player-{player}": table for player, table in workings.items()}
    back = str(Address("event", visit.address.subject)), about["event"]
    context = {"back": back, "empty": Message("pages.no_ties"), "is_anchored": True}
    return Page("tables.html", Message("pages.tiebreaks", event=about["event"]), tables, context)
