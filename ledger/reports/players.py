"""Who is in the ledger, and who may be in it twice."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Any

from sqlalchemy import Connection, select

from ledger.core.language import ENGLISH
from ledger.core.messages import Message
from ledger.output.table import Column, Kind, Row, Table
from ledger.rating.model import Snapshot
from ledger.rating.periods import ONE_DAY
from ledger.rating.rules import Rules
from ledger.rating.units import exact
from ledger.reports import columns
from ledger.reports.columns import rating_cells
from ledger.store.bulk import among, read_rows
from ledger.store.models import (
    Game,
    GroupMember,
    Opening,
    OutsideId,
    Player,
    Rating,
    Spelling,
)
from ledger.store.pools import PoolView, given_openings, today
from ledger.store.seats import seated_meetings
from ledger.store.shown_names import names_in_force, player_names
from ledger.store.states import current_snapshots

DETAILS = (
    Column("last_played", "Last game", Kind.DATE, spare=3),
    Column("born", "Born", Kind.WHOLE, spare=1, private=True),
    Column("fide_id", "FIDE ID", spare=2),
    Column("guest", "Guest", Kind.FLAG, spare=1),
    Column("spellings", "Also spelled", spare=4, private=True),
    Column("joined", "Joined", Kind.DATE, spare=5, private=True),
    Column("left", "Left", Kind.DATE, spare=5, private=True),
    Column("groups", "Groups", spare=5, private=True),
    Column("public_name", "Public name", spare=6, private=True),
)
_LIST = (
    columns.PLAYER_ID._replace(heading="ID"),
    columns.PLAYER,
    columns.RATING,
    columns.EXACT._replace(heading=None),
    columns.GAMES,
    columns.PROVISIONAL,
    *DETAILS,
)


def player_list(
    connection: Connection, pool: PoolView, players: Sequence[int] | None = None
) -> Table:
    chosen = [] if players is None else [among(Rating.player_id, players)]
    snapshots = current_snapshots(connection, pool, *chosen)
    rules = pool.timeline.on(next_day(connection, pool))
    rows = [
        row | state_cells(rules, snapshots[player][1] if player in snapshots else None)
        for player, row in identities(connection, players).items()
    ]
    rows.sort(key=lambda row: (ENGLISH.alphabetical(row["player"]), row["player_id"]))
    return Table(Message("reports.players"), _LIST, rows, by_name=True)


def next_day(connection: Connection, pool: PoolView) -> date:
    """The day whose rules give the next K, and say who is provisional."""
    return (today(connection, pool) or date.today()) + ONE_DAY


def identities(connection: Connection, players: Sequence[int] | None) -> dict[int, Row]:
    def of_players(
        model: type[Spelling | OutsideId | GroupMember], text: Any
    ) -> dict[int, list[str]]:
        query = select(model.player_id, text).where(text.is_not(None)).order_by(model.id)
        if players is not None:
            query = query.where(among(model.player_id, players))
        found = defaultdict(list)
        for player, value in read_rows(connection, query):
            found[player].append(value)
        return found

    spellings, ids = of_players(Spelling, Spelling.text), of_players(OutsideId, OutsideId.value)
    groups, public = of_players(GroupMember, GroupMember.name), names_in_force(connection)
    details = (
        Player.born,
        Player.guest,
        Player.joined,
        Player.left_on.label("left"),
        Player.public_name,
    )
    query = select(Player.id, *details).where(Player.merged_into.is_(None))
    if players is not None:
        query = query.where(among(Player.id, players))
    names, keys = player_names(connection, players), [column.key for column in details]
    return {
        player: {
            "player_id": player,
            "player": names[player],
            # An ID would lead to the full name.
            "fide_id": None if player in public else next(iter(ids[player]), None),
            "spellings": "; ".join(t for t in spellings[player] if t != names[player]) or None,
            "groups": "; ".join(groups[player]) or None,
            **dict(zip(keys, values, strict=True)),
        }
        for player, *values in read_rows(connection, query)
    }


def editable_details(connection: Connection, pool: PoolView, player: int) -> Row:
    """By the fields of `player edit`. An opening that nobody gave is the one that was used."""
    row = identities(connection, [player])[player]
    given = given_openings(connection, pool, Opening.player_id == player).get(player)
    rating, games, peak = given or (None, None, None)
    if used := current_snapshots(connection, pool, Rating.player_id == player).get(player):
        rating = used[1].opening if rating is None else rating
        games = used[1].previous_games if games is None else games
    opening = {"rating": exact(rating), "games": games, "peak": exact(peak or None)}
    del row["player_id"]
    return {"name": row.pop("player")} | opening | row


def state_cells(rules: Rules, state: Snapshot | None) -> Row:
    games = state.games if state else 0
    return rating_cells(state.rating if state else None) | {
        "games": games,
        "provisional": games < rules.provisional_under,
        "last_played": state.last_played if state else None,
    }


def duplicates(connection: Connection) -> Table:
    """Players with close names who have never met, and so may be one person."""
    from ledger.core.likeness import near_pairs

    spelled = read_rows(
        connection, select(Spelling.player_id, Spelling.text).where(Spelling.text.is_not(None))
    )
    identified = set(connection.scalars(select(OutsideId.player_id)))
    pairs = [pair for pair in near_pairs(spelled, spelled) if not identified.issuperset(pair)]
    players = {player for pair in pairs for player in pair}
    sides = select(Game.white_id, Game.black_id)
    met = set(
        read_rows(
            connection,
            sides.where(among(Game.white_id + 0, players), among(Game.black_id + 0, players)),
        )
    )
    met |= seated_meetings(connection, players)
    names = player_names(connection, players)
    rows: list[Row] = [
        {"player_id": later, "player": names[later], "other_id": earlier, "other": names[earlier]}
        for later, earlier in pairs
        if (later, earlier) not in met and (earlier, later) not in met
    ]
    shown_columns = *_LIST[:2], Column("other_id", "ID", Kind.WHOLE), Column("other", "May be")
    advice = Message("reports.how_to_merge" if rows else "reports.no_close_names")
    return Table(Message("reports.close_names"), shown_columns, rows, [advice])
