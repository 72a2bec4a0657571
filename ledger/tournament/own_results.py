"""Tie-breaks that look only at a player's own card (C.07 article 7)."""

from collections.abc import Callable
from itertools import pairwise

from ledger.core.outcome import WIN, Status
from ledger.tournament.calculation import Calculation, Term, total
from ledger.tournament.cards import BLACK, Card, CardEntry, PlayingField
from ledger.tournament.codes import Tiebreak

# The tie-breaks that count rounds: the code that describes each, and which rounds it counts.
COUNTS: dict[str, tuple[str, Callable[[PlayingField, CardEntry], bool]]] = {
    "WIN": ("ties.wins", lambda field, entry: entry.result.points == field.win),
    "WON": ("ties.games_won", lambda _, entry: _won_at_board(entry)),
    "BPG": ("ties.games_with_black", lambda _, e: e.colour == BLACK and e.result.at_board),
    "BWG": ("ties.wins_with_black", lambda _, e: e.colour == BLACK and _won_at_board(e)),
    "REP": ("ties.rounds_elected", lambda _, entry: not entry.result.voluntary),
}


def count_rounds(field: PlayingField, card: Card, tiebreak: Tiebreak) -> Calculation:
    method, counts = COUNTS[tiebreak.code]
    return total([Term(entry, int(counts(field, entry)), "") for entry in card.entries], method)


def progressive_scores(field: PlayingField, card: Card, tiebreak: Tiebreak) -> Calculation:
    """A running total stands until the next entry, which outside a Swiss may be rounds later."""
    terms, running = [], 0
    rounds = [entry.round for entry in card.entries] + [field.rounds + 1]
    for entry, (this, following) in zip(card.entries, pairwise(rounds), strict=True):
        running += entry.result.points
        if this == following:
            continue
        standing = following - max(this, tiebreak.cut_low + 1)
        if standing > 1:
            figures = {"count": standing}
            terms.append(Term(entry, running * standing, "ties.standing_total", running, figures))
        else:
            cut = None if standing == 1 else "ties.cut"
            terms.append(Term(entry, running, "ties.running_total", cut=cut))
    return total(terms, "ties.progressive", field.unit)


def standard_points(field: PlayingField, card: Card, _: Tiebreak) -> Calculation:
    terms = []
    for entry in card.entries:
        result = entry.result
        if result.status is Status.PENDING:
            continue
        mark = result.conceded if result.at_board else field.draw
        source = "ties.against_opponent" if result.at_board else "ties.against_draw"
        terms.append(Term(entry, (result.points >= mark) + (result.points > mark), source, mark))
    return total(terms, "ties.standard_points", unit=2)


def pairing_number(_field: PlayingField, card: Card, tiebreak: Tiebreak) -> Calculation:
    method = "ties.lowest_number_first" if tiebreak.lowest_first else "ties.highest_number_first"
    return Calculation(card.entrant.start_no, (), method)


def _won_at_board(entry: CardEntry) -> bool:
    return entry.result.at_board and entry.result.score == WIN
