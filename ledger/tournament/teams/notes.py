"""What a reader of the teams' standings should know about how the event was read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from ledger.core.likeness import are_alike
from ledger.core.messages import Message
from ledger.core.outcome import Outcome, Status, System
from ledger.tournament.event import Event
from ledger.tournament.notes import notes_on_progress, rounds_met_twice
from ledger.tournament.teams.fields import TeamFields
from ledger.tournament.teams.matches import Match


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
    for one, other in _spelt_two_ways(fields.matches):
        yield Message("team_ties.close_names", one=one, other=other)
    if any(card.points != card.score for card in field.cards.values()):
        yield Message("ties.round_robin_byes")
    if names := [t.name for t in fields.teams.values() if t.match_bonus or t.board_bonus]:
        yield Message("team_ties.bonuses", teams=names)


def _spelt_two_ways(matches: Sequence[Match]) -> list[tuple[str, str]]:
    """Teams with close names that have a player in common, and have never met."""
    teams_of: dict[int, set[str]] = defaultdict(set)
    for match in matches:
        for board in match.boards:
            for team, side in zip((match.team, match.opponent), board.players, strict=False):
                for player in side if team else ():
                    teams_of[player].add(str(team))
    sharing = {pair for teams in teams_of.values() for pair in combinations(sorted(teams), 2)}
    met = {frozenset((match.team, match.opponent)) for match in matches}
    return [pair for pair in sorted(sharing) if frozenset(pair) not in met and are_alike(*pair)]
