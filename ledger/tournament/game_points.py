"""Points for and against: the goals, or the sets, that games were won by."""

from collections.abc import Iterator
from fractions import Fraction

from ledger.core.outcome import Status
from ledger.tournament.calculation import Calculation, Term, total
from ledger.tournament.cards import Card, CardEntry, PlayingField
from ledger.tournament.codes import Tiebreak
from ledger.tournament.notation import exactly


def for_and_against(field: PlayingField, card: Card) -> tuple[Fraction, Fraction]:
    games = list(_games(field, card))
    return Fraction(sum(own for _, own, _ in games)), Fraction(sum(other for *_, other in games))


def points_difference(field: PlayingField, card: Card, _: Tiebreak) -> Calculation:
    terms = [Term(entry, own - other, "") for entry, own, other in _games(field, card)]
    return total(terms, "ties.points_difference")


def points_for(field: PlayingField, card: Card, _: Tiebreak) -> Calculation:
    return total([Term(entry, own, "") for entry, own, _ in _games(field, card)], "ties.points_for")


def _games(
    field: PlayingField, card: Card
) -> Iterator[tuple[CardEntry, Fraction | int, Fraction | int]]:
    """Against several sides their mean counts, so that a game's differences add up to nothing."""
    for entry in card.entries:
        if entry.game is None or entry.result.status is Status.PENDING:
            continue
        if others := list(map(exactly, field.pairings[entry.game].points)):
            own = others.pop(entry.side)
            yield entry, own, others[0] if len(others) == 1 else Fraction(sum(others), len(others))
