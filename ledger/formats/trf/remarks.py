"""What TRF has no columns for, kept in comment lines that other programs pass over."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from ledger.core.errors import LedgerError
from ledger.core.names import tidy
from ledger.formats.values.dates import parse_date
from ledger.formats.wallchart.chart import WallChart, WhenPlayed

_FULL_NAME = re.compile(r"### Full name of ([0-9]{1,4}): (.+)")
_NO_COLOURS = re.compile(r"### Colours not known in round ([0-9]{1,4}) for players: ([0-9 ]+)")
_WHEN = re.compile(
    r"### Round ([0-9]{1,4}), ([0-9]{1,4}) v ([0-9]{1,4}): date (none|[0-9-]{10})"
    r"(?: ([01][0-9]|2[0-3]):([0-5][0-9]):([0-5][0-9]))?, (?:no round|round (.{1,200}))"
)


def full_name_remark(number: int, name: str) -> str:
    return f"### Full name of {number}: {name}"


def no_colours_remark(round_no: int, numbers: Iterable[int]) -> str:
    listed = " ".join(map(str, sorted(numbers)))
    return f"### Colours not known in round {round_no} for players: {listed}"


def when_remark(round_no: int, white: int, black: int, when: WhenPlayed) -> str:
    """For a game that numbered rounds of one day each would misplace. A bye is against 0."""
    day, time, label = when
    clock = "" if time is None else f" {timedelta(seconds=time)!s:0>8}"
    named = f"round {tidy(label)}" if label else "no round"
    return f"### Round {round_no}, {white} v {black}: date {day or 'none'}{clock}, {named}"


def apply_remarks(comments: Iterable[tuple[int, str]], chart: WallChart) -> None:
    for _, line in comments:
        if remark := _FULL_NAME.fullmatch(line):
            row, name = chart.rows.get(int(remark[1])), tidy(remark[2])
            # Another program may have renumbered the players and kept the comments.
            if row and row.name and name.startswith(row.name):
                row.name = name
        elif remark := _NO_COLOURS.fullmatch(line):
            round_no = int(remark[1])
            for number in re.findall("[0-9]{1,4}", remark[2]):
                row = chart.rows.get(int(number))
                if row and round_no in row.cells:
                    row.cells[round_no] = row.cells[round_no]._replace(has_white=None)
        elif remark := _WHEN.fullmatch(line.rstrip()):
            with suppress(LedgerError):  # a date that does not exist: the round's own stands
                _apply_when(remark, chart)


def _apply_when(remark: re.Match[str], chart: WallChart) -> None:
    round_no, white, black = map(int, remark.group(1, 2, 3))
    cell = chart.rows[white].cells.get(round_no) if white in chart.rows else None
    if cell and (cell.opponent or 0) == black:
        day = None if remark[4] == "none" else parse_date(remark[4])
        time = 3600 * int(remark[5]) + 60 * int(remark[6]) + int(remark[7]) if remark[5] else None
        when = WhenPlayed(day, time, remark[8] and tidy(remark[8]))
        chart.when_played[round_no, white] = chart.when_played[round_no, black] = when
