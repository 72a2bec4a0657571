"""A table of players: names, with ratings, games, years of birth and FIDE IDs where known."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import PurePath
from typing import TypeVar

from ledger.core.errors import LedgerError, Problem, UnknownColumns
from ledger.core.messages import Message
from ledger.core.questions import NO_RATING, Question
from ledger.formats.columns import named_columns
from ledger.formats.columns.advice import advised
from ledger.formats.columns.headers import (
    FIDE_ID_WORDS,
    NAME_WORDS,
    PLAYER_WORDS,
    RATING_WORDS,
    heading_key,
    read_headings,
)
from ledger.formats.grid.rows import HEADER_ROWS, Grid, Row, filled, is_total
from ledger.formats.notes import RowNotes
from ledger.formats.records import Person, ReadOptions, Roster, RosterEntry
from ledger.formats.remembered import FileAnswers
from ledger.formats.roster.list_date import list_date
from ledger.formats.values.cells import (
    excerpt,
    folded,
    has_no_value,
    is_formula_error,
    or_none,
    read_fide_id,
    read_game_count,
    read_hundredths,
    unguarded,
)
from ledger.formats.values.dates import read_date
from ledger.formats.values.people import NO_PLAYER_NOTE, checked_name, no_person

Value = TypeVar("Value")

_ROWS_SHOWN = 5
_BIRTH_YEARS = range(1800, 2200)
_FOOTER = re.compile(r"^\W+$|: |\d[-/.]\d+[-/.]\d")  # "-----", "Updated: May", "As of 1.3.2026"
_COMMENT = re.compile(r" *#(?![0-9])")
_OWN = "(?:club|current|start|starting|opening|initial)?"
# "ECF rating" and "Elo (Oct 2026)" hold one; "Rating change" and "Peak Elo" do not.
_MENTIONS_RATING = re.compile(
    r"(?!.*(?:change|diff|gain|peak|best|max|min|high|low|perf|date|code|type|[+±]|\b(?:id|no)\b))"
    r".*(?<![a-z])(?:rating|rtg|elo|dwz)(?![a-z]).*"
)
_LIKE_A_RATING = re.compile(r"(?:[1-9]|[12][.,]?[0-9])[0-9]{2}(?:[.,][0-9]{1,2})?")
_OTHER_FIGURES = re.compile(r"#|\b(?:id|no|nr|number|code|plz|zip)\b|code|year|since|joined|fee")
# Where two columns could have one role, the heading that comes earlier here takes it.
_HEADINGS = {
    "first_name": ("(?:first|given|fore|christian)names?|first|vorname|prenom|nombredepila",),
    "last_name": ("(?:last|family|sur)name|last|nachname|familienname|apellidos?|nomdefamille",),
    "name": (
        f"(?:full|{PLAYER_WORDS})?(?:{NAME_WORDS})|nombrecompleto|nomcomplet"
        "|nombreyapellidos?|apellidos?y?nombre|nom(?:et)?prenom|namevorname|nombredeljugador",
        PLAYER_WORDS,  # beside a name, it is the player's number
        "member(?:name)?|socio|mitglied|membre|teilnehmer",
        "team|equipo|mannschaft|equipe",
    ),
    "rating": (
        "exact",
        f"{_OWN}rating|rtg",
        f"{_OWN}elo",
        f"{RATING_WORDS}|rtgi|rtgn|(?:standard|national)(?:rating|elo)",
    ),
    "games": (
        "(?:total|rated|numberof|noof)?games(?:played)?|partidas(?:jugadas)?|partien|spiele|parties",
        "played|matches|gms",
    ),
    "born": (
        "born|birth(?:year|date|day)?|(?:year|date)ofbirth|yob|dob|bday|nacido|"
        "(?:(?:ano|fecha)(?:de)?)?nacimiento|geb|geboren|geburts(?:jahr|datum|tag)|jahrgang|"
        "(?:(?:annee|date)(?:de)?)?naissance|nee?le",
    ),
    "fide_id": (FIDE_ID_WORDS,),
}


@dataclass(frozen=True, slots=True)
class RosterLayout:
    columns: dict[str, int]
    start: int  # the index of the first row below the header
    header: Row | None
    # Where the header leaves it open, the columns that may hold the rating, the likeliest first.
    rating_candidates: tuple[int, ...] = ()


def roster_layout(grid: Grid, options: ReadOptions) -> RosterLayout | None:
    """The layout that the organiser or the header states; None if it is no table of players."""
    if options.columns:
        return _from_answer(grid, options.columns)
    rows = [(index, row) for index, row in enumerate(grid.head[:HEADER_ROWS]) if filled(row)]
    headers = [(index, row, _columns_of(row)) for index, row in rows]
    headers = [header for header in headers if _has_names(header[2]) and _is_header(*header[1:])]
    if not headers:
        return None
    # A title such as "Players" can stand above the header.
    index, row, columns = max(headers, key=lambda each: (len(each[2]), len(filled(each[1]))))
    if read_headings(row).sides:
        return None
    candidates = _rating_columns(row)
    if len(candidates) == 1:
        return RosterLayout(columns | {"rating": candidates[0]}, index + 1, row)
    candidates = candidates or _columns_like_ratings(grid, index, columns)
    # Until one is chosen all count as read, so that an unsaved formula in any is reported.
    possible = {f"rating {column}": column for column in candidates}
    columns.pop("rating", None)
    return RosterLayout(columns | possible, index + 1, row, tuple(candidates))


def _columns_like_ratings(grid: Grid, header: int, columns: Mapping[str, int]) -> list[int]:
    """The columns under unknown headings whose figures look like ratings."""
    found = []
    for column, heading in enumerate(grid.head[header]):
        cells = filled([row[column] for row in grid.head[header + 1 :] if column < len(row)])
        figures = sum(bool(_LIKE_A_RATING.fullmatch(cell.strip())) for cell in cells)
        is_spoken_for = column in columns.values() or _OTHER_FIGURES.search(folded(heading))
        if 2 * figures > len(cells) and not is_spoken_for:
            found.append(column)
    return found


def _with_rating_chosen(
    grid: Grid, layout: RosterLayout, options: ReadOptions, roster: Roster
) -> RosterLayout:
    """Asks which column holds the rating, unless every choice would give the same ratings."""
    header, candidates = layout.header or [], layout.rating_candidates
    rows = [row for _, row in islice(grid.numbered_rows(), layout.start, None) if filled(row)]
    figures = {column: [_at(row, column) for row in rows] for column in candidates}
    in_use = [column for column in candidates if not all(map(has_no_value, figures[column]))]
    if not in_use:
        return layout
    chosen: int | None = in_use[0]
    if not _rating_columns(header) or any(figures[c] != figures[in_use[0]] for c in in_use):
        columns = {f"rating-{column + 1}": column for column in in_use}
        question = Question(
            f"rating-column@{PurePath(grid.name).name}",
            Message("rosters.which_rating", file=grid.name),
            {
                answer: Message("rosters.rating_column", heading=excerpt(header[column]))
                for answer, column in columns.items()
            }
            | {NO_RATING: Message("rosters.no_rating_column")},
            [Message("files.heading_name"), *(_at(header, column) for column in in_use)],
            [[_name(row, layout), *(_at(row, c) for c in in_use)] for row in rows[:_ROWS_SHOWN]],
        )
        chosen = columns.get(FileAnswers(options, roster.to_remember).to(question, *header))
    if chosen is None:
        return layout
    return replace(layout, columns=layout.columns | {"rating": chosen})


def _is_header(row: Row, columns: Mapping[str, int]) -> bool:
    """In "Ada,1500,Member" the last word is no heading."""
    return len(columns) > 1 or bool(columns and not any(re.match(r" *\d{3}", cell) for cell in row))


def _rating_columns(header: Row) -> list[int]:
    """The columns whose headings speak of a rating, the likeliest first."""
    keys = [heading_key(cell) for cell in header]
    ranked = [
        [column for column, key in enumerate(keys) if re.fullmatch(pattern, key)]
        for pattern in _HEADINGS["rating"]
    ]
    if ranked[0]:
        return ranked[0]  # the ledger's own lists show a rounded rating beside the exact one
    ranked.append([at for at, cell in enumerate(header) if _MENTIONS_RATING.match(folded(cell))])
    return list(dict.fromkeys(column for columns in ranked for column in columns))


def unknown_roster_columns(grid: Grid) -> UnknownColumns:
    rows = [row for row in grid.head if filled(row)][:10]
    if any(read_headings(row).sides for row in rows):
        cause = Message("rosters.holds_results", file=grid.name)
        return UnknownColumns(cause, cause, rows)
    cause = Message("rosters.unknown_names", file=grid.name)
    return UnknownColumns(advised(cause, "rosters.name_columns"), cause, rows)


def read_roster_tables(
    file_name: str, laid_out: list[tuple[Grid, RosterLayout]], options: ReadOptions
) -> Roster:
    """The players of these grids, each once. Raises LedgerError if they have no rows."""
    roster, notes = Roster(file_name), RowNotes()
    listed: dict[tuple[str, str | None], tuple[str, RosterEntry]] = {}
    for grid, layout in laid_out:
        if layout.rating_candidates:
            layout = _with_rating_chosen(grid, layout, options, roster)
        remarks, rows = grid.head[: max(layout.start - 1, 0)], []
        for index, (line, row) in enumerate(grid.numbered_rows()):
            if index < layout.start or not filled(row) or row == layout.header:
                continue
            place = grid.place(line)
            if len(layout.header or ()) == 1 and not re.search("[0-9]", "".join(row)):
                row = [", ".join(filled(row))]  # a plain list has no need to quote "Marsh, Ben"
            if _is_remark(row, layout):
                notes.add(place, NO_PLAYER_NOTE)
                remarks.append(row)
                continue
            rows.append(row)
            faults: list[Message] = []
            entry = _entry(line, row, layout, faults)
            key = (entry.person.name.casefold(), entry.person.fide_id)
            if faults:
                roster.problems += [Problem(place, fault) for fault in faults]
                continue
            first_place, first = listed.setdefault(key, (place, entry))
            if first is entry:
                roster.entries.append(entry)
            elif _figures(entry) != _figures(first):
                name = excerpt(entry.person.name)
                message = Message("rosters.listed_twice", name=name, place=first_place)
                roster.problems.append(Problem(place, message))
        if "rating" in layout.columns and not (options.day or roster.as_of):
            roster.as_of = list_date(file_name, layout.header or [], rows, remarks, options)
    if not (roster.entries or roster.problems):
        raise LedgerError("rosters.no_players", file=file_name)
    roster.notes += notes.messages()
    return roster


def _figures(entry: RosterEntry) -> tuple[int | None, ...]:
    return entry.rating, entry.games, entry.person.born


def _columns_of(row: Row) -> dict[str, int]:
    keys = [heading_key(cell) for cell in row]
    columns: dict[str, int] = {}
    for role, patterns in _HEADINGS.items():
        for pattern in patterns:
            for column, key in enumerate(keys):
                if re.fullmatch(pattern, key):
                    columns.setdefault(role, column)
    # Beside "Vorname" or "Apellidos", a plain "Name" or "Nombre" is the other half.
    if "name" in columns and re.fullmatch(NAME_WORDS, keys[columns["name"]]):
        for half, other in (("first_name", "last_name"), ("last_name", "first_name")):
            # A bare "Last" beside "Name" is the last rating, or the last game.
            is_half = half in columns and keys[columns[half]] not in ("first", "last")
            if is_half and other not in columns:
                columns[other] = columns.pop("name")
                break
    if {"first_name", "last_name"} <= columns.keys():
        columns.pop("name", None)
    return columns


def _has_names(columns: Mapping[str, int]) -> bool:
    return "name" in columns or "last_name" in columns


def _from_answer(grid: Grid, answer: str) -> RosterLayout | None:
    named = {}
    for name, column in named_columns.split_answer(answer).items():
        role = next(iter(_columns_of([name])), None)
        if role is None:
            raise LedgerError("rosters.unknown_role", role=excerpt(name), roles=list(_HEADINGS))
        named[role] = column
    rows = [(index, row) for index, row in enumerate(grid.head[:HEADER_ROWS]) if filled(row)]
    found = named_columns.matches(named, rows)
    if not found:
        return None
    index, given, by_heading = max(found, key=lambda match: match.by_heading)
    row = grid.head[index]
    stated = _columns_of(row)
    figures = [row[column] for role, column in given.items() if "name" not in role]
    is_header = bool(by_heading) or _is_header(row, stated) or any(map(_is_word, figures))
    is_header |= any(stated.get(role) == column for role, column in given.items())
    renamed = any("name" in role for role in given)
    columns = {
        role: column
        for role, column in stated.items()
        if is_header and column not in given.values() and not (renamed and "name" in role)
    } | given
    if not _has_names(columns):
        return None
    return RosterLayout(columns, index + is_header, row if is_header else None)


def _is_word(cell: str) -> bool:
    """Whether a cell in a column of figures can only be its heading, unlike "unrated"."""
    try:
        read_hundredths(cell)
    except LedgerError:
        return cell.strip().isalpha()
    return False


def _at(row: Row, column: int) -> str:
    return unguarded(row[column]) if column < len(row) else ""


def _cell(row: Row, layout: RosterLayout, role: str) -> str:
    return _at(row, layout.columns.get(role, len(row)))


def _name(row: Row, layout: RosterLayout) -> str:
    if "name" in layout.columns:
        return _cell(row, layout, "name")
    first, last = _cell(row, layout, "first_name"), _cell(row, layout, "last_name")
    # A column of surnames may be there only to sort the full names by.
    if last and (first.startswith(f"{last},") or first.endswith(f" {last}")):
        return first
    return f"{first} {last}".strip()


def _is_remark(row: Row, layout: RosterLayout) -> bool:
    name = _name(row, layout)
    opening = filled(row)[0]
    if _COMMENT.match(opening) and not is_formula_error(opening):
        return True
    # Sum is a surname too.
    if is_total(row) and not (_cell(row, layout, "first_name") and _cell(row, layout, "last_name")):
        return True
    if len(filled(row)) == 1 and (not name or _FOOTER.search(name)):
        return True
    return bool(name and no_person(name))


def _entry(line: int, row: Row, layout: RosterLayout, faults: list[Message]) -> RosterEntry:
    def read(text: str, parse: Callable[[str], Value | None]) -> Value | None:
        try:
            return parse(text)
        except LedgerError as error:
            faults.append(error.message)
            return None

    if layout.header and filled(row[len(layout.header) :]):
        faults.append(Message("rosters.surplus_cells", cells=len(row), usual=len(layout.header)))
        return RosterEntry(line, Person(""))
    name = read(_name(row, layout), checked_name)
    if name == "":
        faults.append(Message("rosters.missing_name"))
    person = Person(
        name or "",
        fide_id=read(_cell(row, layout, "fide_id"), read_fide_id),
        born=read(_cell(row, layout, "born"), _birth_year),
    )
    return RosterEntry(
        line,
        person,
        rating=read(_cell(row, layout, "rating"), read_hundredths),
        games=read(_cell(row, layout, "games"), read_game_count),
    )


def _birth_year(text: str) -> int | None:
    """The year of a year or of a date. A two-digit year could be in either century."""
    if has_no_value(text) or not text.strip("0"):
        return None
    year = None
    if alone := re.fullmatch(r"([0-9])[.,' ]?([0-9]{3})(?:[.,]00?|[-/.]00[-/.]00)?", folded(text)):
        year = int(alone[1] + alone[2])
    elif re.search("[0-9]{4}", text):
        written = or_none(read_date, text)
        day = written and (written.day_first or written.month_first)
        year = day.year if day else None
    if year not in _BIRTH_YEARS:
        raise LedgerError("rosters.bad_birth_year", text=excerpt(text))
    return year
