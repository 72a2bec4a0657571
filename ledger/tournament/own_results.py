"""Tie-breaks that look only at a player's own card (C.07 article 7)."""

from collections.abc import Callable
from itertools import pairwise

from ledger.core.outcome import WIN, Status
from ledger.tournament.calculation import Calculation, Term, total
from ledger.tournament.cards import BLACK, Card, Entry, Field
from ledger.tournament.codes import Tiebreak


def wins(field: Field, card: Card, _: Tiebreak) -> Calculation:
    return _count(
        card,
        lambda entry: entry.result.points == field.win,
        "rounds worth as much as a win, played or not",
    )


def games_won(_field: Field, card: Card, _: Tiebreak) -> Calculation:
    return _count(card, _won_at_board, "wins at the board")


def games_with_black(_field: Field, card: Card, _: Tiebreak) -> Calculation:
    return _count(
        card,
        lambda entry: entry.colour == BLACK and entry.result.at_board,
        "games at the board with Black",
    )


def wins_with_black(_field: Field, card: Card, _: Tiebreak) -> Calculation:
    return _count(
        card,
        lambda entry: entry.colour == BLACK and _won_at_board(entry),
        "wins at the board with Black",
    )


def rounds_elected(_field: Field, card: Card, _: Tiebreak) -> Calculation:
    return _count(
        card,
        lambda entry: not entry.result.voluntary,
        "rounds other than requested byes, absences and forfeit losses",
    )


def progressive_scores(field: Field, card: Card, tiebreak: Tiebreak) -> Calculation:
    """A running total stands until the next entry, which outside a Swiss may be rounds later."""
    terms, running = [], 0
    rounds = [entry.round for entry in card.entries] + [field.rounds + 1]
    for entry, (this, following) in zip(card.entries, pairwise(rounds), strict=True):
        running += entry.result.points
        if this == following:
            continue
        standing = following - max(this, tiebreak.cut_low + 1)
        if standing > 1:
            source = f"running total {{}}, for {standing} rounds"
            terms.append(Term(entry, running * standing, source, running))
        else:
            term = Term(entry, running, "running total")
            terms.append(term if standing == 1 else term.left_out("cut"))
    return total(terms, "the sum of the running totals after each round", field.unit)


def standard_points(field: Field, card: Card, _: Tiebreak) -> Calculation:
    terms = []
    for entry in card.entries:
        result = entry.result
        if result.status is Status.PENDING:
            continue
        mark = result.conceded if result.at_board else field.draw
        source = "against the opponent's {}" if result.at_board else "against {} for a draw"
        terms.append(Term(entry, (result.points >= mark) + (result.points > mark), source, mark))
    return total(terms, "1 for each round with more points, 0.5 for each with as many", unit=2)


def pairing_number(_field: Field, card: Card, tiebreak: Tiebreak) -> Calculation:
    first = "lowest" if tiebreak.lowest_first else "highest"
    return Calculation(card.entrant.start_no, (), f"the start number, {first} first")


def _won_at_board(entry: Entry) -> bool:
    return entry.result.at_board and entry.result.score == WIN


def _count(card: Card, counts: Callable[[Entry], bool], what: str) -> Calculation:
    terms = [Term(entry, int(counts(entry)), "") for entry in card.entries]
    return total(terms, f"the number of {what}")
