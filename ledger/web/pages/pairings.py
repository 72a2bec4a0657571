"""Lists of games as pages show them: under headings, and with every name of a side linked."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from ledger.api.viewer import Viewer
from ledger.core.language import current
from ledger.core.messages import Message
from ledger.output.table import Row, Table
from ledger.rating.order import round_keys, round_name
from ledger.reports.columns import side_name
from ledger.web.pages.marks import Person


def with_sides(viewer: Viewer, games: Table) -> Table:
    """Doubles get each partner by name. Three or more sides stand in the order of their places."""
    lineups = viewer.lineups([row["game_id"] for row in games if sum(map(len, row["sides"])) > 2])
    rows = [
        row | _sides(row, lineups[row["game_id"]]) if row["game_id"] in lineups else row
        for row in games
    ]
    return replace(games, rows=rows)


def _sides(row: Row, sides: Sequence[Sequence[Person]]) -> Row:
    if not row["places"]:
        first, *others = (("", people) for people in sides)
        return {"white_sides": [first], "black_sides": others}
    order = sorted(range(len(sides)), key=row["places"].__getitem__)
    first, *others = ((f"{row['places'][at]}.", sides[at]) for at in order)
    points = [current().format(row["points"][at]) for at in order] if row["points"] else []
    return {"white_sides": [first], "black_sides": others, "score": "-".join(points) or " "}


def cards_with_sides(viewer: Viewer, cards: Table) -> Table:
    """Likewise for the boards of team matches."""
    doubles = [row["game_id"] for row in cards if not (row["player_id"] and row["opponent_id"])]
    lineups = viewer.lineups(doubles)

    def board(row: Row) -> Row:
        named = {
            side_name(dict(side), list(dict(side))): [("", side)]
            for side in lineups.get(row["game_id"], ())
        }
        keys = (key for key in ("player", "opponent") if row[key] in named)
        return row | {f"{key}_sides": named[row[key]] for key in keys}

    sections = [replace(card, rows=list(map(board, card))) for card in cards.sections]
    return replace(cards, sections=sections)


def by_day(games: Table) -> Table:
    """A section for each event of each day."""
    columns = games.hiding("event").columns
    days = _grouped(games, lambda row: (row["date"], row["event_id"]))
    sections = [Table(_days([day]), columns, rows) for (day, _), rows in days.items()]
    return replace(games, sections=sections)


def by_round(games: Table) -> Table:
    """A postponed game stands with its round. Games of no round follow, day by day."""
    columns = games.hiding("event", "round").columns
    rounds = _grouped(games, lambda row: row["round"] and round_name(row["round"]))
    sections = by_day(Table("", columns, rounds.pop(None, []))).sections
    for label in sorted(rounds, key=round_keys(rounds).__getitem__, reverse=True):
        heading = Message("pages.round", round=label) if label[0].isdigit() else label
        days = _days([row["date"] for row in rounds[label]])
        title = Message("pages.heading_and_days", heading=heading, days=days)
        sections.insert(0, Table(title, columns, rounds[label]))
    return replace(games, sections=sections)


def _grouped(games: Table, key: Callable[[Row], Any]) -> dict[Any, list[Row]]:
    groups = defaultdict(list)
    for row in games:
        groups[key(row)].append(row)
    return groups


def _days(days: Sequence[date | None]) -> Message:
    if not (known := sorted(filter(None, days))):
        return Message("pages.no_date")
    if known[0] == known[-1]:
        return Message("pages.day", day=known[0])
    return Message("pages.days", first=known[0], last=known[-1])
