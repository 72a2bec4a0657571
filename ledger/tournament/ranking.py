"""The standings: points first, then each tie-break on every group still tied (C.07 4.2)."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ledger.core.messages import Message
from ledger.core.outcome import DRAW, LOSS, WIN, Status
from ledger.tournament.calculation import Calculation, Value
from ledger.tournament.calculator import TiebreakCalculator
from ledger.tournament.cards import Card, PlayingField
from ledger.tournament.codes import Tiebreak, default_tiebreaks
from ledger.tournament.encounter import DirectEncounter
from ledger.tournament.event import Event, TiebreakEdition, edition_for
from ledger.tournament.game_points import for_and_against
from ledger.tournament.groups import Groups, split
from ledger.tournament.notation import shared_ranks
from ledger.tournament.notes import notes_on
from ledger.tournament.rounds import schedule_of
from ledger.tournament.system import EventFormat, event_format


@dataclass(frozen=True, slots=True)
class Placing:
    rank: int  # shared by players whom nothing separates
    player: int
    start_no: int | None
    rating: int | None
    points: Fraction
    wins: int  # wins, draws and losses are those at the board
    draws: int
    losses: int
    forfeit_wins: int
    performance: int | None
    values: tuple[Value, ...]  # one for each of `RankedEvent.tiebreaks`
    points_for: Fraction | None = None  # goals or sets; None where no game of the event has any
    points_against: Fraction | None = None

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


@dataclass(frozen=True, slots=True)
class Stage:
    """What one tie-break made of the groups that were left to it."""

    values: dict[int, Value]
    groups: Groups
    calculation: Callable[[int], Calculation]


@dataclass(frozen=True, slots=True)
class RankedEvent:
    rows: list[Placing]
    format: EventFormat
    edition: TiebreakEdition
    tiebreaks: tuple[Tiebreak, ...]  # those applied; a note explains any left out
    rounds: int  # how many were counted
    counted: list[int]  # the positions in `Event.pairings` of the pairings in those rounds
    notes: list[str]
    # The crosstable and the explanation are read from these.
    field: PlayingField
    stages: list[Stage]
    rounds_stated: bool

    def among(self, players: Collection[int]) -> list[Placing]:
        """A prize category, ranked from 1. Tie-breaks stay those of the whole event."""
        wanted = set(players)
        rows = [row for row in self.rows if row.player in wanted]
        ranks = shared_ranks(row.rank for row in rows)
        return [replace(row, rank=rank) for row, rank in zip(rows, ranks, strict=True)]


def rank_event(
    event: Event,
    tiebreaks: Sequence[Tiebreak] | None = None,
    *,
    edition: TiebreakEdition | None = None,
    after_round: int | None = None,
    unrated_as: int | None = None,
) -> RankedEvent:
    """Rank an event. With no list given, the usual one for its system is applied."""
    schedule = schedule_of(event.pairings)
    played_as = event_format(event, schedule)
    edition = edition or edition_for(event.start)
    field = PlayingField(event, schedule, played_as.system, after_round)
    calculator = TiebreakCalculator(field, edition, unrated_as)
    if tiebreaks is None:
        tiebreaks = default_tiebreaks(
            played_as.system, has_points=field.has_points, has_sides=field.has_sides
        )
    applied, notes = applicable(tiebreaks, field, calculator.obstacle)

    points = {player: card.points for player, card in field.cards.items()}
    groups = split([list(field.cards)], points.__getitem__)
    stages = []
    for tiebreak in applied:
        if tiebreak.code == "DE":
            stages.append(_by_encounter(field, groups, tiebreak))
        else:
            stages.append(_by_value(field, groups, tiebreak, calculator.formula(tiebreak)))
        groups = stages[-1].groups

    rows = [
        _row(rank, card, field, calculator, stages) for rank, card in in_rank_order(groups, field)
    ]
    counted = [at for at, number in enumerate(schedule.numbers) if number <= field.rounds]
    notes += notes_on(field, [event.pairings[at] for at in counted], applied, after_round)
    return RankedEvent(
        rows=rows,
        format=played_as,
        edition=edition,
        tiebreaks=applied,
        rounds=field.rounds,
        counted=counted,
        notes=notes,
        field=field,
        stages=stages,
        rounds_stated=schedule.stated > 0,
    )


def start_order(card: Card) -> tuple[bool, int, int]:
    entrant = card.entrant
    return entrant.start_no is None, entrant.start_no or 0, entrant.player


def in_rank_order(groups: Groups, field: PlayingField) -> Iterator[tuple[int, Card]]:
    """Each card with its rank. Those that share a rank come in starting order."""
    rank = 1
    for group in groups:
        for card in sorted((field.cards[player] for player in group), key=start_order):
            yield rank, card
        rank += len(group)


def applicable(
    tiebreaks: Sequence[Tiebreak],
    field: PlayingField,
    obstacle_to: Callable[[Tiebreak], str | None],
) -> tuple[tuple[Tiebreak, ...], list[str]]:
    """Those that can be applied to this event, and notes on the others."""
    applied = []
    left_out: dict[str, list[str]] = {}
    for tiebreak in tiebreaks:
        if obstacle := obstacle_to(tiebreak):
            left_out.setdefault(obstacle, []).append(tiebreak.spelling)
        else:
            applied.append(tiebreak)
    unrated = sum(card.entrant.rating is None for card in field.cards.values())
    notes: list[str] = [
        Message(code, names=names, count=unrated) for code, names in left_out.items()
    ]
    return tuple(applied), notes


def _by_value(
    field: PlayingField, groups: Groups, tiebreak: Tiebreak, formula: Callable[[Card], Calculation]
) -> Stage:
    values = {player: formula(card).value for player, card in field.cards.items()}
    parts = split(groups, values.get, tiebreak.lowest_first)
    return Stage(values, parts, lambda player: formula(field.cards[player]))


def _by_encounter(field: PlayingField, groups: Groups, tiebreak: Tiebreak) -> Stage:
    encounters = [DirectEncounter(field, group, tiebreak) for group in groups]
    encounter_of = {player: each for each in encounters for player in each.places}
    return Stage(
        {player: encounter.places[player] for player, encounter in encounter_of.items()},
        [part for encounter in encounters for part in encounter.parts],
        lambda player: encounter_of[player].calculation(player),
    )


def _row(
    rank: int, card: Card, field: PlayingField, calculator: TiebreakCalculator, stages: list[Stage]
) -> Placing:
    player, start_no, rating, _ = card.entrant
    results = [entry.result for entry in card.entries]
    played = [result.score for result in results if result.at_board]
    unplayed = [result for result in results if not result.at_board]
    forfeited = [result.score for result in unplayed if result.status is Status.FORFEIT]
    scored, conceded = for_and_against(field, card) if field.has_points else (None, None)
    return Placing(
        rank=rank,
        player=player,
        start_no=start_no,
        rating=rating,
        points=field.exact(card.points),
        wins=played.count(WIN),
        draws=played.count(DRAW),
        losses=played.count(LOSS),
        forfeit_wins=forfeited.count(WIN),
        performance=calculator.performance(card),
        values=tuple(stage.values[player] for stage in stages),
        points_for=scored,
        points_against=conceded,
    )
