"""What a Tournament Report File says of its event's system, tie-breaks and scoring."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from ledger.core.messages import Message
from ledger.core.outcome import Outcome, Scoring, Status, System
from ledger.formats.trf.players import BYE_CODES, RESULT_CODES
from ledger.formats.wallchart.chart import PlayerRow, WallChart, bye_cell
from ledger.formats.wallchart.points import cell_points, parse_points

# The lines of each record type, with their line numbers.
Records = Mapping[str, Sequence[tuple[int, str]]]

_SYSTEM_WORDS = {
    System.FREE: "FREE PAIRINGS|KNOCK|SCHEVENINGEN|SCHILLER|K\\.O\\.",
    System.SWISS: "SWISS|DUTCH|DUBOV|BURSTEIN|SCHWEIZER|SUIZO|SUISSE|SVIZZERO",
    System.ROUND_ROBIN: "ROBIN|BERGER|ALL.PLAY.ALL|RUNDENTURNIER|RUNDENSYSTEM",
}
# The field of `Scoring` that each key of records 162, XXS and BB sets.
_SCORING_FIELDS = {
    **dict.fromkeys(["W", "WW", "BW", "BBW"], "win"),
    **dict.fromkeys(["D", "WD", "BD", "BBD"], "draw"),
    **dict.fromkeys(["L", "WL", "BL", "BBL"], "loss"),
    **dict.fromkeys(["P", "PAB", "U", "BBU"], "pairing_bye"),
    **dict.fromkeys(["A", "Z", "ZPB", "BBZ"], "absence"),
}
# Results that always follow another's value here, whatever the file would like.
_TIED_FIELDS = {
    **dict.fromkeys(["FW", "FPB", "F", "+"], "win"),
    **dict.fromkeys(["HPB", "H"], "draw"),
    **dict.fromkeys(["FL", "BBF", "-"], "absence"),
}
_SETTING = re.compile(r"(?<![A-Z])([A-Z]{1,3})[ =]{0,6}(-?[0-9.]{1,8})")
_NUMBER = re.compile(r"[0-9]{1,6}")


def value_of(records: Records, *codes: str) -> str:
    """The last value given for the first of these record types that has one."""
    for code in codes:
        for _, line in reversed(records.get(code, ())):
            if value := line[3:].strip():
                return value
    return ""


def number_in(records: Records, *codes: str) -> int | None:
    found = _NUMBER.match(value_of(records, *codes))
    return int(found[0]) or None if found else None


def is_team_event(records: Records) -> bool:
    return bool(value_of(records, "310", "013")) or "TEAM" in value_of(records, "192").upper()


def is_from_online_site(records: Records) -> bool:
    """lichess gives its address as the city and the arbiter, and its name as the federation."""
    origin = " ".join(value_of(records, code) for code in ("022", "032", "102")).lower()
    return "lichess" in origin or "chess.com" in origin


def read_system(records: Records) -> System | None:
    for code in ("192", "092"):
        for system, words in _SYSTEM_WORDS.items():
            if re.search(words, value_of(records, code).upper()):
                # When teams play all, their players do not.
                by_teams = system is System.ROUND_ROBIN and is_team_event(records)
                return System.FREE if by_teams else system
    return None


def read_tiebreaks(records: Records) -> str | None:
    listed = value_of(records, "212", "202").upper().replace(",", " ").split()
    return ",".join(code for code in listed if code != "PTS") or None


def read_scoring(records: Records, notes: list[Message]) -> tuple[Scoring | None, bool]:
    """The scoring that the file states, and whether it states the pairing bye's worth."""
    settings = dict(_scoring_settings(records))
    values = {_SCORING_FIELDS[key]: settings[key] for key in settings if key in _SCORING_FIELDS}
    bye_is_stated = "pairing_bye" in values
    # JaVaFo alone leaves the pairing bye at one point when a win is worth more.
    if "win" in values and "XXS" not in records:
        values.setdefault("pairing_bye", values["win"])
    scoring = Scoring(**values)
    fields = _SCORING_FIELDS | _TIED_FIELDS
    if unmet := [
        key for key in settings if key in fields and settings[key] != getattr(scoring, fields[key])
    ]:
        notes.append(Message("trf.unused_scoring", keys=unmet))
    return scoring if values else None, bye_is_stated


def _scoring_settings(records: Records) -> Iterator[tuple[str, Fraction]]:
    written = [
        (line_no, key, value)
        for code in ("XXS", "162")
        for line_no, line in records.get(code, ())
        for key, value in _SETTING.findall(line[3:].upper())
    ]
    for code in ("BBW", "BBD", "BBL", "BBZ", "BBF", "BBU"):
        written += [(line_no, code, line[3:]) for line_no, line in records.get(code, ())]
    if not is_team_event(records):
        written += [
            (line_no, line[4:5].upper(), line[13:17])
            for line_no, line in records.get("299", ())
            if not numbers_in(line[17:])
        ]
    for _, key, value in sorted(written, key=lambda setting: setting[0]):
        if (points := parse_points(value)) is not None:
            yield key, points


def numbers_in(text: str) -> list[int]:
    return [number for number in map(int, _NUMBER.findall(text)) if number]


def _listed_rows(chart: WallChart, line_no: int, text: str) -> Iterator[PlayerRow]:
    for number in numbers_in(text):
        if number in chart.rows:
            yield chart.rows[number]
        else:
            chart.report(line_no, "trf.no_such_number", number=number)


def add_listed_byes(records: Records, chart: WallChart) -> None:
    """Record 240: byes that the player lines may have left blank."""
    for line_no, line in records.get("240", ()):
        bye, rounds = BYE_CODES.get(line[4:5].upper()), numbers_in(line[5:9])
        if bye and rounds:
            for row in _listed_rows(chart, line_no, line[9:]):
                cell = row.cells.get(rounds[0])
                if cell is None or (cell.status is Status.BYE and cell.bye is None):
                    row.cells[rounds[0]] = bye_cell(line[4], bye)


def add_unusual_points(records: Records, chart: WallChart, scoring: Scoring) -> None:
    """Record 299: a bonus or penalty, or other points than usual for one player's result."""
    awards: dict[tuple[PlayerRow, str, int], Fraction] = {}
    for line_no, line in records.get("299", ()):
        kind, points = line[4:5].strip().upper(), parse_points(line[12:18])
        rounds = numbers_in(line[18:22])
        for row in _listed_rows(chart, line_no, line[22:]):
            if points is None:
                chart.report(line_no, "trf.bad_points")
            elif not kind:
                row.bonus += points
            else:
                awards[row, kind, rounds[0] if rounds else 0] = points
    for (row, kind, round_no), points in awards.items():
        slots = [round_no] if round_no else _rounds_with(row, kind)
        usual = [cell_points(row.cells[slot], scoring) for slot in slots if slot in row.cells]
        row.bonus += points * len(usual) - sum(usual)


def _rounds_with(row: PlayerRow, kind: str) -> list[int]:
    bye: Outcome | None = BYE_CODES.get(kind)
    result = RESULT_CODES.get({"W": "1", "D": "=", "L": "0"}.get(kind, kind))
    return [
        slot
        for slot, cell in row.cells.items()
        if (bye and cell.bye is bye) or (cell.status, cell.score) == result
    ]
