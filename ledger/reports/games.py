"""Games, byes and fixtures, in rating order."""

from datetime import date

from sqlalchemy import ColumnElement, Connection, select

from ledger.core.messages import Message
from ledger.core.outcome import Outcome, Status
from ledger.output.table import Column, Kind, Row, Table
from ledger.rating import model
from ledger.rating.order import order_games
from ledger.reports import columns
from ledger.reports.history import event_names
from ledger.store.bulk import batches
from ledger.store.models import Event, Game
from ledger.store.pools import PoolView, find_pool, load_games
from ledger.store.shown_names import player_names
from ledger.store.states import involving

_RESULTS = {outcome: outcome.removesuffix(" unrated") for outcome in Outcome}

COLUMNS = (
    Column("game_id", "Game", Kind.WHOLE),
    Column("date", "Date", Kind.DATE),
    Column("time"),
    Column("event", "Event", spare=2),
    Column("round", "Rd", spare=1),
    Column("white", "White"),
    Column("black", "Black"),
    Column("result", "Result"),
    Column("status", "Status", text=lambda row: "" if row["status"] == "played" else row["status"]),
    Column("coloured", None, Kind.FLAG),
    columns.EVENT_ID,
    Column("white_id", None, Kind.WHOLE),
    Column("black_id", None, Kind.WHOLE),
)


def game_list(
    connection: Connection,
    pool: PoolView,
    *,
    player: int | None = None,
    event: int | None = None,
    first: date | None = None,
    last: date | None = None,
    latest: int | None = None,
) -> Table:
    """`latest` keeps only that many from the end."""
    chosen = [Game.event_id == event] if event else []
    chosen += [involving([player])] if player else []
    if event:
        pool = find_pool(
            connection, connection.scalar(select(Event.pool_id).where(Event.id == event))
        )
    else:
        # "+ 0" stops SQLite from preferring the pool's index to the player's far narrower ones.
        chosen.append((Game.pool_id + 0 if player else Game.pool_id) == pool.id)
    chosen += [Game.played_on >= first] if first else []
    chosen += [Game.played_on <= last] if last else []
    if latest:
        dated = select(Game.played_on).where(*chosen, Game.played_on.is_not(None))
        if since := connection.scalar(
            dated.order_by(Game.played_on.desc()).offset(latest).limit(1)
        ):
            chosen.append(Game.played_on >= since)
    games = in_rating_order(connection, pool, chosen, is_partial=bool(player))
    rows = game_rows(connection, games[-latest:] if latest else games)
    notes: list[str] = [] if rows else [Message("reports.no_games")]
    return Table(Message("reports.games"), COLUMNS, rows, notes=notes)


def in_rating_order(
    connection: Connection, pool: PoolView, chosen: list[ColumnElement[bool]], *, is_partial: bool
) -> list[model.Game]:
    """`is_partial`: the choice can split an event, whose place in a day is its first game's."""
    games = {game.id: game for game in load_games(connection, *chosen)}
    context: dict[int, model.Game] = {}
    days = {game.day for game in games.values() if game.round and game.day} if is_partial else ()
    for part in batches(sorted(days), 500):
        rounds = Game.pool_id == pool.id, Game.played_on.in_(part), Game.round.is_not(None)
        context |= {game.id: game for game in load_games(connection, *rounds)}
    return [game for game in order_games((context | games).values()) if game.id in games]


def game_rows(connection: Connection, games: list[model.Game]) -> list[Row]:
    players = {player for game in games for player in (game.white, game.black) if player}
    names = player_names(connection, players)
    events = event_names(connection, (game.event for game in games))
    return [
        {
            "game_id": game.id,
            "date": game.day,
            "time": None if game.time is None else _clock(game.time),
            "event": events.get(game.event),
            "round": game.round,
            "white": names.get(game.white, "?"),
            "black": None if game.outcome.status is Status.BYE else names.get(game.black, "?"),
            "result": _RESULTS[game.outcome],
            "status": "void" if game.void else game.outcome.status.value,
            "coloured": game.coloured,
            "event_id": game.event,
            "white_id": game.white,
            "black_id": game.black,
        }
        for game in games
    ]


def _clock(seconds: int) -> str:
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
