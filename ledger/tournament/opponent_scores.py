"""Tie-breaks built on the opponents' scores (C.07 articles 8 and 9), with unplayed rounds (16)."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from operator import itemgetter

from ledger.core.outcome import Status, System
from ledger.tournament.calculation import Calculation, Term, total
from ledger.tournament.cards import Card, CardEntry, PlayingField
from ledger.tournament.codes import Tiebreak
from ledger.tournament.event import TiebreakEdition
from ledger.tournament.notation import half_up, plain_number

_SOURCES = {False: "ties.opponent_score", True: "ties.adjusted_score"}


class OpponentScores:
    """What each round of each card is worth under one reading of the rules.

    With `fore`, every paired game of the final round is taken as a played draw (8.3).
    """

    def __init__(
        self, field: PlayingField, edition: TiebreakEdition, forfeits_played: bool, fore: bool
    ) -> None:
        self._field = field = field.with_final_round() if fore else field
        self._capped = edition is TiebreakEdition.OF_2026
        self._swiss = field.system is System.SWISS
        self._forfeits_played = forfeits_played
        self._fore = fore
        self._cards = field.cards
        if fore:
            self._cards = {player: self._last_drawn(card) for player, card in field.cards.items()}
        self._adjusted = {player: self._adjust(card) for player, card in self._cards.items()}
        # A player is worth the same to every opponent: a score, and the code for what it is.
        self._worth = {
            player: (score, _SOURCES[score != self._cards[player].score])
            for player, score in self._adjusted.items()
        }
        self._terms = {player: self._terms_of(card) for player, card in self._cards.items()}

    def buchholz(self, card: Card, tiebreak: Tiebreak) -> Calculation:
        is_fore = self._fore and self._field.rounds == self._field.final_round
        terms = self._cut(self._terms[card.entrant.player], tiebreak)
        return total(terms, "ties.fore_buchholz" if is_fore else "ties.buchholz", self._field.unit)

    def sonneborn_berger(self, card: Card, tiebreak: Tiebreak) -> Calculation:
        terms = [
            Term(term.entry, term.basis * term.entry.result.points, term.source, term.basis)
            for term in self._terms[card.entrant.player]
        ]
        return total(self._cut(terms, tiebreak), "ties.sonneborn_berger", self._field.unit**2)

    def extended_sonneborn_berger(
        self, scored: PlayingField, team: int, tiebreak: Tiebreak
    ) -> Calculation:
        """The opponents' scores in this field, times the points made in `scored` (13.2)."""
        points = {entry.game: entry.result.points for entry in scored.cards[team].entries}
        terms = [t._replace(amount=t.basis * points[t.entry.game]) for t in self._terms[team]]
        unit = self._field.unit * scored.unit
        return total(self._cut(terms, tiebreak), "ties.sonneborn_berger", unit)

    def average_buchholz(self, card: Card, _: Tiebreak) -> Calculation:
        source = "ties.opponent_fore_buchholz" if self._fore else "ties.opponent_buchholz"
        games = card.games()
        sums = [self._uncut[entry.opponent] for entry in games]
        terms = [Term(entry, amount, source) for entry, amount in zip(games, sums, strict=True)]
        # No rounding is prescribed. FIDE's checker keeps more decimals as the rounds increase.
        decimals = 2 + (self._field.rounds > 8) + (self._field.rounds > 26)
        unit, scale = self._field.unit, 10**decimals
        mean = Fraction(half_up(scale * sum(sums), unit * len(sums)), scale) if sums else None
        return Calculation(mean, terms, "ties.mean_to_decimals", unit, {"decimals": decimals})

    @cached_property
    def _uncut(self) -> dict[int | None, int]:
        return {player: sum(term.basis for term in terms) for player, terms in self._terms.items()}

    def _last_drawn(self, card: Card) -> Card:
        drawn = Card(card.entrant, score=card.score)
        for entry in card.entries:
            if entry.round == self._field.final_round and entry.result.status is not Status.BYE:
                drawn.score += self._field.draw - entry.result.points
                entry = entry._replace(result=self._field.drawn_game)
            drawn.entries.append(entry)
        return drawn

    def _adjust(self, card: Card) -> int:
        """Requested byes followed only by voluntary unplayed rounds count as draws (16.3)."""
        score = card.score
        if self._swiss:
            for entry in reversed(card.entries):
                if not entry.result.voluntary:
                    break
                if entry.result.status is Status.BYE:
                    score += self._field.draw - entry.result.points
        return score

    def _terms_of(self, card: Card) -> list[Term]:
        terms = []
        for entry in card.entries:
            opponent = entry.opponent
            if opponent is not None and (entry.result.at_board or self._as_played(entry)):
                score, source = self._worth[opponent]
            elif self._swiss:
                score, source = self._dummy(card, opponent)
            else:
                continue
            terms.append(Term(entry, score, source, score))
        return terms

    def _as_played(self, entry: CardEntry) -> bool:
        """Whether a round with an opponent counts as a game against them (15.2, and /P)."""
        return entry.result.status is not Status.FORFEIT or self._forfeits_played or not self._swiss

    def _dummy(self, card: Card, opponent: int | None) -> tuple[int, str]:
        if opponent is None:
            cap, source = self._field.draw * len(card.entries), "ties.dummy_at_draws"
        else:
            cap, source = self._adjusted[opponent], "ties.dummy_at_opponent"
        return (cap, source) if self._capped and cap < card.score else (card.score, "ties.dummy")

    def _cut(self, terms: list[Term], tiebreak: Tiebreak) -> list[Term]:
        """Mark the least and the most significant values as left out (14.1 to 14.4, 16.5)."""
        if not tiebreak.cut_low:
            return terms
        terms = terms.copy()
        rising = sorted(range(len(terms)), key=lambda at: (terms[at].basis, terms[at].amount))
        for _ in range(min(tiebreak.cut_low, len(rising))):
            at, reason = rising[0], "ties.cut_lowest"
            # Of equal contributions, the one against the lowest score goes first.
            unplayed = min(self._voluntary(terms, rising), key=itemgetter(0), default=None)
            if unplayed and unplayed[0] >= terms[at].amount:
                at, reason = unplayed[1], "ties.cut_unplayed"
            rising.remove(at)
            terms[at] = terms[at]._replace(cut=reason)
        for at in rising[::-1][: tiebreak.cut_high]:
            terms[at] = terms[at]._replace(cut="ties.cut_highest")
        return terms

    def _voluntary(
        self, terms: list[Term], among: list[int]
    ) -> Iterable[tuple[Fraction | int, int]]:
        """The contribution and the position of each voluntary unplayed round."""
        for at in among:
            entry = terms[at].entry
            if entry.result.voluntary and (entry.opponent is None or not self._as_played(entry)):
                yield terms[at].amount, at


class Koya:
    """Points against the players who reached a share of the possible score (9.2, 14.5)."""

    def __init__(self, field: PlayingField, tiebreak: Tiebreak) -> None:
        share = field.exact(field.win * field.most_games) * tiebreak.limit_percent / 100
        limit = share + Fraction(tiebreak.limit_half_points, 2)
        self._field = field
        self._limit = plain_number(limit)
        self._reached = {
            player for player, card in field.cards.items() if field.exact(card.score) >= limit
        }

    def __call__(self, card: Card) -> Calculation:
        terms = []
        for entry in card.entries:
            if entry.opponent is not None:
                score = self._field.cards[entry.opponent].score
                term = Term(entry, entry.result.points, "ties.opponent_score", score)
                reached = entry.opponent in self._reached
                terms.append(term if reached else term._replace(cut="ties.below_limit"))
        return total(terms, "ties.koya", self._field.unit, limit=self._limit)
