"""A team event as an event of players: each team has a card, and each match is one game on it."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from ledger.core.outcome import Outcome, Scoring, Status
from ledger.tournament.cards import PlayingField
from ledger.tournament.event import Entrant, Event, Pairing
from ledger.tournament.notation import exactly
from ledger.tournament.rounds import schedule_of
from ledger.tournament.system import event_format
from ledger.tournament.teams.details import Team, TeamDetails
from ledger.tournament.teams.matches import (
    Both,
    Match,
    board_scoring,
    match_size,
    matches_of,
    points_of,
)


class TeamFields:
    """The same cards, scored in each way that a tie-break needs. Teams are numbered by name."""

    def __init__(self, event: Event, details: TeamDetails, after_round: int | None) -> None:
        self.matches = matches_of(event, details)
        named = {name for match in self.matches for name in (match.team, match.opponent) if name}
        teams = {name: Team(name) for name in named} | {team.name: team for team in details.teams}
        self.teams = dict(enumerate(sorted(teams.values(), key=lambda t: t.name.casefold()), 1))
        numbers = {team.name: number for number, team in self.teams.items()}
        self._game_scoring, self._after_round = event.scoring, after_round
        self._size = match_size([match.boards for match in self.matches], details)
        self._event = replace(
            event,
            entrants=[Entrant(number, team.start_no) for number, team in self.teams.items()],
            pairings=[_as_game(match, numbers) for match in self.matches],
        )
        self.schedule = schedule_of(self._event.pairings)
        self.format = event_format(self._event, self.schedule)

        self.match_points = self._field(
            details.scoring, {}, {n: team.match_bonus for n, team in self.teams.items()}
        )
        self.board_points = self._field(
            board_scoring(event.scoring, self._size, details),
            {at: match.board_points for at, match in self._finished.items()},
            {n: team.board_bonus for n, team in self.teams.items()},
        )

    @cached_property
    def board_numbers(self) -> list[int]:
        """From the top board down; empty if any game lacks its number."""
        numbers = {board.number for match in self.matches for board in match.boards}
        return [] if None in numbers else sorted(n for n in numbers if n is not None)

    def weighted(self, weights: Mapping[int, int]) -> PlayingField:
        """Scored by the points on each board times that board's weight."""
        # A pairing bye counts as a win on every board, whatever it brought (article 12).
        game = replace(self._game_scoring, pairing_bye=self._game_scoring.win)
        awarded = {at: _weighted(match, weights, game) for at, match in self._finished.items()}
        return self._field(board_scoring(game, sum(weights.values()), TeamDetails()), awarded, {})

    @cached_property
    def _finished(self) -> dict[int, Match]:
        return {at: m for at, m in enumerate(self.matches) if m.outcome is not Outcome.PENDING}

    def _field(
        self, scoring: Scoring, awarded: Mapping[int, Both], bonuses: Mapping[int, Fraction]
    ) -> PlayingField:
        entrants = [e._replace(bonus=bonuses.get(e.player, e.bonus)) for e in self._event.entrants]
        event = replace(self._event, entrants=entrants, scoring=scoring, awarded=awarded)
        return PlayingField(event, self.schedule, self.format.system, self._after_round)


def _as_game(match: Match, numbers: Mapping[str, int]) -> Pairing:
    scores = [
        map(exactly, board.points)
        for board in match.boards
        if board.points and board.outcome.status is not Status.PENDING and not match.is_awarded
    ]
    return Pairing(
        numbers[match.team],
        numbers[match.opponent] if match.opponent else None,
        match.outcome,
        coloured=False,
        round=match.round,
        points=tuple(float(sum(side)) for side in zip(*scores, strict=True)),
    )


def _weighted(match: Match, weights: Mapping[int, int], game: Scoring) -> Both:
    if match.is_awarded:
        boards = [(sum(weights.values()), points_of(match.outcome, game))]
    else:
        boards = [(weights.get(board.number or 0, 0), board.board_points) for board in match.boards]
    first, second = (sum(weight * points[side] for weight, points in boards) for side in (0, 1))
    return Fraction(first), Fraction(second)
