"""Bringing the derived rows into line with the facts, rewriting only those that differ."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select

from ledger.core.outcome import BYES
from ledger.derived.differences import Difference, Row, apply_difference, difference
from ledger.derived.latest_games import rate_latest_games
from ledger.derived.replay import replay
from ledger.derived.stale import Progress, Stale
from ledger.rating import model
from ledger.rating.processor import Facts
from ledger.store.bulk import among, read_rows
from ledger.store.large_loads import large_load
from ledger.store.models import Event, EventSpan, Game, GameChange, Period, Rating, Snapshot
from ledger.store.pools import PoolView, load_facts
from ledger.store.states import current_snapshots, snapshots_before


@dataclass
class Effect:
    """What re-rating did to a pool."""

    players: set[int] = field(default_factory=set)  # anybody with a rewritten snapshot
    moves: dict[int, tuple[int | None, int | None]] = field(default_factory=dict)
    opened_differently: set[int] = field(default_factory=set)
    reopened: list[int] = field(default_factory=list)  # those of them who already had games


def rerate(
    connection: Connection,
    pool: PoolView,
    stale: Stale,
    progress: Progress,
    before_rewriting: Callable[[Difference], None] = lambda found: None,
) -> Effect:
    """Rewrite the rows that `stale` may have put out of date. Returns whom that moved."""
    facts = load_facts(connection, pool)
    effect = Effect(set(stale.players))
    is_first = connection.scalar(select(Period.period).limit(1)) is None
    if stale.since != date.max and not rate_latest_games(connection, pool, facts, stale):
        since, added = pool.calendar.start(stale.since), stale.added_games
        differences = replay(
            connection, pool, facts, since, progress, added=added, nothing_stored=is_first
        )
        indexed = [GameChange.game_id, Snapshot.player_id] if is_first else []
        with large_load(connection, *indexed):
            for found in differences:
                before_rewriting(found)
                may_clash = found.table is GameChange.__table__ and not is_first
                apply_difference(connection, found, may_clash=may_clash)
                if found.table is Snapshot.__table__ and not is_first:
                    effect.players.update(p for _, _, p, *_ in found.wrong + found.missing)
    players = None if stale.everybody or is_first else effect.players
    ratings = rating_differences(connection, pool, facts, players)
    apply_difference(connection, ratings)
    _note_moves(
        effect, ratings, {each.player for each in facts.adjustments if each.rating is not None}
    )
    return effect


def rating_differences(
    connection: Connection, pool: PoolView, facts: Facts, players: Collection[int] | None
) -> Difference:
    """How the current ratings differ from the snapshots and the opening ratings."""
    latest = snapshots_before(connection, pool, date.max, players)
    right: list[Row] = [
        (pool.id, player, period, *state[1:]) for player, (period, state) in latest.items()
    ]
    waiting = facts.given.keys() - latest.keys()
    for player in waiting if players is None else waiting.intersection(players):
        state = facts.newcomer(player, date.max)
        opening = model.Snapshot(
            player, state.rating, 0, state.games, 0, state.peak, 0, 0, 0, None, state.opening, None
        )
        right.append((pool.id, player, None, *opening[1:]))
    chosen = [] if players is None else [among(Rating.player_id, players)]
    stored = current_snapshots(connection, pool, *chosen)
    rows = [(pool.id, player, period, *state[1:]) for player, (period, state) in stored.items()]
    return difference(Rating.__table__, rows, right)


def span_differences(connection: Connection, events: Collection[int] | None) -> Difference:
    """How the stored spans of these events, or of all, differ from their dates and games."""

    def chosen(column: Any) -> ColumnElement[bool]:
        return column.is_not(None) if events is None else among(column, events)

    games_proper = func.count().filter(Game.black_id.is_not(None) | Game.outcome.not_in(BYES))
    played = (
        select(Game.event_id, func.min(Game.played_on), func.max(Game.played_on), games_proper)
        .where(chosen(Game.event_id), ~Game.void)
        .group_by(Game.event_id)
    )
    games = {row[0]: row[1:] for row in read_rows(connection, played)}
    stated = select(Event.id, Event.stated_start, Event.stated_end).where(chosen(Event.id))
    right = []
    for event, start, end in read_rows(connection, stated):
        first, last, count = games.get(event, (None, None, 0))
        days = [day for day in (start, end, first, last) if day]
        right.append((event, min(days, default=None), max(days, default=None), count))
    stored = read_rows(connection, select(EventSpan.__table__).where(chosen(EventSpan.event_id)))
    return difference(EventSpan.__table__, stored, right)


def _note_moves(effect: Effect, ratings: Difference, on_dated_lists: set[int]) -> None:
    def by_player(rows: Sequence[Row]) -> dict[int, model.Snapshot]:
        return {player: model.Snapshot(player, *state) for _, player, _, *state in rows}

    def opening(state: model.Snapshot) -> tuple[int | None, int]:
        return state.opening, state.previous_games

    old, new = by_player(ratings.wrong), by_player(ratings.missing)
    for player in old.keys() | new.keys():
        effect.players.add(player)
        before, after = old.get(player), new.get(player)
        move = before.rating if before else None, after.rating if after else None
        if move[0] != move[1]:
            effect.moves[player] = move
        if before is None or after is None:
            effect.opened_differently.add(player)
        elif opening(before) != opening(after):
            effect.opened_differently.add(player)
            if before.last_played and player not in on_dated_lists:
                effect.reopened.append(player)
