"""The teams, board and colours of each row of a league card."""

import re
from typing import NamedTuple

from ledger.core.messages import Message
from ledger.formats.columns.headers import SIDE_WORDS
from ledger.formats.columns.keys import Role, Sides
from ledger.formats.notes import RowNotes
from ledger.formats.row_faults import RowFaults, rows_with
from ledger.formats.tables.gathering import TableCells
from ledger.formats.values.cells import folded, or_none, read_board, read_team

_OF_A_MATCH = Role.DATE, Role.TIME, Role.ROUND, Role.EVENT


class Seat(NamedTuple):
    teams: tuple[str, str] | None = None
    board: int | None = None


def fill_cards(table: TableCells) -> None:
    """What a card says only beside its first game holds for the games below it too."""
    if Role.WHITE_TEAM not in table.columns:
        return
    teams = [table.cells(role) for role in (Role.WHITE_TEAM, Role.BLACK_TEAM)]
    shared = [table.columns[role].cells for role in _OF_A_MATCH if role in table.columns]
    boards = RowFaults().parsed(read_board, None, table.cells(Role.BOARD))
    dates, results = table.cells(Role.DATE), table.cells(Role.RESULT)
    blanks = {row for cells in (*teams, *shared) for row in rows_with(cells, _empty(cells))}
    for row in sorted(blanks - {0}):
        own, above = ([or_none(read_team, cells[at]) for cells in teams] for at in (row, row - 1))
        if Role.BOARD in table.columns:
            follows = boards[row - 1] is not None and boards[row - 1] == (boards[row] or 0) - 1
        else:
            follows = bool(dates[row - 1].strip()) and not dates[row].strip()
        # Beside teams written out again, no date and no result is a board that was put off.
        if follows and all(above) and (not any(own) or (own == above and results[row].strip())):
            for cells in teams:
                cells[row] = cells[row - 1]
            for cells in shared:
                cells[row] = cells[row] if cells[row].strip() else cells[row - 1]


def _empty(cells: list[str]) -> set[str]:
    return {text for text in set(cells) if not any(map(str.isalnum, text))}


def read_seats(table: TableCells, notes: RowNotes) -> list[Seat]:
    """A card may name its teams in any case of letters."""
    unread, spellings = RowFaults(), dict[str, str]()

    def team(text: str) -> str | None:
        name = read_team(text)
        return name and spellings.setdefault(name.casefold(), name)

    first, second = (
        unread.parsed(team, None, table.cells(role)) for role in (Role.WHITE_TEAM, Role.BLACK_TEAM)
    )
    boards = unread.parsed(read_board, None, table.cells(Role.BOARD))
    for row in unread.by_row:
        notes.add(table.place(row), Message("cells.board_left_out"))
    seats = []
    for row, (one, other, board) in enumerate(zip(first, second, boards, strict=True)):
        if one and other and one != other:
            seats.append(Seat((one, other), board))
            continue
        seats.append(Seat())
        if one != other or (one and board):
            notes.add(table.place(row), Message("tables.teams_left_out"))
    return seats


def first_has_white(table: TableCells) -> list[bool | None]:
    """For each row, by the column of colours; None where that does not say."""
    role = Role.WHITE_COLOUR if Role.WHITE_COLOUR in table.columns else Role.BLACK_COLOUR
    words = {text: folded(text) for text in set(table.cells(role))}
    white, black = SIDE_WORDS[Sides.COLOURS]
    # In French, Spanish, Italian and Portuguese, B is White.
    letters = ("b", "[np]") if {"n", "p"} & {*words.values()} else ("w", "[bsz]")
    is_first = role is Role.WHITE_COLOUR
    meanings = {
        text: has_white == is_first
        for text, word in words.items()
        for has_white, pattern in (
            (True, f"{white}|{letters[0]}"),
            (False, f"{black}|{letters[1]}"),
        )
        if re.fullmatch(pattern, word)
    }
    return list(map(meanings.get, table.cells(role)))
