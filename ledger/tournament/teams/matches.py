"""From games to matches, each with its card."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from ledger.core.names import plain_form
from ledger.core.outcome import LOSS, Outcome, Scoring, Status
from ledger.rating.order import round_keys
from ledger.tournament.event import Event, Pairing
from ledger.tournament.rounds import name_of_round
from ledger.tournament.teams.details import TeamDetails, UnplayedMatch

Both = tuple[Fraction, Fraction]  # for a match's first team and for its second
_NOTHING = Fraction(0), Fraction(0)


class Board(NamedTuple):
    """A line of a card. Every pair is in the order of the match's teams."""

    number: int | None
    game: int  # the position in `Event.pairings`
    players: tuple[tuple[int, ...], ...]  # one each, or two in doubles; none on an empty board
    outcome: Outcome  # as though the first team had White
    board_points: Both
    points: tuple[float, ...]  # goals or sets, if the game has any
    first_is_white: bool | None  # None: the colours are not known


class Match(NamedTuple):
    team: str
    opponent: str | None  # None for a bye
    round: str | None
    day: date | None  # on which it began
    boards: list[Board]
    outcome: Outcome  # with `team` as White; pending while any board is
    match_points: Both
    board_points: Both  # so far, if it is unfinished
    is_awarded: bool  # the board points come from the outcome, and not from `boards`


@dataclass(slots=True)
class _Leg:
    """The games of one match, while they are being collected."""

    round: str | None
    day: date | None
    games: list[int] = field(default_factory=list)
    days_of_boards: dict[int, date | None] = field(default_factory=dict)
    unplayed: UnplayedMatch | None = None

    def is_over_before(self, game: Pairing) -> bool:
        """A board that comes up again begins the return match, unless it is on the same day."""
        if game.board not in self.days_of_boards:
            return False
        return self.days_of_boards[game.board] != game.day or not (game.day or game.round)

    def lacks(self, other: "_Leg") -> bool:
        """Whether both have only numbered boards, and none in common."""
        are_numbered = all(0 < len(leg.games) == len(leg.days_of_boards) for leg in (self, other))
        return are_numbered and self.days_of_boards.keys().isdisjoint(other.days_of_boards)


def matches_of(event: Event, details: TeamDetails) -> list[Match]:
    """By round, and then by day. A game that does not name two teams is in no match."""
    names = _spellings(event, details)
    legs = _legs(event.pairings, details.unplayed)
    cards = [_card(leg, event) for leg in legs]
    size = match_size([boards for *_, boards in cards], details)
    awards = board_scoring(event.scoring, size, details)
    matches = []
    for leg, (team, opponent, boards) in zip(legs, cards, strict=True):
        board_points = _sum(boards)
        outcome = leg.unplayed.outcome if leg.unplayed else _outcome(boards, board_points)
        # A forfeited match keeps its own card only if that shows nothing but forfeits.
        statuses = {board.outcome.status for board in boards}
        is_awarded = leg.unplayed is not None and statuses != {Status.FORFEIT}
        matches.append(
            Match(
                team=names[plain_form(team)],
                opponent=opponent and names[plain_form(opponent)],
                round=leg.round,
                day=leg.day,
                boards=boards,
                outcome=outcome,
                match_points=points_of(outcome, details.scoring),
                board_points=points_of(outcome, awards) if is_awarded else board_points,
                is_awarded=is_awarded,
            )
        )
    keys = round_keys({match.round for match in matches if match.round})
    return sorted(matches, key=lambda m: (not m.round, keys.get(m.round or ""), m.day or date.max))


def match_size(cards: Sequence[Sequence[Board]], details: TeamDetails) -> int:
    """The number of games in a full match."""
    numbers = {board.number for card in cards for board in card if board.number}
    return details.boards or max([1, len(numbers), *map(len, cards)])


def board_scoring(game: Scoring, size: int, details: TeamDetails) -> Scoring:
    """The board points of a match with the same result on every board."""
    win, draw, loss, absence = (size * p for p in (game.win, game.draw, game.loss, game.absence))
    bye = draw if details.bye_board_points is None else details.bye_board_points
    return Scoring(win, draw, loss, bye, absence)


def points_of(outcome: Outcome, scoring: Scoring) -> Both:
    first = scoring.points(outcome, outcome.white)
    if outcome.status is Status.BYE:
        return first, Fraction(0)
    return first, scoring.points(outcome, outcome.black)


def _spellings(event: Event, details: TeamDetails) -> dict[str, str]:
    """Captains differ over capitals, so a team keeps the spelling that came first."""
    names: list[str | None] = [team.name for team in details.teams]
    names += [name for game in event.pairings for name in game.teams or ()]
    names += [name for match in details.unplayed for name in (match.team, match.opponent)]
    return {plain_form(name): name for name in reversed(dict.fromkeys(names)) if name}


def _legs(games: Sequence[Pairing], unplayed: Sequence[UnplayedMatch]) -> list[_Leg]:
    found: dict[tuple[frozenset[str], str | date | None], list[_Leg]] = {}

    def legs_of(teams: Sequence[str | None], label: str | None, day: date | None) -> list[_Leg]:
        name = name_of_round(label) if label else None
        both = frozenset(plain_form(team) for team in teams if team)
        return found.setdefault((both, name.casefold() if name else day), [_Leg(name, day)])

    for at, game in _team_games(games):
        legs = legs_of(game.teams or (), game.round, game.day)
        if legs[-1].is_over_before(game):
            legs.append(_Leg(legs[-1].round, game.day))
        legs[-1].games.append(at)
        if game.board is not None:
            legs[-1].days_of_boards[game.board] = game.day
    for match in unplayed:
        legs = legs_of((match.team, match.opponent), match.round, match.day)
        next((leg for leg in legs if leg.day == match.day), legs[-1]).unplayed = match
    return _with_stray_boards([(teams, leg) for (teams, _), legs in found.items() for leg in legs])


def _with_stray_boards(legs: Sequence[tuple[frozenset[str], _Leg]]) -> list[_Leg]:
    """With no round to say so, a board played early or late is still part of its match."""
    met: dict[frozenset[str], list[_Leg]] = {}
    whole = []
    for teams, leg in legs:
        if not (leg.round or leg.unplayed):
            earlier = met.setdefault(teams, [])
            if match := next((each for each in reversed(earlier) if each.lacks(leg)), None):
                match.games += leg.games
                match.days_of_boards |= leg.days_of_boards
                match.day = min(filter(None, (match.day, leg.day)), default=None)
                continue
            earlier.append(leg)
        whole.append(leg)
    return whole


def _team_games(games: Sequence[Pairing]) -> Iterator[tuple[int, Pairing]]:
    for at, game in enumerate(games):
        teams = {plain_form(team) for team in game.teams or () if team}
        if len(teams) == 2 and len(game.sides) <= 2:
            yield at, game


def _card(leg: _Leg, event: Event) -> tuple[str, str | None, list[Board]]:
    """The first team is the one that the top board names first."""
    games = [(at, event.pairings[at]) for at in leg.games]
    games.sort(key=lambda each: (each[1].board is None, each[1].board))
    if leg.unplayed:
        team, opponent = leg.unplayed.team, leg.unplayed.opponent
    else:
        team, opponent = next(game.teams for _, game in games if game.teams)
    return team, opponent, [_board(at, game, team, event.scoring) for at, game in games]


def _board(at: int, game: Pairing, first_team: str, scoring: Scoring) -> Board:
    outcome, players, points = game.outcome, game.every_side, game.points
    own, other = points_of(outcome, scoring)
    if outcome.status is Status.BYE:
        # A player with nobody opposite is written as having a bye.
        outcome = Outcome.WHITE_BY_FORFEIT if outcome.white else Outcome.DOUBLE_FORFEIT
    in_order = game.teams is not None and plain_form(game.teams[0]) == plain_form(first_team)
    if not in_order:
        outcome, players, points = outcome.swapped(), players[::-1], points[::-1]
        own, other = other, own
    colour = in_order if game.coloured else None
    return Board(game.board, at, players, outcome, (own, other), points, colour)


def _sum(boards: Sequence[Board]) -> Both:
    first, second = map(sum, zip(_NOTHING, *(board.board_points for board in boards), strict=True))
    return Fraction(first), Fraction(second)


def _outcome(boards: Sequence[Board], board_points: Both) -> Outcome:
    outcomes = {board.outcome for board in boards}
    if Outcome.PENDING in outcomes:
        return Outcome.PENDING
    first, second = (
        any(outcome.white != LOSS for outcome in outcomes),
        any(outcome.black != LOSS for outcome in outcomes),
    )
    # With no game at the board it is a forfeit, unless both teams came and took boards.
    if {outcome.status for outcome in outcomes} == {Status.FORFEIT} and not (first and second):
        if first or second:
            return Outcome.WHITE_BY_FORFEIT if first else Outcome.BLACK_BY_FORFEIT
        return Outcome.DOUBLE_FORFEIT
    own, other = board_points
    if own != other:
        return Outcome.WHITE_WINS if own > other else Outcome.BLACK_WINS
    return Outcome.DRAWN if first or second else Outcome.BOTH_LOSE
