"""Reads FIDE's Tournament Report File: TRF06, TRF16 and TRF26, with the XX and BB extensions."""

import re
from collections import defaultdict
from itertools import pairwise
from pathlib import PurePath

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.names import MAX_NAME_LENGTH, tidy
from ledger.core.outcome import Scoring
from ledger.formats.records import EventRecord, Reading, ReadOptions, located, place
from ledger.formats.trf import settings
from ledger.formats.trf.dates import read_schedule
from ledger.formats.trf.players import FIRST_ROUND, read_player, refuse_short_line
from ledger.formats.trf.remarks import apply_remarks
from ledger.formats.trf.settings import Records, number_in, value_of
from ledger.formats.trf.teams import read_teams
from ledger.formats.wallchart.chart import WallChart, refuse_missing_rows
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
    codes = {line[:4].rstrip() for line in opening[:2000].split("\n")[:3]}
    return opening.startswith("012 ") and all(
        _HEADER_LINE.match(f"{code} ") or len(code) < 3 for code in codes
    )


def read_trf(file_name: str, text: str, options: ReadOptions) -> Reading:
    """One event: its entrants, and its games and byes in round order."""
    # Not splitlines(), which also breaks at characters that a wrongly decoded name can hold.
    lines = _INDENTED.sub("", text).lstrip("\ufeff").rstrip("\x1a").split("\n")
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
    schedule = read_schedule(records, options, chart.reading)
    last_round = max(max(row.cells, default=0) for row in chart.rows.values())
    planned = number_in(records, "142", "XXR")
    event = EventRecord(
        name,
        schedule.start,
        schedule.end,
        settings.read_system(records),
        max(planned, last_round) if planned else None,
        scoring=scoring,
    )
    if settings.is_team_event(records):
        event.teams = read_teams(records, chart)
    else:
        event.tiebreaks = settings.read_tiebreaks(records)
    start_numbers = {number: number for number in chart.rows}
    reading = chart_reading(chart, event, schedule.days(last_round).get, start_numbers)
    reading.online_ratings = settings.is_from_online_site(records)
    return reading


def _refuse_wrapped(file_name: str, lines: list[str]) -> None:
    for line_no, (before, line) in enumerate(pairwise(lines), 2):
        if before.startswith("001 ") and _WRAPPED.fullmatch(line):
            raise LedgerError("trf.wrapped", place=place(file_name, line_no))


def _read_players(file_name: str, records: Records, line_count: int) -> WallChart:
    chart = WallChart(Reading(file_name))
    player_lines = records.get("001", ())
    if not player_lines:
        raise LedgerError("trf.cut_before_players", place=chart.place(max(1, line_count - 1)))
    for line_no, line in player_lines:
        is_unterminated = line_no == line_count
        if is_unterminated and len(line) < FIRST_ROUND - 10:
            raise LedgerError("files.cut_in_player", place=chart.place(line_no))
        row = read_player(chart, line_no, line)
        if row and is_unterminated:
            refuse_short_line(chart, row, line)
    if not chart.rows:
        raise LedgerError(located(file_name, chart.faults)[0].located)
    # A line whose number cannot be read has been reported, and is not missing.
    if len(chart.rows) == len(player_lines):
        refuse_missing_rows(chart)
    announced = number_in(records, "062")
    if announced and announced > len(player_lines):
        note = Message("trf.fewer_players", announced=announced, listed=len(player_lines))
        chart.reading.notes.append(note)
    return chart


def _score(records: Records, chart: WallChart) -> Scoring | None:
    stated, bye_is_stated = settings.read_scoring(records, chart.reading.notes)
    # In a team event, the numbers in these records stand for teams.
    if not settings.is_team_event(records):
        settings.add_listed_byes(records, chart)
        settings.add_unusual_points(records, chart, stated or Scoring())
    scoring = reconcile_points(chart, stated, bye_is_stated=bye_is_stated)
    drop_future_byes(chart, scoring or Scoring())
    return scoring
