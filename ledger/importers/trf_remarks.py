"""What TRF has no columns for, kept in comment lines that other programs pass over."""

import re
from collections.abc import Iterable

from ledger.importers.wallchart import Chart
from ledger.names import tidy

_FULL_NAME = re.compile(r"### Full name of ([0-9]{1,4}): (.+)")
_NO_COLOURS = re.compile(r"### Colours not known in round ([0-9]{1,4}) for players: ([0-9 ]+)")


def full_name_remark(number: int, name: str) -> str:
    return f"### Full name of {number}: {name}"


def no_colours_remark(round_no: int, numbers: Iterable[int]) -> str:
    listed = " ".join(map(str, sorted(numbers)))
    return f"### Colours not known in round {round_no} for players: {listed}"


def apply_remarks(comments: Iterable[tuple[int, str]], chart: Chart) -> None:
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
