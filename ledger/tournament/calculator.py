"""From a tie-break's code to the arithmetic behind it."""

from collections.abc import Callable
from functools import cache, partial

from ledger.core.outcome import System
from ledger.tournament import game_points, own_results
from ledger.tournament.calculation import Calculation
from ledger.tournament.cards import Card, PlayingField
from ledger.tournament.codes import Tiebreak
from ledger.tournament.event import TiebreakEdition
from ledger.tournament.opponent_ratings import OpponentRatings
from ledger.tournament.opponent_scores import Koya, OpponentScores

_ON_OWN_RESULTS = {
    **dict.fromkeys(own_results.COUNTS, own_results.count_rounds),
    "PS": own_results.progressive_scores,
    "STD": own_results.standard_points,
    "TPN": own_results.pairing_number,
    "PD": game_points.points_difference,
    "PF": game_points.points_for,
}
_ON_SCORES = {
    "BH": OpponentScores.buchholz,
    "FB": OpponentScores.buchholz,
    "AOB": OpponentScores.average_buchholz,
    "SB": OpponentScores.sonneborn_berger,
}
_ON_RATINGS: dict[str, Callable[[OpponentRatings, Card, Tiebreak], Calculation]] = {
    "ARO": OpponentRatings.average_rating,
    "TPR": OpponentRatings.performance,
    "PTP": OpponentRatings.perfect_performance,
    "APRO": OpponentRatings.average_performance,
    "APPO": OpponentRatings.average_perfect_performance,
    "RTNG": OpponentRatings.own_rating,
}


class TiebreakCalculator:
    """The tie-breaks of one field. Those that rest on the same figures share them."""

    def __init__(
        self, field: PlayingField, edition: TiebreakEdition, unrated_as: int | None
    ) -> None:
        self._field = field
        self._edition = edition
        self._unrated_as = unrated_as
        self._scores = cache(partial(OpponentScores, field))
        self._ratings = cache(partial(OpponentRatings, field))

    def obstacle(self, tiebreak: Tiebreak) -> str | None:
        """The code of the note that says why the tie-break cannot be applied, if it cannot."""
        if self._field.has_sides and tiebreak.code not in (*_ON_OWN_RESULTS, "RTNG"):
            return "ties.left_out_sides"
        if tiebreak.code in ("PD", "PF") and not self._field.has_points:
            return "ties.left_out_no_points"
        entrants = [card.entrant for card in self._field.cards.values()]
        has_unrated = any(entrant.rating is None for entrant in entrants)
        if tiebreak.needs_ratings and self._stand_in(tiebreak) is None and has_unrated:
            return "ties.left_out_unrated"
        if (
            tiebreak.code in ("BH", "FB", "AOB")
            and self._field.system is System.ROUND_ROBIN
            and (tiebreak.edition or self._edition) is TiebreakEdition.OF_2026
        ):
            return "ties.left_out_buchholz"
        if tiebreak.code == "TPN" and all(entrant.start_no is None for entrant in entrants):
            return "ties.left_out_unnumbered"
        return None

    def formula(self, tiebreak: Tiebreak) -> Callable[[Card], Calculation]:
        """The calculation for any tie-break but direct encounter, which needs a group."""
        code = tiebreak.code
        if code in _ON_OWN_RESULTS:
            return lambda card: _ON_OWN_RESULTS[code](self._field, card, tiebreak)
        if code in _ON_SCORES:
            scores = self.opponent_scores(tiebreak)
            return lambda card: _ON_SCORES[code](scores, card, tiebreak)
        if code in _ON_RATINGS:
            ratings = self._ratings(self._stand_in(tiebreak))
            return lambda card: _ON_RATINGS[code](ratings, card, tiebreak)
        return Koya(self._field, tiebreak)

    def opponent_scores(self, tiebreak: Tiebreak) -> OpponentScores:
        fore = tiebreak.fore or tiebreak.code == "FB"
        return self._scores(tiebreak.edition or self._edition, tiebreak.forfeits_played, fore)

    def performance(self, card: Card) -> int | None:
        """TPR over the games against rated players, so it survives an unrated one in the field."""
        value = self._ratings(self._unrated_as).performance(card).value
        return None if value is None else int(value)

    def _stand_in(self, tiebreak: Tiebreak) -> int | None:
        return self._unrated_as if tiebreak.unrated_as is None else tiebreak.unrated_as
