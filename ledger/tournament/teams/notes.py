"""What a reader of the teams' standings should know about how the event was read."""

from collections.abc import Iterator

from ledger.core.messages import Message
from ledger.core.outcome import Outcome, Status, System
from ledger.tournament.event import Event
from ledger.tournament.notes import notes_on_progress, rounds_met_twice
from ledger.tournament.teams.fields import TeamFields


def notes_on_teams(event: Event, fields: TeamFields, after_round: int | None) -> Iterator[Message]:
    field = fields.match_points
    numbered = zip(fields.matches, fields.schedule.numbers, strict=True)
    counted = [match for match, number in numbered if number <= field.rounds]
    yield from notes_on_progress(field, "team_ties.not_begun")
    if unfinished := sum(match.outcome is Outcome.PENDING for match in counted):
        yield Message("team_ties.unfinished", count=unfinished)
    if field.system is System.SWISS or after_round is not None:
        if unlabelled := sum(not match.round for match in counted):
            yield Message("team_ties.rounds_worked_out", count=unlabelled)
        if twice := rounds_met_twice(field):
            yield Message("team_ties.twice_in_round", rounds=twice)

    # A reserve's bye is no game, and is not missed.
    games = {at for at, game in enumerate(event.pairings) if game.outcome.status is not Status.BYE}
    if outside := games - {board.game for match in fields.matches for board in match.boards}:
        yield Message("team_ties.games_outside", count=len(outside))
    if any(card.points != card.score for card in field.cards.values()):
        yield Message("ties.round_robin_byes")
    if names := [t.name for t in fields.teams.values() if t.match_bonus or t.board_bonus]:
        yield Message("team_ties.bonuses", teams=names)
