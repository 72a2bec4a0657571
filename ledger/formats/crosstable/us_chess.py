"""Reads the text crosstables of US Chess, which have two lines for each player."""

import re
from pathlib import PurePath

from ledger.core.errors import LedgerError
from ledger.core.names import tidy
from ledger.core.outcome import DRAW, LOSS, WIN, Outcome, Status
from ledger.formats.crosstable.titles import event_dates, event_name
from ledger.formats.doubts import UnreadRating, ask_about_ratings
from ledger.formats.records import EventRecord, Reading, ReadOptions
from ledger.formats.values.cells import excerpt, read_rating
from ledger.formats.values.date_order import DateOrder
from ledger.formats.wallchart.chart import (
    PlayerRow,
    RoundCell,
    WallChart,
    bye_cell,
    refuse_missing_rows,
    result_cell,
)
from ledger.formats.wallchart.games import chart_reading, identify_players, refuse_unpaired
from ledger.formats.wallchart.points import parse_points, reconcile_points

_HEADER = re.compile(r"^\W*pair *\| *player name *\| *total *\| *round", re.I | re.M)
_CELL = re.compile(r"([A-Z]) *([0-9]{0,4})")
# 90000003 / R: 1400P12->1396P14. The rating before the event may be provisional, or "Unrated".
_RATING = re.compile(r"[A-Z]{1,2}: *(.*?)(?:(?<=[0-9]) *[P/] ?[0-9]+)? *(?:->|$)")
_DATES_LABEL = re.compile(r"^(?:event|section) date\(s\)", re.IGNORECASE)
_FIRST_ROUND = 3  # its column
_RESULTS = {
    **dict.fromkeys("WN", (Status.PLAYED, WIN)),
    **dict.fromkeys("DR", (Status.PLAYED, DRAW)),
    **dict.fromkeys("LS", (Status.PLAYED, LOSS)),
    "X": (Status.FORFEIT, WIN),
    "F": (Status.FORFEIT, LOSS),
    "Z": (Status.UNRATED, DRAW),  # a draw by forfeit
}
_BYES = {"B": Outcome.PAIRING_BYE, "H": Outcome.HALF_BYE, "U": Outcome.ZERO_BYE}


def is_us_chess(opening: str) -> bool:
    return _HEADER.search(opening) is not None


def read_us_chess(file_name: str, text: str, options: ReadOptions) -> Reading:
    """One section of an event. Its IDs are not FIDE's, and are left out."""
    lines = text.split("\n")
    header, *others = (at for at, line in enumerate(lines) if _HEADER.match(line))
    chart, unread = WallChart(Reading(file_name)), []
    if others:
        raise LedgerError("charts.second_table", place=chart.place(others[0] + 1))
    rows = [[tidy(cell) for cell in line.split("|")] for line in [*lines, ""]]
    for at, cells in enumerate(rows):
        if at > header and len(cells) > 1 and re.fullmatch("[0-9]{1,4}", cells[0]):
            below = rows[at + 1]
            if min(len(cells), len(below)) < len(rows[header]) and not "".join(lines[at + 2 :]):
                raise LedgerError("charts.cut_in_last_row", place=chart.place(at + 1))
            unread += _add_player(chart, at + 1, cells, below)
    refuse_missing_rows(chart)
    identify_players(chart)
    refuse_unpaired(chart)

    titles = [
        _DATES_LABEL.sub("Date", tidy(line)) for line in lines[:header] if re.search(r"\w", line)
    ]
    dates = event_dates(titles, DateOrder(options, chart.reading))
    event = EventRecord(event_name(titles) or PurePath(file_name).stem, *dates)
    event.scoring = reconcile_points(chart)
    # Pair numbers are the final ranks, and so no start numbers.
    reading = chart_reading(chart, event, lambda _: event.start, {})
    ask_about_ratings(unread, options, reading)
    return reading


def _add_player(
    chart: WallChart, line: int, cells: list[str], below: list[str]
) -> list[UnreadRating]:
    """Add the player of these two lines. Returns their rating if it cannot be read."""
    row = PlayerRow(line, int(cells[0]), cells[1], points=parse_points("".join(cells[2:3])))
    chart.add(row)
    if below[0].isdecimal():
        below = []  # the next player's first line
    colours = dict(enumerate(below[_FIRST_ROUND:], 1))
    for round_no, text in enumerate(cells[_FIRST_ROUND:], 1):
        if cell := _read_cell(text, colours.get(round_no, "").upper()):
            row.cells[round_no] = cell
        elif text:
            row.unreadable_slots.add(round_no)
            chart.report(line, "charts.bad_us_round", text=excerpt(text), round=round_no)
    rating = _RATING.search("".join(below[1:2]))
    try:
        row.rating = read_rating(rating[1]) if rating else None
    except LedgerError:
        return [UnreadRating(line + 1, row.name, rating[1] if rating else "")]
    return []


def _read_cell(text: str, colour: str) -> RoundCell | None:
    found = _CELL.fullmatch(text.upper())
    if not found:
        return None
    letter, opponent = found[1], int(found[2] or 0)
    if letter in _BYES and not opponent:
        return bye_cell(text, _BYES[letter])
    has_white = {"W": True, "B": False}.get(colour)
    return result_cell(text, *_RESULTS[letter], opponent, has_white) if letter in _RESULTS else None
