"""The standings of teams: match points first, unless the list is headed by board points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ledger.core.errors import LedgerError
from ledger.core.outcome import DRAW, LOSS, WIN, Status
from ledger.tournament.calculation import Value
from ledger.tournament.cards import Card
from ledger.tournament.codes import BOARD_POINTS, MATCH_POINTS, Tiebreak, default_team_tiebreaks
from ledger.tournament.event import Event, TiebreakEdition, edition_for
from ledger.tournament.game_points import for_and_against
from ledger.tournament.groups import split
from ledger.tournament.ranking import applicable, in_rank_order
from ledger.tournament.system import EventFormat
from ledger.tournament.teams.details import TeamDetails
from ledger.tournament.teams.fields import TeamFields
from ledger.tournament.teams.matches import Match
from ledger.tournament.teams.notes import notes_on_teams
from ledger.tournament.teams.tiebreaks import TeamTiebreaks

_LEADING_SCORES = {"MPTS": MATCH_POINTS, "GPTS": BOARD_POINTS}


@dataclass(frozen=True, slots=True)
class TeamPlacing:
    rank: int  # shared by teams that nothing separates
    team: str
    start_no: int | None
    wins: int  # as in a league table, forfeited matches count and byes do not
    draws: int
    losses: int
    match_points: Fraction
    board_points: Fraction
    values: tuple[Value, ...]  # one for each of `RankedTeams.tiebreaks`
    points_for: Fraction | None  # goals or sets; None where no game of the event has any
    points_against: Fraction | None

    @property
    def matches(self) -> int:
        return self.wins + self.draws + self.losses


@dataclass(frozen=True, slots=True)
class RankedTeams:
    rows: list[TeamPlacing]
    matches: list[Match]  # with their cards, as far as the round asked for
    format: EventFormat
    edition: TiebreakEdition
    by_board_points: bool  # these rank first, and not match points
    tiebreaks: tuple[Tiebreak, ...]  # those applied; a note explains any left out
    rounds: int  # how many were counted
    notes: list[str]
    fields: TeamFields  # the crosstable is read from these


def rank_teams(
    event: Event,
    tiebreaks: Sequence[Tiebreak] | None = None,
    *,
    details: TeamDetails | None = None,
    edition: TiebreakEdition | None = None,
    after_round: int | None = None,
) -> RankedTeams:
    """Rank the teams that an event's games name. The event's system is that of its matches."""
    fields = TeamFields(event, details or TeamDetails(), after_round)
    if not fields.teams:
        raise LedgerError("team_ties.no_teams")
    field, edition = fields.match_points, edition or edition_for(event.start)
    if tiebreaks is None:
        tiebreaks = default_team_tiebreaks(fields.format.system, has_points=field.has_points)
    primary = MATCH_POINTS
    if tiebreaks and tiebreaks[0].code in _LEADING_SCORES:
        primary, tiebreaks = _LEADING_SCORES[tiebreaks[0].code], tiebreaks[1:]
    calculator = TeamTiebreaks(fields, edition, primary)
    applied, notes = applicable(tiebreaks, field, calculator.obstacle)

    groups = split([list(fields.teams)], calculator.totals(primary).get)
    columns = []
    for tiebreak in applied:
        values, groups = calculator.apply(tiebreak, groups)
        columns.append(values)

    numbered = zip(fields.matches, fields.schedule.numbers, strict=True)
    matches = [match for match, number in numbered if number <= len(field.round_names)]
    return RankedTeams(
        rows=[_row(rank, card, fields, columns) for rank, card in in_rank_order(groups, field)],
        matches=matches,
        format=fields.format,
        edition=edition,
        by_board_points=primary == BOARD_POINTS,
        tiebreaks=applied,
        rounds=field.rounds,
        notes=[*notes, *notes_on_teams(event, fields, after_round)],
        fields=fields,
    )


def _row(
    rank: int, card: Card, fields: TeamFields, columns: Sequence[Mapping[int, Value]]
) -> TeamPlacing:
    team, field, boards = card.entrant.player, fields.match_points, fields.board_points
    results = [entry.result for entry in card.entries if entry.opponent is not None]
    scores = [result.score for result in results if result.status is not Status.PENDING]
    scored, conceded = for_and_against(field, card) if field.has_points else (None, None)
    return TeamPlacing(
        rank=rank,
        team=fields.teams[team].name,
        start_no=card.entrant.start_no,
        wins=scores.count(WIN),
        draws=scores.count(DRAW),
        losses=scores.count(LOSS),
        match_points=field.exact(card.points),
        board_points=boards.exact(boards.cards[team].points),
        values=tuple(column[team] for column in columns),
        points_for=scored,
        points_against=conceded,
    )
