"""The index by which games are found for players other than their White and Black."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import combinations

from sqlalchemy import ColumnElement, Connection, delete, select, union_all

from ledger.core.extras import seats_in
from ledger.store.bulk import among, read_rows, write_rows
from ledger.store.models import Game, Seat

SeatRow = tuple[int, int, int | None]


def seat_rows(games: Iterable[tuple[int, str | None]]) -> list[SeatRow]:
    """From each game's ID and extras."""
    return [
        (game, player, spelling)
        for game, text in games
        if text
        for _, player, spelling in seats_in(text)
    ]


def index_seats(connection: Connection, games: Collection[int] | None = None) -> None:
    """Afresh, for these games or for all."""
    stored = select(Game.id, Game.extras).where(Game.extras.is_not(None))
    if games is not None:
        connection.execute(delete(Seat).where(among(Seat.game_id, games)))
        stored = stored.where(among(Game.id, games))
    write_rows(connection, Seat.__table__, seat_rows(read_rows(connection, stored)))


def read_with(spellings: Collection[int]) -> ColumnElement[bool]:
    """Games in which a player's name was written in one of these ways."""
    seated = Game.id.in_(select(Seat.game_id).where(among(Seat.spelling_id, spellings)))
    return (
        among(Game.white_spelling_id, spellings) | among(Game.black_spelling_id, spellings) | seated
    )


def involving(players: Collection[int], *, by_index: bool = True) -> ColumnElement[bool]:
    """Games with any of these players. For a few days, it is quicker not to go by their index."""
    seated = select(Seat.game_id).where(among(Seat.player_id, players))
    if not by_index:
        return (
            among(Game.white_id + 0, players)
            | among(Game.black_id + 0, players)
            | (Game.id + 0).in_(seated)
        )
    games = Game.__table__.alias().c
    sides = (
        select(games.id).where(among(games[side], players)) for side in ("white_id", "black_id")
    )
    return Game.id.in_(union_all(*sides, seated))


def seated_meetings(connection: Connection, players: set[int]) -> set[tuple[int, int]]:
    """Each two of these who shared a game in which one of them had a seat, in some order."""
    query = select(Game.id, Seat.player_id, Game.white_id, Game.black_id).join_from(Seat, Game)
    present: defaultdict[int, set[int]] = defaultdict(set)
    for game, *people in read_rows(connection, query.where(among(Seat.player_id, players))):
        present[game].update(people)
    return {pair for people in present.values() for pair in combinations(people & players, 2)}
