"""Links and marks in the cells of a page's tables."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from html import escape
from urllib.parse import urlencode

from markupsafe import Markup

from ledger.journal.undo import IRREVERSIBLE
from ledger.output.html import Dress, table_markup
from ledger.output.table import PEOPLE, Column, Kind, Row, Table
from ledger.web.pages.page import Page, PageRequest


def people_on(page: Page) -> set[int]:
    def within(table: Table) -> Iterator[int]:
        for key in {column.key for column in table.columns}.intersection(PEOPLE):
            yield from (row[f"{key}_id"] for row in table if row.get(f"{key}_id"))
        for section in table.sections:
            yield from within(section)

    return {player for table in page.tables.values() for player in within(table)}


def _link(address: str, text: str, label: str = "") -> str:
    spoken = f' aria-label="{text} {escape(label)}"' if label else ""
    return f'<a href="{escape(address)}"{spoken}>{text}</a>'


def _signed(row: Row, text: str) -> str:
    trend = "up" if text[:1] == "+" else "down" if text[:1] == "-" else "level"
    return f'<span class="{trend}">{text}</span>' if text else ""


def _rating(row: Row, text: str) -> str:
    if text.endswith("?"):
        return f'{text[:-1]}<abbr title="provisional">?</abbr>'
    return text.rstrip()


def _score(row: Row, text: str) -> str:
    kind = {1: "won", 0.5: "drew", 0: "lost"}.get(row.get("standing", -1), "")
    return f'<span class="{kind}">{text}</span>' if text else ""


def _result(row: Row, text: str) -> str:
    text = text.replace("1/2", "½")
    return f"<del>{text}</del>" if row.get("status") == "void" else text


def _event(row: Row, text: str) -> str:
    return _link(f"event-{row['event_id']}.html", text) if row.get("event_id") else text


def _correct(row: Row) -> str:
    game = row["game_id"]
    return _link(f"correct?game={game}", "Correct", f"game {game}") if game else ""


def _undo(row: Row) -> str:
    if row["undone_by"] or row["action"] in IRREVERSIBLE:
        return ""
    return _link(f"undo?entry={row['entry']}", "Undo", f"entry {row['entry']}")


def _publish(row: Row) -> str:
    text = "Revise" if row["revision"] else "Publish"
    known = _link(f"period-{row['period']}.html", "As now known", row["period"])
    return f"{known} {_link('publish?period=' + row['period'], text, row['period'])}"


def _merge(row: Row) -> str:
    pair = {"duplicate": f"{row['player']} #{row['player_id']}"}
    pair["kept"] = f"{row['other']} #{row['other_id']}"
    return _link(f"merge?{urlencode(pair)}", "Merge", row["player"])


# What the organiser can do to each row of the tables with these names.
_ROW_ACTIONS: dict[str, Callable[[Row], str]] = {
    "games": _correct,
    "results": _correct,
    "rounds": _correct,
    "journal": _undo,
    "lists": _publish,
    "duplicates": _merge,
    "players": lambda row: _link(f"edit-player?player={row['player_id']}", "Edit", row["player"]),
}


class Cells:
    """Draws one page's tables. `listed` are the players who have a page; None for all."""

    def __init__(self, visit: PageRequest, page: Page, listed: Collection[int] | None) -> None:
        self._visit, self._page = visit, page

        def person(key: str) -> Dress:
            def dress(row: Row, text: str) -> str:
                player = row.get(key)
                if player and (listed is None or player in listed):
                    return f'<a href="player-{player}.html">{text}</a>'
                return text

            return dress

        self._dress: dict[str, Dress] = {key: person(f"{key}_id") for key in PEOPLE}
        self._dress |= {"rating": _rating, "score": _score, "result": _result, "event": _event}
        self._dress["period"] = lambda row, text: (
            _link(f"list-{row['period']}.html", text) if row["revision"] else text
        )

    def __call__(self, name: str, table: Table) -> Markup:
        dress = self._dress | {c.key: _signed for c in table.columns if c.kind is Kind.SIGNED}
        act = _ROW_ACTIONS.get(name) if self._visit.is_organiser else None
        if name == "standings" and self._visit.is_served:
            act = self._why
        if act:
            dress["act"] = lambda row, _: act(row)
            column = Column("act", "", text=lambda row: "")
            table = replace(table, columns=[*table.columns, column])
        return Markup(table_markup(table, dress))

    def _why(self, row: Row) -> str:
        query = urlencode({"who": row["player_id"], **self._page.context["why"]})
        return _link(f"tiebreaks-{self._visit.address.subject}.html?{query}", "Why", row["player"])
