"""Games, byes and fixtures, in rating order."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import chain, groupby

from sqlalchemy import ColumnElement, Connection, select

from ledger.core.extras import read_extras
from ledger.core.messages import Message
from ledger.core.outcome import Outcome, Status
from ledger.core.wording import TERMINAL
from ledger.output.packed import Batch, packed_rows
from ledger.output.table import Column, Kind, Row, Table
from ledger.rating import model
from ledger.rating.order import order_days, order_games
from ledger.rating.processor import active_in
from ledger.reports import columns
from ledger.reports.history import event_names
from ledger.store.bulk import BATCH_ROWS, batches
from ledger.store.models import Event, Game
from ledger.store.pools import PoolView, find_pool, game_batches, load_games
from ledger.store.seats import involving
from ledger.store.shown_names import player_names

_RESULTS = {outcome: outcome.removesuffix(" unrated") for outcome in Outcome}


def _result(row: Row) -> str:
    if row["places"]:
        if min(row["points"] or [0]) < 0:
            return ", ".join(map(str, row["points"]))  # "54--3" cannot be read
        return str(row["score"] or "-".join(map(str, row["places"])))
    return str(row["score"] or row["result"])


def _status(row: Row) -> str:
    """Only where the result does not say it."""
    return "" if row["status"] in (Status.PLAYED, Status.BYE) else str(row["status"])


def _other_sides(row: Row) -> str:
    if len(row["sides"]) > 2:
        return ", ".join(" + ".join(map(TERMINAL, side)) for side in row["sides"][1:])
    return row["black"] or ""


COLUMNS = (
    Column("game_id", "Game", Kind.WHOLE),
    Column("date", "Date", Kind.DATE),
    Column("time"),
    Column("event", "Event", spare=2),
    Column("round", "Rd", spare=1),
    Column("white", "White"),
    Column("black", "Black", text=_other_sides),
    Column("result", "Result", text=_result),
    Column("status", "Status", text=_status),
    Column("coloured", None, Kind.FLAG),
    columns.EVENT_ID,
    Column("white_id", None, Kind.WHOLE),
    Column("black_id", None, Kind.WHOLE),
    *(Column(key, None, Kind.LIST) for key in ("sides", "points", "places")),
    *map(Column, ("score", "team1", "team2")),
    Column("board", None, Kind.WHOLE),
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
    found: Iterable[list[model.Game]] = _in_whole_days(connection, chosen)
    if player or latest:
        games = in_rating_order(connection, pool, chosen, is_partial=bool(player))
        found = [games[-latest:] if latest else games]
    listing = _Listing(connection)
    rows = packed_rows(map(listing.noted, found), listing.rows)
    notes: list[str] = [] if rows else [Message("reports.no_games")]
    return Table(Message("reports.games"), listing.columns if rows else COLUMNS, rows, notes=notes)


class _Listing:
    """Gathers the names that games need as they pass, so that rows can be made later."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._names: dict[int, str] = {}
        self._events: dict[int | None, str] = {}
        self._has_colours = self._has_several = False

    def noted(self, games: list[model.Game]) -> list[model.Game]:
        self._names |= player_names(
            self._connection, active_in(games).difference(self._names, [None])
        )
        self._events |= event_names(self._connection, {game.event for game in games})
        self._has_colours |= any(game.coloured and game.black for game in games)
        self._has_several |= any(game.sides[2:] for game in games if game.extras)
        return games

    def rows(self, batch: Batch) -> list[Row]:
        games = map(model.Game._make, batch)
        return [_game_row(game, self._names, self._events.get(game.event)) for game in games]

    @property
    def columns(self) -> Sequence[Column]:
        if self._has_colours:
            return COLUMNS
        second = "reports.other_sides" if self._has_several else "reports.second_side"
        headings = {"white": Message("reports.first_side"), "black": Message(second)}
        return [each._replace(heading=headings.get(each.key, each.heading)) for each in COLUMNS]


def _in_whole_days(
    connection: Connection, chosen: list[ColumnElement[bool]]
) -> Iterator[list[model.Game]]:
    """Batches in rating order. Games that have no date yet come last."""
    dated = chain.from_iterable(game_batches(connection, *chosen, Game.played_on.is_not(None)))
    held: list[model.Game] = []
    for _, of_day in groupby(dated, model.game_field("day")):
        if len(held) >= BATCH_ROWS:
            yield order_days(held)
            held = []
        held += of_day
    yield order_days(held + load_games(connection, *chosen, Game.played_on.is_(None)))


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
    listing = _Listing(connection)
    return listing.rows(listing.noted(games))


def _game_row(game: model.Game, names: dict[int, str], event: str | None) -> Row:
    extras = read_extras(game.extras)
    sides = extras.sides(game.white, game.black)
    is_bye = game.outcome.status is Status.BYE
    if extras.others:
        # Only two players have columns for their IDs, so here namesakes carry their numbers.
        named = [[TERMINAL(names[p]) for p in side] for side in sides]
    else:
        named = [[names[p] for p in side] for side in sides]
    return {
        "game_id": game.id,
        "date": game.day,
        "time": None if game.time is None else _clock(game.time),
        "event": event,
        "round": game.round,
        "white": columns.side_name(names, sides[0]),
        "black": None if is_bye else columns.side_name(names, sides[1]),
        "result": _RESULTS[game.outcome],
        "status": "void" if game.void else game.outcome.status.value,
        "coloured": game.coloured,
        "event_id": game.event,
        "white_id": game.white,
        "black_id": game.black,
        "sides": [side or ["?"] for side in (named[:1] if is_bye else named)],
        "points": extras.score and list(extras.score.points),
        "places": list(extras.places) or None,
        "score": extras.score and str(extras.score),
        "team1": extras.teams[0] if extras.teams else None,
        "team2": extras.teams[1] if extras.teams else None,
        "board": extras.board,
    }


def _clock(seconds: int) -> str:
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
