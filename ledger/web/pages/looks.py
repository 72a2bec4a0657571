"""Which columns a page shows of a report. Downloads keep the report's own."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ledger.output.table import Column, Kind, Row, Table
from ledger.web.pages.marks import halves, whole, whole_change


def _changed(table: Table, **columns: Callable[[Column], Column]) -> Table:
    kept = [columns[each.key](each) if each.key in columns else each for each in table.columns]
    return replace(table, columns=kept)


def _written(text: Callable[[Row], str]) -> Callable[[Column], Column]:
    return lambda column: column._replace(text=text)


def _in_whole_points(row: Row, key: str = "change") -> str:
    moved = whole(abs(row[key]))
    return f"{'+' if row[key] > 0 else '-'}{moved}" if moved else "0"


def _honour(table: Table) -> Table:
    is_gain = any(column.kind is Kind.SIGNED for column in table.columns)
    gain = _written(partial(_in_whole_points, key="value"))
    return _changed(table, value=gain) if is_gain else table


def _rating_list(table: Table) -> Table:
    return _changed(table, change=_written(lambda row: whole_change(row["exact"], row["change"])))


def _score_between(row: Row) -> str:
    own = row["wins"] + row["draws"] / 2
    return f"{halves(own)}–{halves(row['games'] - own)}"


def _head_to_head(table: Table) -> Table:
    name, *_ = table.shown
    score = Column("between", "Score", Kind.NUMBER, text=_score_between)
    games = Column("games", "Games", Kind.WHOLE, text=lambda row: str(row["games"]))
    change = Column("change", "Change", Kind.SIGNED, text=_in_whole_points)
    return replace(table, columns=[name, score, games, change])


def _best_wins(table: Table) -> Table:
    return _changed(table, opponent_rating=_written(lambda row: str(whole(row["opponent_rating"]))))


def _pairings(table: Table) -> Table:
    """The result stands between the sides, as on a wall chart."""
    order = ("round", "white", "result", "black", "game_id")
    shown = {column.key: column for column in table.shown}
    return replace(table, columns=[shown[key] for key in order if key in shown])


def _standings(table: Table) -> Table:
    """The crosstable numbers players by their place, and a page has room for one numbering."""
    return _changed(table.hiding("start_no"), change=_written(_in_whole_points))


# By the name that a page gives the table.
LOOKS: dict[str, Callable[[Table], Table]] = {
    "ratings": _rating_list,
    "risers": _rating_list,
    "opponents": _head_to_head,
    "partners": _head_to_head,
    "wins": _best_wins,
    "results": _pairings,
    "night": _pairings,
    "rounds": _pairings,
    "standings": _standings,
    "boards": _standings,
    "season": _honour,
    "statement": lambda table: table.hiding("kind"),
}
