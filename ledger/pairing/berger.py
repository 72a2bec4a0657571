"""Round robins, by FIDE's Berger tables (C.05, annex 1)."""

from collections.abc import Sequence

from ledger.pairing.boards import Board, Round


def cycle_length(players: int) -> int:
    """The rounds that it takes for everybody to meet once."""
    return players if players % 2 else players - 1


def round_robin(players: Sequence[int], cycles: int = 1) -> list[Round]:
    """`players` are in order of start number. Each further cycle has the colours reversed."""
    first = [_round(players, index) for index in range(cycle_length(len(players)))]
    rounds: list[Round] = []
    for cycle in range(cycles):
        rounds += map(_reversed, first) if cycle % 2 else first
        if cycle < cycles - 1 and len(first) > 1:
            # As FIDE recommends, so that nobody has one colour three times running.
            rounds[-2:] = rounds[-1], rounds[-2]
    return rounds


def _round(players: Sequence[int], index: int) -> Round:
    """All but the last of an even field sit in a circle, and meet across it."""
    size = cycle_length(len(players))
    pivot = index * (size + 1) // 2 % size
    boards = [
        Board((players[(pivot + step) % size],), (players[(pivot - step) % size],))
        for step in range(1, size // 2 + 1)
    ]
    if len(players) == size:
        return [*boards, Board((players[pivot],))]
    top = [Board((players[pivot],), (players[-1],))]
    return (_reversed(top) if index % 2 else top) + boards


def _reversed(boards: Round) -> Round:
    return [Board(board.black, board.white) if board.black else board for board in boards]
