"""Reads FIDE's rating lists in their TXT form, zipped or not, a line at a time."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO

from ledger.core.errors import LedgerError, Problem
from ledger.core.messages import Message
from ledger.core.names import name_key, tidy
from ledger.formats.limits import MAX_LIST_BYTES, MAX_LIST_LINE_BYTES, MEGABYTE
from ledger.formats.records import ListSelection, Person, Roster, RosterEntry, place
from ledger.formats.values.cells import read_hundredths
from ledger.formats.zips import ZIP_FAULTS

_ZIP_SIGNATURE = b"PK\x03\x04"
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_HEADER = re.compile(rb"ID Number  +Name  +Fed ", re.IGNORECASE)
_XML_ROOT = b"<playerslist"
_LABEL = re.compile(r"id number|\S+")
_MONTH = re.compile(r"[a-z]{3}[0-9]{2}")
_LABELS_BY_SPEED = {"standard": ("srtng", "sk"), "rapid": ("rrtng", "rk"), "blitz": ("brtng", "bk")}
_FEDERATION = re.compile("[A-Za-z]{3} ")
_NOT_ALPHANUMERIC = bytes(code for code in range(128) if not chr(code).isalnum())


@dataclass(frozen=True, slots=True)
class _Columns:
    fide_id: slice
    name: slice
    federation: slice
    rating: slice
    k: slice
    born: slice
    year: int | None  # a combined list does not say


def is_fide_list(data: bytes) -> bool:
    """True also for the XML form and a damaged download, so that they are refused as such."""
    try:
        with _opened(data) as (stream, _):
            opening = stream.read(MAX_LIST_LINE_BYTES).removeprefix(_BYTE_ORDER_MARK)
    except ZIP_FAULTS:
        return re.search(rb"(?:players|rating)_list\w*\.txt", data[:200]) is not None
    return bool(_HEADER.match(opening)) or _XML_ROOT in opening


def read_fide_list(file_name: str, data: bytes, selection: ListSelection) -> Roster:
    """The selected players. The list counts one month's games only, so `games` stays None."""
    try:
        with _opened(data) as (stream, unpacked_size):
            if unpacked_size > MAX_LIST_BYTES:
                raise LedgerError(
                    "rosters.fide_too_large", file=file_name, megabytes=MAX_LIST_BYTES // MEGABYTE
                )
            return _read(file_name, stream, selection)
    except ZIP_FAULTS:
        raise LedgerError("rosters.fide_damaged", file=file_name) from None


@contextmanager
def _opened(data: bytes) -> Iterator[tuple[IO[bytes], int]]:
    """The list and its size. zipfile never unpacks more than the size that an archive declares."""
    if not data.startswith(_ZIP_SIGNATURE):
        yield io.BytesIO(data), len(data)
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        usual_methods = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        members = [each for each in archive.infolist() if each.compress_type in usual_methods]
        if not members:
            raise zipfile.BadZipFile
        largest = max(members, key=lambda member: member.file_size)
        with archive.open(largest) as stream:
            # ZipExtFile finds the ends of lines in Python, several times slower.
            yield io.BufferedReader(stream, 1 << 20), largest.file_size  # type: ignore[type-var]


def _read(file_name: str, stream: IO[bytes], selection: ListSelection) -> Roster:
    header = stream.readline(MAX_LIST_LINE_BYTES).removeprefix(_BYTE_ORDER_MARK)
    columns = _columns(file_name, header, selection.speed)
    roster = Roster(file_name, year=columns.year)
    federations = {federation.upper() for federation in selection.federations}
    by_name: dict[str, dict[int, str]] = defaultdict(dict)  # the lines that have each name
    chosen: dict[int, str] = {}
    for line_no, line in _likely_lines(file_name, stream, columns, selection):
        if (
            line[columns.fide_id].strip() in selection.fide_ids
            or line[columns.federation].strip().upper() in federations
        ):
            chosen[line_no] = line
        if selection.name_keys and (key := name_key(line[columns.name])) in selection.name_keys:
            by_name[key][line_no] = line
    unsettled = []
    for holders in by_name.values():
        if len(holders) == 1:
            chosen.update(holders)
        elif chosen.keys().isdisjoint(holders):
            name = tidy(holders[min(holders)][columns.name])
            unsettled.append(Message("rosters.fide_namesake", name=name, count=len(holders)))
    for line_no, line in sorted(chosen.items()):
        try:
            roster.entries.append(_entry(line_no, line, columns))
        except LedgerError as fault:
            roster.problems.append(Problem(place(file_name, line_no), fault.message))
    if unsettled:
        roster.notes.append(Message("rosters.fide_namesakes", names=unsettled))
    if not chosen and not unsettled:
        roster.notes.append(Message("rosters.fide_none_listed"))
    listed = {line[columns.fide_id].strip() for line in chosen.values()}
    if absent := sorted(selection.fide_ids - listed):
        roster.notes.append(Message("rosters.fide_ids_absent", ids=absent))
    return roster


def _columns(file_name: str, header: bytes, speed: str) -> _Columns:
    """Positions come from the header, since they have changed over the years."""
    found = list(_LABEL.finditer(header.decode("latin-1").lower()))
    ends = [label.start() for label in found[1:]] + [MAX_LIST_LINE_BYTES]
    spans = {label[0]: slice(label.start(), end) for label, end in zip(found, ends, strict=False)}
    # A list of one rating heads that column with its month.
    month = next((label for label in spans if _MONTH.fullmatch(label)), "")
    rating_label, k_label = _LABELS_BY_SPEED.get(speed, _LABELS_BY_SPEED["standard"])
    rating = spans.get(rating_label) or spans.get(month)
    k = spans.get(k_label) or spans.get("k") or slice(0)
    if not (_HEADER.match(header) and rating and "b-day" in spans):
        raise LedgerError("rosters.fide_not_txt", file=file_name)
    year = 2000 + int(month[-2:]) if month else None
    return _Columns(
        spans["id number"], spans["name"], spans["fed"], rating, k, spans["b-day"], year
    )


def _likely_lines(
    file_name: str, stream: IO[bytes], columns: _Columns, selection: ListSelection
) -> Iterator[tuple[int, str]]:
    """Every selected line and a few more, sifted without decoding two million names."""
    fide_ids = {fide_id.encode() for fide_id in selection.fide_ids}
    federations = {federation.upper().encode() for federation in selection.federations}
    anagrams = {bytes(sorted(key.encode())) for key in selection.name_keys}
    id_column, name_column, federation_column = columns.fide_id, columns.name, columns.federation
    line_no = 1
    while line := stream.readline(MAX_LIST_LINE_BYTES):
        line_no += 1
        if not line.endswith(b"\n"):
            _check_unterminated(file_name, line_no, line, columns)
        if (
            line[id_column].strip() in fide_ids
            or line[federation_column].strip().upper() in federations
            or not line.isascii()
            or (anagrams and _anagram(line[name_column]) in anagrams)
        ):
            yield line_no, _decoded(line, columns)


def _anagram(name: bytes) -> bytes:
    return bytes(sorted(name.translate(None, _NOT_ALPHANUMERIC).lower()))


def _check_unterminated(file_name: str, line_no: int, line: bytes, columns: _Columns) -> None:
    if len(line) == MAX_LIST_LINE_BYTES:
        raise LedgerError("rosters.fide_long_line", place=place(file_name, line_no))
    if line.strip(b" \r\x1a") and len(line) < columns.born.start + len("YYYY"):
        raise LedgerError("files.cut_in_player", place=place(file_name, line_no))


def _decoded(line: bytes, columns: _Columns) -> str:
    """The line with its columns counted in characters, even if it was padded by bytes."""
    try:
        text = line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
    start = columns.federation.start
    if _FEDERATION.match(text, start) and text[start - 1] == " ":
        return text
    return line[:start].decode(errors="ignore").ljust(start) + line[start:].decode(errors="ignore")


def _entry(line_no: int, line: str, columns: _Columns) -> RosterEntry:
    fide_id, name = line[columns.fide_id].strip(), tidy(line[columns.name])
    born = line[columns.born].strip()
    rating = line[columns.rating].rstrip()
    is_aligned = re.fullmatch("[0-9]{0,4}", rating) and re.fullmatch("([0-9]{4}|0?)", born)
    if not (name and fide_id.isascii() and fide_id.isdigit() and is_aligned):
        raise LedgerError("rosters.fide_misaligned")
    person = Person(name, fide_id.lstrip("0") or None, int(born or 0) or None)
    hundredths, k = read_hundredths(rating), line[columns.k].strip()
    return RosterEntry(
        line_no, person, hundredths, k=int(k) if hundredths and k.isdecimal() else None
    )
