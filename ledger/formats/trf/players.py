"""The player lines (`001`) of a Tournament Report File."""

import re
from functools import lru_cache

from ledger.core.errors import LedgerError
from ledger.core.names import tidy
from ledger.core.outcome import DRAW, LOSS, WIN, Outcome, Status
from ledger.formats.wallchart.chart import PlayerRow, RoundCell, WallChart, bye_cell, result_cell
from ledger.formats.wallchart.points import parse_points

NAME_START, NAME_END = 14, 47
FIRST_ROUND, ROUND_WIDTH = 91, 10

RESULT_CODES = {
    "1": (Status.PLAYED, WIN),
    "=": (Status.PLAYED, DRAW),
    "0": (Status.PLAYED, LOSS),
    "W": (Status.UNRATED, WIN),
    "D": (Status.UNRATED, DRAW),
    "L": (Status.UNRATED, LOSS),
    "+": (Status.FORFEIT, WIN),
    "-": (Status.FORFEIT, LOSS),
    " ": (Status.PENDING, LOSS),
}
BYE_CODES = {
    "U": Outcome.PAIRING_BYE,
    "F": Outcome.FULL_BYE,
    "H": Outcome.HALF_BYE,
    "Z": Outcome.ZERO_BYE,
}
# With an opponent, lichess's Z is a game in progress; the others mean "result unknown".
_OTHER_SPELLINGS = {"½": "=", "Z": " ", "X": " ", "?": " ", "*": " "}
_CELL = re.compile(r"( {0,4}[0-9]{0,4}) ([WB\- ]) (.)  ")
_YEAR = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}")
_LONGEST_OVERFLOW = 40


def read_player(chart: WallChart, line_no: int, line: str) -> PlayerRow | None:
    """Add the line's player to the chart, reporting whatever cannot be read."""
    number = line[3:9].strip()
    if not (number.isascii() and number.isdigit() and int(number)):
        chart.report(line_no, "trf.no_number")
        return None
    name, line = _aligned(line)
    rating, fide_id, born = line[48:52].strip(), line[57:68].strip(), _YEAR.search(line[69:79])
    row = PlayerRow(
        line_no,
        int(number),
        tidy(name),
        fide_id=fide_id.lstrip("0") or None if fide_id.isascii() and fide_id.isdigit() else None,
        born=int(born[0]) if born else None,
        rating=int(rating) or None if rating.isdecimal() else None,
        points=parse_points(line[80:85]),
    )
    chart.add(row)
    if _heading_is_shifted(line):
        row.unreadable = True
        chart.report(line_no, "trf.misaligned")
        return row
    for round_no, text in enumerate(_round_texts(line), 1):
        if cell := _read_cell(text):
            row.cells[round_no] = cell
        elif not text.isspace():
            row.unreadable_slots.add(round_no)
            column = FIRST_ROUND + 1 + ROUND_WIDTH * (round_no - 1)
            chart.report(line_no, "trf.bad_round", text=tidy(text), round=round_no, column=column)
    return row


def refuse_short_line(chart: WallChart, last: PlayerRow, line: str) -> None:
    """Refuse a file whose last line stops before a round in which others have met its player."""
    _name, aligned = _aligned(line)
    whole_rounds = (len(aligned) - FIRST_ROUND + 2) // ROUND_WIDTH  # up to the result's column
    for _, slot, cell in chart.pairings():
        is_lost = cell.status is not Status.PENDING or slot not in last.cells
        if cell.opponent == last.number and slot > whole_rounds and is_lost:
            raise LedgerError("trf.cut_before_round", place=chart.place(last.line), round=slot)


def _round_texts(line: str) -> list[str]:
    starts = range(FIRST_ROUND, len(line), ROUND_WIDTH)
    return [line[start : start + ROUND_WIDTH].ljust(ROUND_WIDTH) for start in starts]


@lru_cache(maxsize=8192)
def _read_cell(text: str) -> RoundCell | None:
    match = _CELL.fullmatch(text.upper())
    if not match or len(match[1]) != 4 or text.isspace():
        return None
    opponent, colour, code = int(match[1].strip() or 0), match[2], match[3]
    shown = tidy(text)
    if not opponent and code in BYE_CODES:
        return bye_cell(shown, BYE_CODES[code])
    if code in "UFH":
        # Sound only against a dummy player; otherwise the opponent's side will disagree.
        return bye_cell(shown, BYE_CODES[code])._replace(opponent=opponent)
    result = RESULT_CODES.get(_OTHER_SPELLINGS.get(code, code))
    if result is None:
        return None
    return result_cell(shown, *result, opponent, colour == "W" if colour in "WB" else None)


def _heading_is_shifted(line: str) -> bool:
    rating = line[48:52].strip()
    garbled_rating = not rating.isdecimal() and any(map(str.isdigit, rating))
    return garbled_rating or bool((line[NAME_END : NAME_END + 1] + line[52:53]).strip())


def _faults(line: str) -> int:
    cells = sum(not (text.isspace() or _read_cell(text)) for text in _round_texts(line))
    points_are_shifted = bool(line[80:84].strip()) and not line[83:84].isdigit()
    # A shift by one round's width leaves every cell readable, with the first in the rank's place.
    rank_is_shifted = bool(line[85:89].strip(" .0123456789"))
    return cells + _heading_is_shifted(line) + points_are_shifted + rank_is_shifted


def _aligned(line: str) -> tuple[str, str]:
    """The name, and the line with everything after the name in its proper column."""

    def with_name_ending_at(end: int) -> tuple[str, str]:
        return line[NAME_START:end], " " * NAME_END + line[end:]

    readings = [with_name_ending_at(NAME_END)]
    if not _faults(line):
        return readings[0]
    # Some programs count columns in bytes of UTF-8.
    by_bytes = line.encode(errors="replace")[:NAME_END].decode(errors="ignore")
    readings.append(with_name_ending_at(len(by_bytes)))
    # Others let a long name push the rest of the line along.
    for end in range(NAME_END + 1, min(len(line), NAME_END + _LONGEST_OVERFLOW)):
        if line[end - 1].isdigit() or line[end - 2 : end] == "  ":
            break
        if line[end] == " " and not _faults((overflowing := with_name_ending_at(end))[1]):
            readings.append(overflowing)
    return min(readings, key=lambda reading: _faults(reading[1]))
