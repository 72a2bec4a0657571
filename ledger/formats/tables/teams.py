"""The teams, board and colours of each row of a league card."""

import re
from typing import NamedTuple

from ledger.core.messages import Message
from ledger.formats.columns.headers import SIDE_WORDS
from ledger.formats.columns.keys import Role, Sides
from ledger.formats.notes import RowNotes
from ledger.formats.row_faults import RowFaults
from ledger.formats.tables.gathering import TableCells
from ledger.formats.values.cells import folded, read_board, read_team


class Seat(NamedTuple):
    teams: tuple[str, str] | None = None
    board: int | None = None


def read_seats(table: TableCells, notes: RowNotes) -> list[Seat]:
    """A card may name its teams only beside its first board, and in any case of letters."""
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
    seats, above = [], Seat()
    for row, (one, other, board) in enumerate(zip(first, second, boards, strict=True)):
        if one and other and one != other:
            above = Seat((one, other), board)
        elif not (one or other) and above.board and board == above.board + 1:
            above = Seat(above.teams, board)
        else:
            above = Seat()
            if one != other or (one and board):
                notes.add(table.place(row), Message("tables.teams_left_out"))
        seats.append(above)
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
