"""Which pages there are, and who may see each."""

from collections.abc import Callable
from dataclasses import replace

from ledger.core.errors import LedgerError
from ledger.web.pages import calculators, series
from ledger.web.pages import club as club_pages
from ledger.web.pages import events as event_pages
from ledger.web.pages import office as office_pages
from ledger.web.pages import players as player_pages
from ledger.web.pages.page import NoPage, Page, PageRequest
from ledger.web.pages.prediction import prediction
from ledger.web.pages.privacy import for_the_public

_Builder = Callable[[PageRequest], Page]

# A static site starts from these.
ENTRANCES: dict[str, _Builder] = {
    "index": club_pages.front,
    "everybody": club_pages.ratings,
    "results": club_pages.results,
    "lists": club_pages.lists,
    "season": club_pages.season,
    "rules": calculators.rules,
    "tonight": calculators.tonight,
    "events": event_pages.events,
    "find": player_pages.find,
}
PUBLIC: dict[str, _Builder] = ENTRANCES | {
    "list": club_pages.rating_list,
    "revision": club_pages.earlier_revision,
    "event": event_pages.event,
    "tiebreaks": event_pages.tiebreaks,
    "boards": event_pages.boards,
    "series": series.series,
    "player": player_pages.player,
    "opponents": player_pages.opponents,
    "statement": player_pages.statement,
}
PRIVATE: dict[str, _Builder] = {
    "period": club_pages.rating_list,
    "organise": office_pages.organise,
    "journal": office_pages.journal,
    "sources": office_pages.sources,
    "players": office_pages.players,
    "duplicates": office_pages.duplicates,
    "compare": office_pages.compare,
    "predict": prediction,
    "eligibility": event_pages.eligibility,
}


def build(visit: PageRequest) -> Page:
    builder = (PUBLIC | PRIVATE if visit.is_organiser else PUBLIC).get(visit.address.kind)
    if builder is None:
        raise NoPage
    try:
        page = builder(visit)
    except LedgerError as error:
        if not visit.is_organiser or not visit.query or visit.is_download:
            raise
        # If the page can be made without the choices, they are at fault, and stay to be mended.
        page = builder(replace(visit, refusal=error.message))
    if visit.address.number > page.count:
        raise NoPage
    if not visit.is_organiser:
        pool = visit.viewer.view
        page.tables = {name: for_the_public(table, pool) for name, table in page.tables.items()}
    return page
