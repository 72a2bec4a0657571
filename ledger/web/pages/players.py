"""A player's pages, and finding them."""

from dataclasses import replace
from heapq import merge

from ledger.api.viewer import Career
from ledger.core.messages import Message, verbatim
from ledger.output.table import Table
from ledger.reports.statement import shortened
from ledger.store.states import PlayedGame
from ledger.web.pages.chart import rating_charts
from ledger.web.pages.marks import VERDICTS
from ledger.web.pages.page import Address, NoPage, Page, PageRequest
from ledger.web.pages.privacy import public_statement

_OPPONENTS_SHOWN = 8
_MOVES_SHOWN = 12
_MOST_FOUND = 20
_FORM_GAMES = 10
_IN_THE_HEADER = ("rating", "published", "peak")
_HEADLINE = (*_IN_THE_HEADER, "provisional", "published_period", "peak_date", "games")


def _career(visit: PageRequest) -> Career:
    viewer, player = visit.viewer, visit.address.id
    if visit.is_organiser:
        player = viewer.player_id(f"#{player}")
    elif visit.is_served and not viewer.members([player]):
        raise NoPage
    return viewer.career(player)


def _statement(visit: PageRequest, career: Career) -> Table:
    moves = career.statement
    return moves if visit.is_organiser else public_statement(moves, career.actions)


def player(visit: PageRequest) -> Page:
    career = _career(visit)
    profile, subject = career.profile, visit.address.subject
    steps = list(merge(career.steps, career.unrated, key=lambda step: step.day))
    # The page's script picks out the games against one opponent, so it needs them all.
    is_whole = visit.fits(len(steps)) or "against" in visit.query
    shown = steps[::-1] if is_whole else steps[::-1][visit.offset : visit.offset + visit.size]
    games = visit.viewer.steps_table(career, steps if visit.is_download else shown)
    page = Page(
        "player.html",
        verbatim(profile[0]["player"]),
        {"games": replace(games, footer=career.totals)},
        {"player_id": profile[0]["player_id"]},
        1 if is_whole else visit.pages_for(len(steps)),
    )
    if visit.address.number > 1:
        return page
    record = [column for column in profile.columns if column.key not in _IN_THE_HEADER]
    page.tables["record"] = replace(profile, columns=record, sections=[], chart=[])
    for section in profile.sections:
        page.tables["partners" if section.columns[0].key == "partner" else "wins"] = section
    moves, met = _statement(visit, career), career.opponents
    if len(moves) > _MOVES_SHOWN and not visit.is_download:
        moves = shortened(moves, _MOVES_SHOWN)
        page.further.append(Address("statement", subject))
    if len(met) > _OPPONENTS_SHOWN and not visit.is_download:
        met = replace(met, rows=met.rows[:_OPPONENTS_SHOWN], total=len(met))
        page.further.append(Address("opponents", subject))
    page.tables |= {"statement": moves, "opponents": met}
    ranks, who = visit.viewer.ranks(), profile[0]
    played = [step for step in career.steps if isinstance(step, PlayedGame)]
    page.context |= {
        "figures": {key: who[key] for key in _HEADLINE},
        "rank": ranks.get(who["player_id"]),
        "ranked": len(ranks),
        "form": list(map(_in_brief, played[-_FORM_GAMES:])),
        "charts": rating_charts(profile.chart),
    }
    return page


def _in_brief(game: PlayedGame) -> tuple[str, int | None]:
    """How it went and, of three sides or more, the place."""
    if game.lineup and (places := game.lineup.extras.places):
        return "won" if game.score else "drew", places[game.lineup.side]
    return VERDICTS[game.score / 2], None


def opponents(visit: PageRequest) -> Page:
    career = _career(visit)
    table, count = visit.paged(career.opponents)
    return _part(career, "opponents", table, count, table.title)


def statement(visit: PageRequest) -> Page:
    career = _career(visit)
    table, count = visit.paged(_statement(visit, career))
    return _part(career, "statement", table, count, table.title)


def _part(career: Career, name: str, table: Table, count: int, title: str) -> Page:
    who = career.profile[0]
    back = str(Address("player", str(who["player_id"]))), who["player"]
    return Page("tables.html", title, {name: table}, {"back": back}, count)


def find(visit: PageRequest) -> Page:
    """A server answers the query. A static site lists everybody, and its script filters them."""
    viewer, text = visit.viewer, visit.query.get("q", "").strip()[:100]
    if not visit.is_served:
        found = viewer.some_players(sorted(viewer.members()))
    else:
        found = viewer.search(text, _MOST_FOUND) if text else viewer.some_players([])
    live = [
        each._replace(heading=Message("pages.live")) if each.key == "rating" else each
        for each in found.columns
    ]
    found = replace(found, columns=live)
    is_cut = visit.is_served and len(found) == _MOST_FOUND
    if not visit.is_organiser:
        listed = viewer.members([row["player_id"] for row in found])
        columns = [each for each in found.columns if each.key not in ("fide_id", "guest")]
        rows = [row for row in found if row["player_id"] in listed]
        found = replace(found, columns=columns, rows=rows).hiding("player_id")
    return Page("find.html", "Find a player", {"players": found}, {"q": text, "is_cut": is_cut})
