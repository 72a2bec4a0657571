"""What a reader of the standings should know about how an untidy event was read."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ledger.core.messages import Message
from ledger.core.outcome import Outcome, Status, System
from ledger.tournament.cards import PlayingField
from ledger.tournament.codes import Tiebreak
from ledger.tournament.event import Pairing


def notes_on(
    field: PlayingField,
    pairings: Sequence[Pairing],
    tiebreaks: Sequence[Tiebreak],
    after_round: int | None,
) -> Iterator[Message]:
    """`pairings` are those that count towards the standings."""
    codes = {tiebreak.code for tiebreak in tiebreaks}
    yield from notes_on_progress(field, "ties.not_begun")
    if pending := sum(pairing.outcome is Outcome.PENDING for pairing in pairings):
        yield Message("ties.pending", count=pending)
    if field.system is System.SWISS or after_round is not None or codes & {"PS", "FB"}:
        yield from _on_rounds(field, pairings)
    if codes & {"BPG", "BWG"}:
        unknown = sum(not each.coloured and all(each.every_side) for each in pairings)
        if unknown:
            yield Message("ties.unknown_colours", count=unknown)
    cards = field.cards.values()
    if any(card.points != card.score for card in cards):
        yield Message("ties.round_robin_byes")
    if bonuses := sum(bool(card.entrant.bonus) for card in cards):
        yield Message("ties.bonuses", count=bonuses)


def notes_on_progress(field: PlayingField, not_begun: str) -> Iterator[Message]:
    if field.rounds < field.final_round:
        yield Message("ties.unfinished", played=field.rounds, count=field.final_round)
    if waiting := field.round_names[field.rounds :]:
        yield Message(not_begun, rounds=waiting)


def _on_rounds(field: PlayingField, pairings: Sequence[Pairing]) -> Iterator[Message]:
    if unlabelled := sum(not pairing.round for pairing in pairings):
        yield Message("ties.rounds_worked_out", count=unlabelled)
    names = field.round_names[: field.rounds]
    if names and all(map(str.isdecimal, names)) and int(names[-1]) > len(names):
        yield Message("ties.rounds_missing", rounds=names)
    if twice := rounds_met_twice(field):
        yield Message("ties.twice_in_round", rounds=twice)


def rounds_met_twice(field: PlayingField) -> list[str]:
    """The rounds in which some card has more than one result."""
    twice = {
        one.round
        for card in field.cards.values()
        for one, other in pairwise(card.entries)
        if one.round == other.round
        and Status.PENDING not in (one.result.status, other.result.status)
    }
    return [field.round_names[number - 1] for number in sorted(twice)]
