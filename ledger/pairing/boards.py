"""A round as it is paired."""

from typing import NamedTuple


class Board(NamedTuple):
    """Each side is one player or, in doubles, two. A bye has nobody as Black."""

    white: tuple[int, ...]
    black: tuple[int, ...] = ()

    @property
    def players(self) -> tuple[int, ...]:
        return self.white + self.black


Round = list[Board]  # from the top board down, with the byes last


def swapped(board: Board, one: int, other: int) -> Board:
    """Each takes the other's seat, so two opponents change colours."""
    seats = {one: other, other: one}
    return Board(*(tuple(seats.get(player, player) for player in side) for side in board))
