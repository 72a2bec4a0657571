"""Links and marks in the cells of a page's tables."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from html import escape
from urllib.parse import urlencode

from markupsafe import Markup

from ledger.core.language import current
from ledger.core.messages import Message
from ledger.core.outcome import Status
from ledger.core.wording import labelled
from ledger.journal.undo import IRREVERSIBLE
from ledger.output.html import Dress, table_markup
from ledger.output.table import PEOPLE, Column, Kind, Row, Table
from ledger.reports.events import colour_letters
from ledger.tournament.cards import NO_COLOUR
from ledger.tournament.crosstable import Cell, Mark
from ledger.web.pages.game_rows import GameRows
from ledger.web.pages.looks import LOOKS
from ledger.web.pages.marks import VERDICTS, Names, link, signed, small, words
from ledger.web.pages.page import Page, PageRequest

# A cell that names several people has them beside it as KEY_sides: each side's place and people.
_SEVERAL = [f"{key}_sides" for key in PEOPLE]
_WINNERS = {"1-0": "white", "+/-": "white", "0-1": "black", "-/+": "black"}


def people_on(page: Page) -> set[int]:
    def within(table: Table) -> Iterator[int]:
        keys = {column.key for column in table.columns}.intersection(PEOPLE)
        for row in table:
            yield from filter(None, (row.get(f"{key}_id") for key in keys))
            sides = [people for key in _SEVERAL for _, people in row.get(key, ())]
            sides += row.get("against", ()), row.get("beside", ())
            yield from (player for people in sides for player, _ in people)
        for section in table.sections:
            yield from within(section)

    return {player for table in page.tables.values() for player in within(table)}


def _rating(row: Row, text: str) -> str:
    if text.endswith("?"):
        meaning = words("pages.provisional")
        return f'{text[:-1]}<abbr title="{meaning}">?</abbr>'
    return text.rstrip()


def _result(row: Row, text: str) -> str:
    status = row.get("status")
    if status == Status.BYE:  # it stands in the opponent's place, where there is room
        return ""
    if row["result"] == "*":
        return small(words("pages.to_play"))
    text = text.replace("1/2", "½")
    if status in ("void", Status.FORFEIT, Status.UNRATED):
        text = f"<del>{text}</del>" if status == "void" else text
        return f"{text} {small(escape(labelled(status, 'terms')))}"
    return text


def _event(row: Row, text: str) -> str:
    return link(f"event-{row['event_id']}.html", text) if row.get("event_id") else text


def _period(row: Row, text: str) -> str:
    text = escape(current().period(row["period"]))
    return link(f"list-{row['period']}.html", text) if row["revision"] else text


def _last_played(row: Row, text: str) -> str:
    return f'<time datetime="{row["last_played"]}">{text}</time>' if text else ""


def _square(key: str, anchor: str) -> Dress:
    """A crosstable's cell. `anchor` begins the ID of each of its lines."""
    bye = words("pages.bye")
    letters = colour_letters()

    def marked(mark: Mark) -> str:
        verdict = VERDICTS.get(None if mark.score is None else mark.score / 2, "level")
        if mark.is_bye:
            return f'<span class="bye">{bye} <b>{mark.result}</b></span>'
        if not mark.opponents:
            return f'<span class="{verdict}">{mark.result or mark.text}</span>'
        if mark.opponents.isdigit():
            colour = ":" if mark.colour == NO_COLOUR else mark.colour.translate(letters)
            text = f"{mark.opponents}{colour}<b>{mark.result}</b>"
            return f'<a class="{verdict}" href="#{anchor}-{mark.opponents}">{text}</a>'
        opponents = re.sub(r"\d+", rf'<a href="#{anchor}-\g<0>">\g<0></a>', mark.opponents)
        return f'<span class="{verdict}">{opponents}:<b>{mark.result}</b></span>'

    return lambda row, _: " ".join(map(marked, row[key].marks))


def _correct(row: Row) -> str:
    game = row["game_id"]
    about = words("pages.of_game", game=game)
    return link(f"correct?game={game}", words("pages.correct"), about) if game else ""


def _undo(row: Row) -> str:
    if row["undone_by"] or row["action"] in IRREVERSIBLE:
        return ""
    about = words("pages.of_entry", entry=row["entry"])
    return link(f"undo?entry={row['entry']}", words("pages.undo"), about)


def _publish(row: Row) -> str:
    period, text = row["period"], words("pages.revise" if row["revision"] else "pages.publish")
    known = link(f"period-{period}.html", words("pages.as_now_known"), period)
    return f"{known} {link(f'publish?period={period}', text, period)}"


def _merge(row: Row) -> str:
    pair = {"duplicate": f"{row['player']} #{row['player_id']}"}
    pair["kept"] = f"{row['other']} #{row['other_id']}"
    return link(f"merge?{urlencode(pair)}", words("pages.merge"), escape(row["player"]))


def _edit(row: Row) -> str:
    address = f"edit-player?player={row['player_id']}"
    return link(address, words("pages.edit"), escape(row["player"]))


# What the organiser can do to each row of the tables with these names.
_ROW_ACTIONS: dict[str, Callable[[Row], str]] = {
    "results": _correct,
    "rounds": _correct,
    "matches": _correct,
    "journal": _undo,
    "lists": _publish,
    "duplicates": _merge,
    "players": _edit,
}


class Cells:
    """Draws one page's tables. `listed` are the players who have a page; None for all."""

    def __init__(self, visit: PageRequest, page: Page, listed: Collection[int] | None) -> None:
        self._visit, self._page, self._names = visit, page, Names(listed)
        self._dress: dict[str, Dress] = {key: self._person(key) for key in PEOPLE}
        self._dress |= {"rating": _rating, "result": _result, "event": _event, "period": _period}
        self._dress["last_played"] = _last_played

    def __call__(self, name: str, table: Table) -> Markup:
        if name == "games":
            rows = GameRows(table, self._names, can_correct=self._visit.is_organiser)
            return Markup(rows.markup())
        table = LOOKS[name](table) if name in LOOKS else table
        dress = dict(self._dress)
        for column in table.shown:
            if column.kind is Kind.SIGNED:
                dress[column.key] = lambda _, text: signed(text)
            elif table.rows and isinstance(table[0].get(column.key), Cell):
                dress[column.key] = _square(column.key, name)
        dress["no"] = lambda row, text: f'<span id="{name}-{row["no"]}">{text}</span>'
        if name == "opponents":
            dress["games"] = self._games_against
        act = _ROW_ACTIONS.get(name) if self._visit.is_organiser else None
        if name == "standings" and self._page.context.get("explained"):
            act = self._why
        if act:
            dress["act"] = lambda row, _: act(row)
            column = Column("act", Message("pages.actions"), text=lambda row: "")
            table = replace(table, columns=[*table.columns, column])
        return Markup(table_markup(table, dress))

    def _person(self, key: str) -> Dress:
        names, id_key, sides_key = self._names, f"{key}_id", f"{key}_sides"

        def dress(row: Row, text: str) -> str:
            if sides_key in row:
                text = "<br>".join(
                    f"{small(place)} {names.side(people)}" if place else names.side(people)
                    for place, people in row[sides_key]
                )
            elif key == "black" and row.get("status") == Status.BYE:
                text = small(escape(labelled(row["result"], "terms")))
            else:
                text = names.linked(row.get(id_key), text)
            has_won = "white" in row and _WINNERS.get(row["result"]) == key and not row["places"]
            return f"<b>{text}</b>" if has_won else text

        return dress

    def _games_against(self, row: Row, text: str) -> str:
        address = f"player-{self._visit.address.subject}.html?against={row['opponent_id']}#games"
        return f'<a href="{address}">{text}</a>'

    def _why(self, row: Row) -> str:
        player, context = row["player_id"], self._page.context
        if player not in context["explained"]:
            return ""
        address = f"tiebreaks-{self._visit.address.subject}.html"
        if self._visit.is_served:
            address += f"?{urlencode({'who': player, **context['why']})}"
        else:
            address += f"#player-{player}"
        return link(address, words("pages.why"), escape(row["player"]))
