"""Tie-breaks built on ratings (C.07 article 10). Only games at the board count."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Mapping
from functools import cached_property

from ledger.rating.tables import fide_difference, fide_expected
from ledger.tournament.calculation import Calculation, Term, Value
from ledger.tournament.cards import Card, PlayingField
from ledger.tournament.codes import Tiebreak
from ledger.tournament.notation import half_up

_WIDEST_DIFFERENCE = 800  # what table 8.1.1 gives for a score of 0% or 100%


class OpponentRatings:
    """A game against somebody with neither a rating nor a stand-in is passed over."""

    def __init__(self, field: PlayingField, unrated_as: int | None) -> None:
        self._field = field
        self._ratings: dict[int | None, int] = {}
        for player, card in field.cards.items():
            rating = unrated_as if card.entrant.rating is None else card.entrant.rating
            if rating is not None:
                self._ratings[player] = rating

    def own_rating(self, card: Card, tiebreak: Tiebreak) -> Calculation:
        method = (
            "ties.lowest_rating_first" if tiebreak.lowest_first else "ties.highest_rating_first"
        )
        return Calculation(self._ratings.get(card.entrant.player), (), method)

    def average_rating(self, card: Card, tiebreak: Tiebreak) -> Calculation:
        terms = _terms(card, self._ratings, "ties.opponent_rating")
        rising = sorted(range(len(terms)), key=lambda at: terms[at].amount)
        for at in rising[: tiebreak.cut_low]:
            terms[at] = terms[at]._replace(cut="ties.cut_lowest")
        for at in rising[tiebreak.cut_low :][::-1][: tiebreak.cut_high]:
            terms[at] = terms[at]._replace(cut="ties.cut_highest")
        return _mean(terms)

    def performance(self, card: Card, _: Tiebreak | None = None) -> Calculation:
        terms = _terms(card, self._ratings, "ties.opponent_rating")
        average = _mean(terms)
        if average.value is None:
            return average
        half_points = sum(term.entry.result.score for term in terms)
        difference = fide_difference(half_points, len(terms))
        figures = {
            "mean": average.value,
            "difference": difference,
            "score": half_points / 2,
            "count": len(terms),
        }
        return Calculation(average.value + difference, terms, "ties.performance", figures=figures)

    def perfect_performance(self, card: Card, _: Tiebreak | None = None) -> Calculation:
        terms = _terms(card, self._ratings, "ties.opponent_rating")
        if not terms:
            return _mean(terms)
        games_against = Counter(int(term.amount) for term in terms)
        lowest = min(games_against) - _WIDEST_DIFFERENCE
        half_points = sum(term.entry.result.score for term in terms)
        if not half_points:
            return Calculation(lowest, terms, "ties.no_points")

        def expected_hundredths(rating: int) -> int:
            return sum(n * fide_expected(rating - other) for other, n in games_against.items())

        candidates = range(lowest, max(games_against) + _WIDEST_DIFFERENCE)
        rating = candidates[bisect_left(candidates, 50 * half_points, key=expected_hundredths)]
        figures = {"score": half_points / 2, "count": len(terms)}
        return Calculation(rating, terms, "ties.perfect_performance", figures=figures)

    def average_performance(self, card: Card, _: Tiebreak) -> Calculation:
        return _mean(_terms(card, self._performances, "ties.opponent_performance"))

    def average_perfect_performance(self, card: Card, _: Tiebreak) -> Calculation:
        return _mean(_terms(card, self._perfect_performances, "ties.opponent_perfect_performance"))

    @cached_property
    def _performances(self) -> dict[int | None, Value]:
        return self._of_everyone(self.performance)

    @cached_property
    def _perfect_performances(self) -> dict[int | None, Value]:
        return self._of_everyone(self.perfect_performance)

    def _of_everyone(self, calculate: Callable[[Card], Calculation]) -> dict[int | None, Value]:
        return {player: calculate(card).value for player, card in self._field.cards.items()}


def _terms(card: Card, figures: Mapping[int | None, Value], source: str) -> list[Term]:
    return [
        Term(entry, figure, source)
        for entry in card.games()
        if (figure := figures.get(entry.opponent)) is not None
    ]


def _mean(terms: list[Term]) -> Calculation:
    amounts = [term.amount for term in terms if not term.cut]
    if not amounts:
        return Calculation(None, terms, "ties.no_mean")
    mean = half_up(int(sum(amounts)), len(amounts))
    return Calculation(mean, terms, "ties.whole_mean")
