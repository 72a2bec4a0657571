"""Each player's score card: the event as they lived it, round by round."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from operator import attrgetter
from typing import NamedTuple

from ledger.core.errors import LedgerError
from ledger.core.outcome import DRAW, LOSS, WIN, Outcome, Scoring, Status, System
from ledger.tournament.event import Entrant, Event, Pairing
from ledger.tournament.rounds import Schedule

WHITE, BLACK, NO_COLOUR = "w", "b", "-"


class Result(NamedTuple):
    """One side of an outcome. Points are in the `PlayingField`'s units."""

    status: Status
    score: int  # WIN, DRAW or LOSS
    points: int
    conceded: int  # the other side's points
    at_board: bool
    voluntary: bool  # a requested bye or a forfeit loss: a "VUR" (16.1.2)


class CardEntry(NamedTuple):
    round: int
    opponent: int | None  # None too where there are partners or several opponents
    colour: str
    result: Result
    game: int | None = None  # the position in `Event.pairings`; None for an absence
    side: int = 0


@dataclass(slots=True)
class Card:
    entrant: Entrant
    entries: list[CardEntry] = field(default_factory=list)  # what tie-breaks see, in round order
    set_aside: list[CardEntry] = field(default_factory=list)  # what only the crosstable shows
    score: int = 0  # for tie-breaks: the entries' points and any bonus
    points: int = 0  # for ranking: the same, with any points for a round robin's free round

    def games(self) -> list[CardEntry]:
        """The games at the board against somebody known."""
        return [each for each in self.entries if each.result.at_board and each.opponent is not None]


class PlayingField:
    """The cards of an event up to some round.

    Points are whole numbers of 1/`unit`, which keeps sums exact and far quicker than fractions.
    """

    def __init__(
        self,
        event: Event,
        schedule: Schedule,
        system: System,
        after_round: int | None,
        *,
        only_begun: bool = True,
    ) -> None:
        if after_round is not None and after_round < 1:
            raise LedgerError("ties.no_round", round=after_round)
        self._source = event, schedule, system, after_round
        scoring = event.scoring
        values = [scoring.win, scoring.draw, scoring.loss, scoring.pairing_bye, scoring.absence]
        values += [entrant.bonus for entrant in event.entrants]
        values += [points for both in event.awarded.values() for points in both]
        self.unit = lcm(*(value.denominator for value in values))
        self.win, self.draw = self._units(scoring.win), self._units(scoring.draw)
        self.system = system
        self.pairings = event.pairings
        self.has_sides = event.has_sides
        self.has_points = any(pairing.points for pairing in event.pairings)
        self._results = {outcome: self._sides(outcome, scoring) for outcome in Outcome}
        self.drawn_game = self._results[Outcome.DRAWN][0]

        shown = len(schedule.names) if after_round is None else schedule.rounds_through(after_round)
        self.round_names = schedule.names[:shown]
        self.rounds = self._rounds_begun(event, schedule, shown) if only_begun else shown
        self.final_round = len(schedule.names) + schedule.rounds_to_come(event.planned_rounds)
        self.cards = {entrant.player: Card(entrant) for entrant in event.entrants}
        self._deal(event, schedule)
        for card in self.cards.values():
            self._complete(card)

    def exact(self, units: int) -> Fraction:
        return Fraction(units, self.unit)

    @property
    def most_games(self) -> int:
        """The length of a full card, which in an odd round robin is less than the rounds."""
        return max((len(card.entries) for card in self.cards.values()), default=0)

    def with_final_round(self) -> "PlayingField":
        """The same field, counting the final round too if it is paired and next to be played."""
        if self.rounds + 1 == len(self.round_names) == self.final_round:
            return PlayingField(*self._source, only_begun=False)
        return self

    def _units(self, points: Fraction) -> int:
        return points.numerator * self.unit // points.denominator

    def _sides(self, outcome: Outcome, scoring: Scoring) -> tuple[Result, Result]:
        status = outcome.status
        at_board = status in (Status.PLAYED, Status.UNRATED)

        def side(own: int, other: int) -> Result:
            voluntary = (status is Status.BYE and own in (DRAW, LOSS)) or (
                status is Status.FORFEIT and own != WIN
            )
            points, conceded = (self._units(scoring.points(outcome, s)) for s in (own, other))
            return Result(status, own, points, conceded, at_board, voluntary)

        white = side(outcome.white, outcome.black)
        return white, white if status is Status.BYE else side(outcome.black, outcome.white)

    def _rounds_begun(self, event: Event, schedule: Schedule, shown: int) -> int:
        """Rounds that so far hold only byes and unfinished games are still to come."""
        if self.system is System.FREE or not schedule.stated:
            return shown
        waiting = {each for each in Outcome if each.status in (Status.BYE, Status.PENDING)}
        with_result = {
            number
            for pairing, number in zip(event.pairings, schedule.numbers, strict=True)
            if pairing.outcome not in waiting
        }
        return shown if max(with_result, default=0) > shown else max(with_result, default=0)

    def _deal(self, event: Event, schedule: Schedule) -> None:
        cards, shown = self.cards, len(self.round_names)
        for game, (pairing, number) in enumerate(zip(self.pairings, schedule.numbers, strict=True)):
            for player, entry in self._entries(pairing, game, number, event.awarded.get(game)):
                if player is None:
                    continue
                if player not in cards:
                    cards[player] = Card(Entrant(player))
                if number <= shown:
                    card = cards[player]
                    (card.entries if number <= self.rounds else card.set_aside).append(entry)

    def _entries(
        self, pairing: Pairing, game: int, number: int, awarded: tuple[Fraction, Fraction] | None
    ) -> list[tuple[int | None, CardEntry]]:
        colours = (WHITE, BLACK) if pairing.coloured else (NO_COLOUR, NO_COLOUR)
        if pairing.sides:
            entries: list[tuple[int | None, CardEntry]] = []
            for side, players in enumerate(pairing.sides):
                colour = colours[side] if len(pairing.sides) == 2 else NO_COLOUR
                result = self._results[pairing.outcome_for(side)][0]
                entries += [
                    (p, CardEntry(number, None, colour, result, game, side)) for p in players
                ]
            return entries
        white, black = pairing.white, pairing.black
        for_white, for_black = self._results[pairing.outcome]
        if awarded:
            first, second = map(self._units, awarded)
            for_white = for_white._replace(points=first, conceded=second)
            for_black = for_black._replace(points=second, conceded=first)
        return [
            (white, CardEntry(number, black, colours[0], for_white, game, 0)),
            (black, CardEntry(number, white, colours[1], for_black, game, 1)),
        ]

    def _complete(self, card: Card) -> None:
        entries = card.entries
        if self.system is System.SWISS:
            absent = self._results[Outcome.ZERO_BYE][0]
            missed = set(range(1, self.rounds + 1)).difference(entry.round for entry in entries)
            entries += [CardEntry(number, None, NO_COLOUR, absent) for number in missed]
        entries.sort(key=attrgetter("round"))
        bonus = self._units(card.entrant.bonus)
        card.score = card.points = bonus + sum(entry.result.points for entry in entries)
        if self.system is System.ROUND_ROBIN:
            # The free round in an odd field takes no part in tie-breaks.
            free_rounds = [entry for entry in entries if entry.result.status is Status.BYE]
            card.entries = [entry for entry in entries if entry.result.status is not Status.BYE]
            card.set_aside += free_rounds
            card.score -= sum(entry.result.points for entry in free_rounds)
