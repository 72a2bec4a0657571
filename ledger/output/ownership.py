"""Telling a report that the ledger wrote from a file that somebody would miss.

Most formats have no room for a mark, and the first release made none, so this goes by how a file
is laid out. In doubt the answer is no. The patterns describe files as released versions wrote them,
and do not follow the catalogues: a report in other words is known by its likeness to its new
version.
"""

import csv
import io
import json
import re
import zipfile
from collections.abc import Sequence
from typing import IO

from ledger.formats.zips import ZIP_FAULTS

_OPENING_BYTES = 100_000

# How the keys of each released report begin, in CSV, JSON and workbooks. A report that is not here
# is still known by comparing it with its new version.
_GAME_LIST = "game_id,date,time,event,round,white,black,result,status,coloured,"
_KEYS = re.compile(
    "|".join(
        [
            _GAME_LIST,
            "category,rank,player,player_id,",
            "date,kind,detail,delta,",
            "entry,at,action,effect,",
            "event_id,event,start,end,games,",
            "expected,percent,k,k_reason,",
            "fault,$",
            "from,rules,topic,rule,",
            "game_id,date,kind,event,event_id,",
            "no,player,rating,.*points,rank,player_id,",
            "opponent,opponent_id,games,wins,",
            "period,start,end,games,players,",
            "player,player_id,rating,exact,",
            "player_id,player,(other_id|rating,exact),",
            "pool,pool_id,rules,",
            "rank,(start_no,)?player,player_id,",
            "result,player,player_id,expected,",
            "rules,games,brier,",
            "tiebreak,round,opponent,opponent_id,",
        ]
    )
)
_KEYS_COMPARED = 5

_FIRST_HEADING = r"(\\?#|ID|No|Game|Entry|Period|Pool|Rules|If|Opponent|Date[ |]+(Opponent|Kind))\s"
_RATINGS_TITLE = r"((.+\n){0,2}.*:\sr|R)atings\s(before\sany\sgame|(on|at\sthe\send\sof)\s\d).*\n"
_LAYOUTS = {
    "html": r'<!doctype html>\n<html lang="\w+"><meta charset="utf-8"><meta name="viewport" '
    r'content="width=device-width"><title>.*</title><style>:root\{color-scheme:light dark\}',
    "table": rf"(.+\n){{1,4}}\n *{_FIRST_HEADING}(.*\n){{1,3}}-+( {{1,2}}-+)+\n",
    "markdown": rf"## .+\n\n\| {_FIRST_HEADING}.*\n(\| --- )*\| --: (\| --[-:] )*\|\n",
    "chat": rf"{_RATINGS_TITLE}1\. .+ \d+\??( \([+-]\d+\))?\n",
    "empty list": rf"{_RATINGS_TITLE}(.+\n)?\Z",
    "toml": r'base = "\w+"\n(\w+ = [^#\s]+\n){10,}k = \[\n(    \{[^#\n]+\},\n)*\]\n\Z',
    "trf": r"012 .*\n(0[45]2 .*\n)*062 \d+\n072 \d+\n"
    r"092 Individual: (Free pairings|.*\n192 CUSTOM_\w+)\n",
}
# A title, which may be wrapped; then the end, or a blank line and the body's first two lines.
_TITLED = re.compile(r"(?P<title>(.+\n){1,3})(\Z|\n(?P<body>[| ]*(?P<word>\S*).*\n?.*))")
_BEFORE_FIGURES = re.compile(r"[#\s\d]*\D*")
_ANY_GRID = re.compile(r"\||-{3}|[;,\t].*[;,\t].*[;,\t]")
_UNTOUCHED_WORKBOOK = {
    "docProps/core.xml": b"<dc:creator></dc:creator><cp:lastModifiedBy></cp:lastModifiedBy>",
    "xl/worksheets/sheet1.xml": b'<pane ySplit="1" topLeftCell="A2"',
}


def is_ours(old: IO[bytes], new: bytes) -> bool:
    """Whether `old`, which `new` is to replace, is empty or a report as the ledger wrote it."""
    opening = _opening(old)
    if not opening or any(re.match(layout, opening) for layout in _LAYOUTS.values()):
        return True
    if opening == "[]\n":
        return True
    keys, new_keys = _keys(old), _keys(io.BytesIO(new))
    if not keys:
        return not new_keys and _has_same_title(opening, _opening(io.BytesIO(new)))
    listed = ",".join(keys) + ","
    if listed.startswith(_GAME_LIST) and _has_typed_rows(old):
        return False
    return bool(_KEYS.match(listed)) or keys[:_KEYS_COMPARED] == new_keys[:_KEYS_COMPARED]


def _opening(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(_OPENING_BYTES).decode("utf-8-sig", "replace")


def _has_same_title(old: str, new: str) -> bool:
    """For text with no telling layout, such as a player's card or a list with nobody on it."""
    was, now = _TITLED.match(old), _TITLED.match(new)
    if not (was and now and _stem(was["title"]) == _stem(now["title"])):
        return False
    # Somebody's own table of results may be called "Games" too.
    is_table = _ANY_GRID.search(was["body"] or "")
    return not is_table or was["word"] == now["word"]


def _stem(title: str) -> list[str]:
    """The words of a title up to its first date or rating, which change from week to week."""
    return str(_BEFORE_FIGURES.findall(title)[0]).split()


def _keys(file: IO[bytes]) -> Sequence[str]:
    """The keys of JSON, CSV or a workbook that no other program has saved; else none."""
    opening = _opening(file)
    if opening.startswith("PK\x03\x04"):
        return _workbook_keys(file)
    first, second = [*opening.split("\n", 2), ""][:2]
    try:
        if first == "[" and second.startswith('{"'):
            return list(json.loads(second.removesuffix(",")))
    except (ValueError, RecursionError):
        return []
    # A spreadsheet program would have ended the line with a carriage return.
    return first.split(",") if re.fullmatch(r"[a-z_]+(,[^\r]+)?", first) else []


def _workbook_keys(file: IO[bytes]) -> Sequence[str]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with zipfile.ZipFile(file) as package:
            for name, mark in _UNTOUCHED_WORKBOOK.items():
                with package.open(name) as part:
                    if mark not in part.read(_OPENING_BYTES):
                        return []
        file.seek(0)
        sheet = CalamineWorkbook.from_filelike(file).get_sheet_by_index(0, load_merged_cells=False)
        return [str(cell) for row in sheet.to_python(nrows=1) for cell in row]
    except (*ZIP_FAULTS, KeyError, CalamineError):
        return []


def _has_typed_rows(file: IO[bytes]) -> bool:
    """A list of games may have become the club's sheet. Rows added to it lack a game's number."""
    if not _opening(file).startswith(_GAME_LIST):
        return False  # not CSV
    file.seek(0)
    lines = (line.decode("utf-8", "replace") for line in file)
    try:
        rows = csv.reader(lines)
        header = next(rows)
        status = header.index("status")
        return any(len(row) != len(header) or not (row[0] and row[status]) for row in rows if row)
    except csv.Error:
        return True
