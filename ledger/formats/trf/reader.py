"""Reads FIDE's Tournament Report File: TRF06, TRF16 and TRF26, with the XX and BB extensions."""

import re
from collections import defaultdict
from itertools import pairwise
from pathlib import PurePath

from ledger.core.errors import LedgerError
from ledger.core.names import MAX_NAME_LENGTH, tidy
from ledger.core.outcome import Scoring
from ledger.formats.cut_off import cut_off
from ledger.formats.records import EventRecord, Reading, ReadOptions, place
from ledger.formats.trf import settings
from ledger.formats.trf.dates import Schedule, read_schedule
from ledger.formats.trf.players import FIRST_ROUND, read_player, whole_rounds
from ledger.formats.trf.remarks import apply_remarks
from ledger.formats.trf.settings import Records, number_in, value_of
from ledger.formats.wallchart.chart import WallChart, refuse_missing_rows, refuse_short_last_row
from ledger.formats.wallchart.games import chart_reading, identify_players, refuse_unpaired
from ledger.formats.wallchart.points import drop_future_byes, reconcile_points

_OPENING = 200_000  # characters; team and national records can come before the players
_PLAYER_LINE = re.compile(r"(?<![^\r\n\ufeff])001 (?:[ 0-9]{3}[0-9]) [^\r\n\t]{38}")
_INDENTED = re.compile(r"^[ \t\ufeff]++(?=(?:001|[01][0-9]2|XX[RS]|BB[A-Z]) )", re.MULTILINE)
# What is left of a player's line after a mail program or an editor has wrapped it.
_WRAPPED = re.compile(r"(?!001 )(?=.*[0-9] [wb] [10=+WDL-])[0-9wbWDLUFHZ=+./ -]+")
_HEADER_LINE = re.compile(r"(?<![^\r\n\ufeff])(0[1-9]2|1[0-4]2|XX[RCS])(?= |\r|\n)")


def is_trf(text: str) -> bool:
    """True also for a file cut off before its players, so that it can be refused as such."""
    opening = _INDENTED.sub("", text[:_OPENING]).lstrip("\ufeff \r\n")
    if _PLAYER_LINE.search(opening):
        return True
    codes = {line[:4].rstrip() for line in _lines(opening[:2000])[:3]}
    return opening.startswith("012 ") and all(
        _HEADER_LINE.match(f"{code} ") or len(code) < 3 for code in codes
    )


def read_trf(file_name: str, text: str, options: ReadOptions) -> Reading:
    """One event: its entrants, and its games and byes in round order."""
    lines = _lines(_INDENTED.sub("", text).lstrip("\ufeff").rstrip("\x1a"))
    _refuse_wrapped(file_name, lines)
    records: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for line_no, line in enumerate(lines, 1):
        records[line[:3].upper()].append((line_no, line))
    chart = _read_players(file_name, records, len(lines))
    apply_remarks(records.get("###", ()), chart)
    identify_players(chart)
    refuse_unpaired(chart)
    scoring = _score(records, chart)

    name = (tidy(value_of(records, "012")) or PurePath(file_name).stem)[:MAX_NAME_LENGTH]
    schedule, to_remember = _schedule(records, chart, options)
    last_round = max(max(row.cells, default=0) for row in chart.rows.values())
    planned = number_in(records, "142", "XXR")
    event = EventRecord(
        name,
        schedule.start,
        schedule.end,
        settings.read_system(records),
        max(planned, last_round) if planned else None,
        settings.read_tiebreaks(records),
        scoring,
    )
    start_numbers = {number: number for number in chart.rows}
    reading = chart_reading(chart, event, schedule.days(last_round).get, start_numbers)
    reading.to_remember = to_remember
    reading.online_ratings = settings.is_from_online_site(records)
    return reading


def _schedule(
    records: Records, chart: WallChart, options: ReadOptions
) -> tuple[Schedule, dict[str, str]]:
    """The dates, and any answers about them that will hold again."""
    start, end = value_of(records, "042"), value_of(records, "052")
    rounds = records["132"][-1][1] if "132" in records else ""
    dated = Reading(chart.file_name, notes=chart.notes)
    return read_schedule(start, end, rounds, options, dated), dated.to_remember


def _lines(text: str) -> list[str]:
    # Not splitlines(), which also breaks at characters that a wrongly decoded name can hold.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _refuse_wrapped(file_name: str, lines: list[str]) -> None:
    for line_no, (before, line) in enumerate(pairwise(lines), 2):
        if before.startswith("001 ") and _WRAPPED.fullmatch(line):
            raise LedgerError(
                f"{place(file_name, line_no)}: these results belong at the end of the line above; "
                "export the file again, and do not let an editor or a mail program wrap its lines."
            )


def _read_players(file_name: str, records: Records, line_count: int) -> WallChart:
    chart = WallChart(file_name)
    player_lines = records.get("001", ())
    if not player_lines:
        raise cut_off(file_name, max(1, line_count - 1), "it has no player lines")
    for line_no, line in player_lines:
        is_unterminated = line_no == line_count
        if is_unterminated and len(line) < FIRST_ROUND - 10:
            raise cut_off(file_name, line_no, "it ends in the middle of a player's line")
        row = read_player(chart, line_no, line)
        if row and is_unterminated:
            refuse_short_last_row(chart, row, whole_rounds(line))
    if not chart.rows:
        raise LedgerError(str(chart.problems()[0]))
    # A line whose number cannot be read has been reported, and is not missing.
    if len(chart.rows) == len(player_lines):
        refuse_missing_rows(chart)
    announced = number_in(records, "062")
    if announced and announced > len(player_lines):
        chart.notes.append(f"The file announces {announced} players but lists {len(player_lines)}.")
    return chart


def _score(records: Records, chart: WallChart) -> Scoring | None:
    stated, bye_is_stated = settings.read_scoring(records, chart.notes)
    # In a team event, the numbers in these records stand for teams.
    if settings.is_team_event(records):
        chart.notes.append("This is a team event: its individual games were read, not its matches.")
    else:
        settings.add_listed_byes(records, chart)
        settings.add_unusual_points(records, chart, stated or Scoring())
    scoring = reconcile_points(chart, stated, bye_is_stated=bye_is_stated)
    drop_future_byes(chart, scoring or Scoring())
    return scoring
