"""Rating lists: players in order, as now known or as published."""

from collections import Counter
from collections.abc import Collection, Mapping
from datetime import date
from heapq import nlargest
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from ledger.core.messages import Message
from ledger.core.names import name_key
from ledger.rating.periods import ONE_DAY
from ledger.rating.units import shown
from ledger.store.bulk import among, read_rows
from ledger.store.members import Eligibility
from ledger.store.models import ListMove, Player, Publication, PublishedRating, Rating, Snapshot
from ledger.store.pools import PoolView, given_openings
from ledger.store.shown_names import player_names
from ledger.store.states import Position, last_values, positions_on


class Listed(NamedTuple):
    """One line of a list; also the columns of a published one."""

    player_id: int
    rank: int
    rating: int
    change: int
    games: int
    period_games: int
    k: int  # for the next game
    provisional: bool


class Published(NamedTuple):
    id: int
    period: date
    last_day: date
    revision: int
    entry_id: int
    applies_from: date | None


def ranked(
    connection: Connection,
    pool: PoolView,
    positions: Mapping[int, Position],
    day: date,
    limit: int | None = None,
) -> tuple[list[Listed], dict[int, str]]:
    """Those with a rating, best first, and their names. Equal ratings share a rank."""
    ratings = {p: at.state.rating for p, at in positions.items() if at.state.rating is not None}
    order = sorted(ratings, key=ratings.__getitem__, reverse=True)
    if limit is not None and len(order) > limit:
        lowest = ratings[order[max(limit, 1) - 1]]
        order = [player for player in order if ratings[player] >= lowest]
    names = player_names(connection, order)
    next_day = day + ONE_DAY
    rules = pool.timeline.on(next_day)
    lines: list[Listed] = []
    for rating, group in groupby(order, ratings.__getitem__):
        rank, level = len(lines) + 1, list(group)
        if len(level) > 1:
            level.sort(key=lambda player: (name_key(names[player]), player))
        for player in level:
            state, change, period_games = positions[player]
            k = rules.k_for(state, rating, next_day)[0]
            provisional = state.games < rules.provisional_under
            lines.append(
                Listed(player, rank, rating, change, state.games, period_games, k, provisional)
            )
    return lines[:limit], names


class DayList(NamedTuple):
    positions: dict[int, Position]  # at least those who make the limit
    ratings: dict[int, int]  # of everybody listed, if the day ends a period
    total: int
    left_out: int  # members with too few games, or none of late


def list_on(
    connection: Connection, pool: PoolView, who: Eligibility, limit: int | None = None
) -> DayList:
    """The list after a day's games. Only those who might make the limit are read in full."""
    day, since = who.day, who.active_since
    period = pool.calendar.start(day + ONE_DAY)
    peaks: dict[int, int] = {}  # of those active in the period that `day` cuts short
    if period <= day:
        busy = Snapshot.pool_id == pool.id, Snapshot.period == period
        peaks.update(read_rows(connection, select(Snapshot.player_id, Snapshot.peak).where(*busy)))
    earlier = last_values(connection, pool, period, ("rating", "games", "last_played"))
    rated = [row for row in earlier if row[1] is not None and row[0] not in who.unlisted]
    active = {
        player: rating
        for player, rating, games, last in rated
        if (last or date.min) >= since and games >= who.min_games
    }
    ratings = {player: rating for player, rating in active.items() if player not in peaks}
    lowest = min(nlargest(limit, ratings.values()) if limit else ratings.values(), default=0)
    wanted = {player for player, rating in ratings.items() if rating >= lowest} | peaks.keys()
    out_of_reach = set()
    if limit and len(ratings) >= limit and pool.timeline.updates_by_game:
        out_of_reach = {p for p, peak in peaks.items() if peak < lowest and p in active}
    if given := given_openings(connection, pool):
        wanted |= given.keys() - {player for player, *_ in earlier}
    left_out = sum(player not in active and player not in peaks for player, *_ in rated)
    positions = {}
    for player, at in positions_on(
        connection, pool, day, wanted - who.unlisted - out_of_reach
    ).items():
        if at.state.rating is None:
            continue
        if who.admits(player, at.state.games, at.state.last_played):
            positions[player], ratings[player] = at, at.state.rating
        else:
            left_out += 1
    return DayList(positions, ratings, len(ratings) + len(out_of_reach), left_out)


def period_list(
    connection: Connection, pool: PoolView, period: date, limit: int | None = None
) -> DayList:
    """The list at a period's end as now known."""
    who = Eligibility.for_period(connection, pool.calendar.end(period))
    return list_on(connection, pool, who, limit)


def revisions(
    connection: Connection, pool: PoolView, period: date | None = None
) -> list[Published]:
    """Of one published list or of all, the oldest first."""
    query = select(*(Publication.__table__.c[name] for name in Published._fields))
    query = query.where(
        Publication.pool_id == pool.id, *([Publication.period == period] if period else [])
    )
    query = query.order_by(Publication.period, Publication.revision)
    return list(map(Published._make, read_rows(connection, query)))


def publications(connection: Connection, pool: PoolView) -> dict[date, Published]:
    """The latest revision of each published list, oldest period first."""
    return {each.period: each for each in revisions(connection, pool)}


def published_list(
    connection: Connection,
    publication_id: int,
    players: Collection[int] | None = None,
    limit: int | None = None,
) -> list[Listed]:
    columns = PublishedRating.__table__.c
    query = select(*(columns[name] for name in Listed._fields))
    query = query.where(columns.publication_id == publication_id).order_by(columns.id).limit(limit)
    if players is not None:
        query = query.where(among(columns.player_id, players))
    return list(map(Listed._make, read_rows(connection, query)))


def list_drift(connection: Connection, pool: PoolView, published: Published) -> Counter[int]:
    """How far each player's rating on that day has moved since the list was published."""
    query = (
        select(ListMove.player_id, func.sum(ListMove.delta))
        .where(ListMove.pool_id == pool.id, ListMove.period == published.period)
        .where(ListMove.entry_id > published.entry_id)
        .group_by(ListMove.player_id)
    )
    return Counter(dict(read_rows(connection, query)))


def ratings_listed(connection: Connection, pool: PoolView, period: date) -> dict[int, int]:
    """In whole points. As published if it was, since that is the list that people saw."""
    if published := publications(connection, pool).get(period):
        listed = {line.player_id: line.rating for line in published_list(connection, published.id)}
        query = select(Player.id, Player.merged_into).where(Player.merged_into.is_not(None))
        merged = dict(read_rows(connection, query))
        # The list may know somebody only as a duplicate that has since been merged into them.
        for duplicate in sorted(merged.keys() & listed.keys()):
            kept = duplicate
            while kept in merged:
                kept = merged[kept]
            listed.setdefault(kept, listed[duplicate])
    else:
        listed = period_list(connection, pool, period).ratings
    return {player: shown(rating) for player, rating in listed.items()}


def list_difference(differing: int, lacking: int) -> Message | None:
    """How a published list departs from what is now known, to follow its name; or None."""
    if differing and lacking:
        return Message("store.list_differs_and_lacks", differing=differing, lacking=lacking)
    if differing:
        return Message("store.list_differs", differing=differing)
    return Message("store.list_lacks", lacking=lacking) if lacking else None


def ratings_as_known(
    connection: Connection, pool: PoolView, day: date, players: Collection[int]
) -> dict[int, int]:
    """What the ledger now makes of these players on a day, even those whose games have gone.

    0 stands for no rating.
    """
    query = select(Rating.player_id, Rating.opening).where(
        Rating.pool_id == pool.id, among(Rating.player_id, players)
    )
    start = pool.timeline.on(day).newcomer_rating
    ratings = dict.fromkeys(players, start) | dict(read_rows(connection, query))
    for player, position in positions_on(connection, pool, day, players).items():
        ratings[player] = position.state.rating
    return {player: rating or 0 for player, rating in ratings.items()}
