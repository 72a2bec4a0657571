"""Reads the tournament tables of the European Go Federation."""

import re
from pathlib import PurePath

from ledger.core.messages import Message
from ledger.core.names import MAX_NAME_LENGTH, tidy
from ledger.core.outcome import DRAW, LOSS, WIN, Status
from ledger.core.questions import Question
from ledger.formats.crosstable.titles import event_dates
from ledger.formats.records import EventRecord, Reading, ReadOptions
from ledger.formats.remembered import FileAnswers
from ledger.formats.values.cells import excerpt
from ledger.formats.values.date_order import DateOrder
from ledger.formats.wallchart.chart import PlayerRow, WallChart, refuse_missing_rows, result_cell
from ledger.formats.wallchart.games import chart_reading, identify_players, refuse_unpaired

_TAG = re.compile(r"^ *; *([A-Z]{2})\[([^\]\n]*)\]", re.MULTILINE)
_PLAYER = re.compile(
    r"(?:(?P<place>[0-9]{1,4})\.? )?(?P<surname>[^\d\s]\S*) (?P<given>(?:[^\d\s]\S* ){1,4}?)"
    r"[0-9]{1,2}(?: ?(?:kyu|dan|[kdp]))? (?P<rest>.*)",
    re.IGNORECASE,
)
# The opponent, the result, the colour and the handicap. An exclamation mark is a game by default.
_CELL = re.compile(r"([0-9]{1,4})([-+=?])!?/?([wb]?)([0-9]?)!?", re.IGNORECASE)
_SCORES = {"+": WIN, "=": DRAW, "-": LOSS, "?": LOSS}
_LINES_SAMPLED = 60


def is_egf(opening: str) -> bool:
    """Whether most of the first lines have a name and a grade, and end in a result."""
    lines = _player_lines(opening)[:_LINES_SAMPLED]
    players = [line for _, line in lines if _PLAYER.fullmatch(line)]
    ends = [line.rpartition(" ")[2] for line in players]
    return 2 * sum(_CELL.fullmatch(end) is not None for end in ends) > len(lines)


def read_egf(file_name: str, text: str, options: ReadOptions) -> Reading:
    """One event. Grades are no ratings, and are left out."""
    chart = WallChart(Reading(file_name))
    players = []
    for line, words in _player_lines(text):
        if found := _PLAYER.fullmatch(words):
            players.append((line, found))
        else:
            chart.report(line, "charts.bad_go_line")
    # Those who share a place are referred to by their position in the table.
    numbers = [int(found["place"] or 0) for _, found in players]
    if len(set(numbers) - {0}) < len(numbers):
        numbers = list(range(1, len(numbers) + 1))
    tails = [found["rest"].split() for _, found in players]
    rounds, handicaps = _round_count(tails), []
    for number, (line, found), tail in zip(numbers, players, tails, strict=True):
        name = tidy(f"{found['surname']}, {found['given']}".replace("_", " "))
        chart.add(row := PlayerRow(line, number, name))
        with_handicap = _add_rounds(chart, row, ([""] * rounds + tail)[len(tail) :])
        handicaps += [(row, round_no) for round_no in with_handicap]
    if not chart.faults:
        refuse_missing_rows(chart)
    identify_players(chart)
    refuse_unpaired(chart)
    if handicaps and not _rates_handicaps(chart, handicaps[0][0].line, options):
        for row, round_no in handicaps:
            _leave_unrated(chart, row, round_no)

    tags = {tag: tidy(value) for tag, value in _TAG.findall(text)}
    days = f"Date {tags.get('DT', '').replace(',', ' to ')}"
    name = tags.get("EV", "")[:MAX_NAME_LENGTH] or PurePath(file_name).stem
    event = EventRecord(name, *event_dates([days], DateOrder(options, chart.reading)))
    return chart_reading(chart, event, lambda _: event.start, {})


def _player_lines(text: str) -> list[tuple[int, str]]:
    """Each line that is no comment, less the player's PIN at its end."""
    lines = (tidy(re.split("[;|]", line)[0]) for line in text.split("\n"))
    return [(line_no, line) for line_no, line in enumerate(lines, 1) if line]


def _round_count(tails: list[list[str]]) -> int:
    """How many columns at the right hold results. A score of 3½ before them is written 3= too."""
    rounds = 0
    for back in range(1, max(map(len, tails), default=0) + 1):
        cells = [
            tail[-back] for tail in tails if len(tail) >= back and _CELL.fullmatch(tail[-back])
        ]
        if 2 * len(cells) < len(tails):
            break
        if not all(cell.endswith("=") for cell in cells):
            rounds = back
    return rounds


def _add_rounds(chart: WallChart, row: PlayerRow, texts: list[str]) -> list[int]:
    """Give the row its cells. Returns the rounds in which it played with a handicap."""
    handicaps = []
    for round_no, text in enumerate(texts, 1):
        found = _CELL.fullmatch(text)
        if not found:
            row.unreadable_slots.add(round_no)
            chart.report(row.line, "charts.bad_go_round", text=excerpt(text), round=round_no)
            continue
        opponent, sign, colour, stones = found.groups()
        status = Status.PENDING if sign == "?" else Status.PLAYED
        if "!" in text and sign != "?":
            status = Status.UNRATED if sign == "=" else Status.FORFEIT
        has_white = {"w": True, "b": False}.get(colour.lower())
        row.cells[round_no] = result_cell(text, status, _SCORES[sign], int(opponent), has_white)
        if int(stones or 0) and row.cells[round_no].status is Status.PLAYED:
            handicaps.append(round_no)
    return handicaps


def _rates_handicaps(chart: WallChart, line: int, options: ReadOptions) -> bool:
    question = Question(
        f"handicap@{PurePath(chart.reading.file_name).name}",
        Message("charts.handicaps", place=chart.place(line)),
        {
            "rate-handicap": Message("charts.rate_handicaps"),
            "unrated-handicap": Message("charts.keep_handicaps"),
        },
    )
    return FileAnswers(options, chart.reading.to_remember).to(question) == "rate-handicap"


def _leave_unrated(chart: WallChart, row: PlayerRow, round_no: int) -> None:
    """Both sides of the game, since only one may mention the handicap."""
    for side in (row, chart.rows.get(row.cells[round_no].opponent or 0)):
        if side and (cell := side.cells.get(round_no)) and cell.status is Status.PLAYED:
            side.cells[round_no] = cell._replace(status=Status.UNRATED)
