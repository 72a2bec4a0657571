"""Who played over an event's rating limit, or out of board order."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ledger.core.outcome import WIN, Outcome, Status
from ledger.tournament.event import Event
from ledger.tournament.teams.details import TeamDetails
from ledger.tournament.teams.matches import Match, matches_of


class Seat(NamedTuple):
    player: int
    rating: int
    game: int  # the position in `Event.pairings`
    team: str | None
    board: int | None


class Breach(NamedTuple):
    seat: Seat
    excess: int  # over the limit, or over the rating of `below`
    below: Seat | None = None  # the weakest team-mate on a higher board; None: over the limit


def breaches(
    event: Event, ratings: Mapping[int, int | None], *, limit: int | None = None, tolerance: int = 0
) -> list[Breach]:
    """One for each game and rule, in playing order. A player with no rating breaks neither.

    `limit` is the highest rating allowed, and applies to events without teams too. A player may
    be rated up to `tolerance` points above a team-mate on a higher board.
    """
    seats = [list(_seats(event, at, ratings)) for at in range(len(event.pairings))]
    found = [
        Breach(seat, seat.rating - limit)
        for of_game in seats
        for seat in of_game
        if limit is not None and seat.rating > limit
    ]
    for match in matches_of(event, TeamDetails()):
        for side in (0, 1):
            found += _out_of_order(_line_up(match, side, seats), tolerance)
    return sorted(found, key=lambda breach: breach.seat.game)


def _seats(event: Event, at: int, ratings: Mapping[int, int | None]) -> Iterator[Seat]:
    game = event.pairings[at]
    for side, players in enumerate(game.every_side):
        if _stayed_away(game.outcome_for(side)):
            continue
        team = game.teams[side] if game.teams and side < 2 else None
        for player in players:
            if (rating := ratings.get(player)) is not None:
                yield Seat(player, rating, at, team, game.board)


def _stayed_away(outcome: Outcome) -> bool:
    return outcome.status is Status.BYE or (
        outcome.status is Status.FORFEIT and outcome.white != WIN
    )


def _line_up(match: Match, side: int, seats: list[list[Seat]]) -> list[Seat]:
    """A team's singles from the top board down."""
    singles = [b for b in match.boards if b.number is not None and len(b.players[side]) == 1]
    players = {board.players[side] for board in singles}
    # Where one player has several numbers, as in table tennis, they are an order of play.
    if len({(board.players[side], board.number) for board in singles}) > len(players):
        return []
    return [seat for b in singles for seat in seats[b.game] if seat.player in b.players[side]]


def _out_of_order(line_up: list[Seat], tolerance: int) -> Iterator[Breach]:
    for at, seat in enumerate(line_up):
        higher = [other for other in line_up[:at] if other.board != seat.board]
        weakest = min(higher, key=lambda other: other.rating, default=seat)
        if higher and seat.rating - weakest.rating > tolerance:
            yield Breach(seat, seat.rating - weakest.rating, weakest)
