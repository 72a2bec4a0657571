"""Who competes for each board's prize."""

from collections import Counter, defaultdict

from ledger.core.errors import LedgerError
from ledger.core.outcome import Outcome
from ledger.tournament.event import Event


def board_players(event: Event, board: int) -> set[int]:
    """Those who were on this board most often; of two boards, the higher one is theirs.

    So nobody is in line for two prizes, and a game on another board still counts for them.
    """
    boards_of: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for game in event.pairings:
        if game.board is not None:
            for player in game.players:
                # A fixture places only somebody who has no result yet.
                boards_of[player][game.board] += game.outcome is not Outcome.PENDING
    numbers = sorted({number for boards in boards_of.values() for number in boards})
    if not numbers:
        raise LedgerError("team_ties.no_boards")
    if board not in numbers:
        raise LedgerError("team_ties.no_board", board=board, boards=numbers)
    return {
        player
        for player, boards in boards_of.items()
        if max(sorted(boards), key=boards.__getitem__) == board
    }
