"""What a reader of the standings should know about how an untidy event was read."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ledger.core.outcome import Outcome, Status, System
from ledger.core.phrases import counted
from ledger.tournament.cards import Field
from ledger.tournament.codes import Tiebreak
from ledger.tournament.event import Pairing


def notes_on(
    field: Field,
    pairings: Sequence[Pairing],
    tiebreaks: Sequence[Tiebreak],
    after_round: int | None,
) -> Iterator[str]:
    """`pairings` are those that count towards the standings."""
    codes = {tiebreak.code for tiebreak in tiebreaks}
    yield from _on_progress(field, pairings)
    if field.system is System.SWISS or after_round is not None or codes & {"PS", "FB"}:
        yield from _on_rounds(field, pairings)
    if codes & {"BPG", "BWG"}:
        unknown = sum(not each.coloured and len(each.players) == 2 for each in pairings)
        if unknown:
            yield f"BPG and BWG pass over {counted(unknown, 'game')} whose colours are not known."
    cards = field.cards.values()
    if any(card.points != card.score for card in cards):
        yield "Byes in this round robin keep their points, but take no part in the tie-breaks."
    if bonuses := sum(bool(card.entrant.bonus) for card in cards):
        yield f"Points include the arbiter's bonus or penalty for {counted(bonuses, 'player')}."


def _on_progress(field: Field, pairings: Sequence[Pairing]) -> Iterator[str]:
    if field.rounds < field.final_round:
        yield f"These are the standings after {field.rounds} of {field.final_round} rounds."
    if waiting := field.round_names[field.rounds :]:
        yield f"No game has a result in round {', '.join(waiting)}, so byes there do not count yet."
    if pending := sum(pairing.outcome is Outcome.PENDING for pairing in pairings):
        yield f"The standings are provisional: no result yet for {counted(pending, 'game')}."


def _on_rounds(field: Field, pairings: Sequence[Pairing]) -> Iterator[str]:
    if unlabelled := sum(not pairing.round for pairing in pairings):
        yield f"The round of {counted(unlabelled, 'game')} was worked out from the order of play."
    names = field.round_names[: field.rounds]
    if names and all(map(str.isdecimal, names)) and int(names[-1]) > len(names):
        yield f"Only the rounds on record are counted: {', '.join(names)}."
    twice = {
        one.round
        for card in field.cards.values()
        for one, other in pairwise(card.entries)
        if one.round == other.round
        and Status.PENDING not in (one.result.status, other.result.status)
    }
    if twice:
        rounds = ", ".join(names[number - 1] for number in sorted(twice))
        yield f"Somebody has more than one result in round {rounds}; all of them count."
