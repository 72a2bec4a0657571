"""JSON records as a grid: a list of them, one on each line, or a list under one key."""

import json
import re
from collections.abc import Generator, Iterator
from functools import partial
from typing import Any

from ledger.core.errors import LedgerError
from ledger.formats.grid.rows import BETWEEN_ITEMS, BETWEEN_LISTS, HEAD_ROWS, Grid, Row, row_chunks
from ledger.formats.limits import MAX_COLUMNS
from ledger.formats.records import place

_OPENING = re.compile(r'\s*+(?:(?:\[\s*+)?\{\s*+"[^"\n]*+"\s*+:|\[\s*+\]\s*+\Z)')
_LIST_OF_GAMES = re.compile(
    r'"(?:games|matches|results|plays|records|rows|items|data)"\s*+:\s*+(?=\[\s*+\{)', re.I
)
_GAP = re.compile(r"[\s,]*+")
_SCORE_KEY = re.compile("score|point|place|result|set|game", re.IGNORECASE)
_WORDS = {None: "", True: "true", False: "false"}
# Numbers stay as they are written, like every other cell.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str)


def is_json(text: str) -> bool:
    return _OPENING.match(text) is not None


def json_grid(file_name: str, text: str) -> Grid:
    """A header of every key, and a row for each record, at the line on which that starts."""
    columns: dict[str, int] = {}
    shared: dict[str, str] = {}
    lines: list[int] = [1]
    rows: list[Row] = [[]]
    line, counted = 1, 0
    try:
        for start, record in _records(text):
            line, counted = line + text.count("\n", counted, start), start
            if not isinstance(record, dict):
                raise LedgerError("files.no_json_record", place=place(file_name, line))
            cells = _cells(record)
            for key in () if cells.keys() <= columns.keys() else cells:
                columns.setdefault(key, len(columns))
            if len(columns) > MAX_COLUMNS:
                raise LedgerError("files.no_json_record", place=place(file_name, line))
            texts = [cells.get(key, "") for key in columns]
            lines.append(line)
            rows.append(list(map(shared.setdefault, texts, texts)))
    except (json.JSONDecodeError, RecursionError) as error:
        where = place(file_name, getattr(error, "lineno", line))
        raise LedgerError("files.bad_json", place=where) from None
    if not columns:
        raise LedgerError("files.empty", file=file_name)
    rows[0] += columns
    for row in rows:
        row += [""] * (len(columns) - len(row))
    return Grid(file_name, rows[:HEAD_ROWS], partial(row_chunks, lines, rows))


def _records(text: str) -> Iterator[tuple[int, Any]]:
    """Each record with its position, which decoding the whole text would not give."""
    at = _after_gap(text, 0)
    if text[at] == "{" and (games := _LIST_OF_GAMES.search(text)):
        whole, end = _DECODER.raw_decode(text, at)
        if _after_gap(text, end) == len(text) and games[0].split('"')[1] in whole:
            yield from _listed(text, games.end())
            return
    if text[at] == "[":
        end = yield from _listed(text, at)
        if _after_gap(text, end) < len(text):
            raise json.JSONDecodeError("", text, _after_gap(text, end))
        return
    while at < len(text):
        record, end = _DECODER.raw_decode(text, at)
        yield at, record
        at = _after_gap(text, end)


def _listed(text: str, start: int) -> Generator[tuple[int, Any], None, int]:
    """The records of the list that opens at `start`. Returns where it ends."""
    at = _after_gap(text, start + 1)
    while not text.startswith("]", at):
        record, end = _DECODER.raw_decode(text, at)
        yield at, record
        at = _after_gap(text, end)
    return at + 1


def _after_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _cells(record: dict[str, Any], prefix: str = "") -> dict[str, str]:
    """What is nested gets a longer key: "white name", "players 2 score"."""
    cells = {}
    for key, value in record.items():
        if type(value) is str:
            cells[prefix + key] = value
        elif isinstance(value, dict):
            cells |= _cells(value, f"{prefix}{key} ")
        elif isinstance(value, list) and _holds_records(value):
            cells |= _cells({str(n): each for n, each in enumerate(value, 1)}, f"{prefix}{key} ")
        else:
            cells[prefix + key] = _text(value, _SCORE_KEY.search(key) is not None)
    return cells


def _holds_records(values: list[Any]) -> bool:
    return any(
        isinstance(each, dict) or (isinstance(each, list) and _holds_records(each))
        for each in values
    )


def _text(value: Any, is_score: bool) -> str:
    """A score of [10, 6] is 10-6. Other lists are joined by characters that no name has."""
    if not isinstance(value, list):
        return value if isinstance(value, str) else _WORDS[value]
    texts = [_text(each, is_score) for each in value]
    if list in map(type, value):
        return BETWEEN_LISTS.join(texts)
    is_numbers = is_score and all(re.fullmatch(r"-?[0-9.]+", each) for each in texts)
    return ("-" if is_numbers else BETWEEN_ITEMS).join(texts)
