"""The season's honours: most improved, most active, upsets and streaks."""

from collections import defaultdict
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.outcome import DRAW, WIN
from ledger.output.table import Column, Kind, Row, Table
from ledger.rating.periods import ONE_DAY
from ledger.rating.units import POINT, shown
from ledger.reports import columns
from ledger.reports.history import opposing_sides
from ledger.reports.profile import longest_run
from ledger.store.members import months_before, non_members
from ledger.store.models import Game, GameChange
from ledger.store.pools import PoolView, today
from ledger.store.shown_names import player_names
from ledger.store.states import (
    PlayedGame,
    in_applied_order,
    played_games,
    positions_on,
    rated_within,
)
from ledger.tournament.notation import shared_ranks


class _Candidate(NamedTuple):
    """For an honour. Most are never shown, so the detail waits as a code and values."""

    player: int
    value: float
    code: str
    figures: dict[str, Any]


def season(
    connection: Connection,
    pool: PoolView,
    first: date | None,
    last: date | None,
    *,
    min_games: int,
    limit: int,
) -> Table:
    last = last or _last_day(connection, pool)
    first = first or months_before(last, 12) + ONE_DAY
    if first > last:
        raise LedgerError("reports.season_backwards", first=first, last=last)
    unlisted = non_members(connection, first) & non_members(connection, last, with_leavers=True)
    careers: dict[int, list[PlayedGame]] = defaultdict(list)
    for game in played_games(connection, rated_within(pool, first, last)):
        if game.player not in unlisted:
            careers[game.player].append(game)
    for games in careers.values():
        games.sort(key=in_applied_order)
    names = player_names(connection)
    established, provisional = _improvements(connection, pool, first, last, careers, min_games)
    gain, gap = Column("value", "Gain", Kind.SIGNED), Column("value", "Gap", Kind.WHOLE)
    played = Column("value", "Games", Kind.WHOLE)
    honours: list[tuple[str, Column, list[_Candidate]]] = [
        ("most improved", gain, established),
        ("most improved, provisional", gain, provisional),
        ("most active", played, [_activity(p, games) for p, games in careers.items()]),
        ("biggest upset", gap, _upsets(careers, names)),
        ("longest winning streak", played, _streaks(careers, WIN)),
        ("longest unbeaten streak", played, _streaks(careers, WIN, DRAW)),
    ]
    sections = []
    for category, value, candidates in honours:
        if rows := _winners(category, candidates, names, limit):
            title = Message(f"reports.honour_{category.replace(',', '').replace(' ', '_')}")
            sections.append(Table(title, _columns(value), rows))
    return Table(
        Message("reports.season", first=first, last=last),
        [column._replace(heading=None) for column in _columns(Column("value", "", Kind.NUMBER))],
        [row for section in sections for row in section],
        [Message("reports.season_footer", count=min_games)],
        [] if sections else [Message("reports.season_empty")],
        sections,
    )


def _columns(value: Column) -> list[Column]:
    detail = Column("detail", "Detail")
    return [Column("category"), columns.RANK, columns.PLAYER, columns.PLAYER_ID, value, detail]


def _winners(
    category: str, candidates: list[_Candidate], names: dict[int, str], limit: int
) -> list[Row]:
    """The rows of those who rank within `limit`, ties included."""
    candidates.sort(key=lambda each: -each.value)
    ranks = shared_ranks(each.value for each in candidates)
    rows: list[Row] = [
        {
            "category": category,
            "rank": rank,
            "player": names[player],
            "player_id": player,
            "value": value,
            "detail": Message(code, **figures),
        }
        for rank, (player, value, code, figures) in zip(ranks, candidates, strict=True)
        if rank <= limit
    ]
    return sorted(rows, key=lambda row: (row["rank"], row["player_id"], row["detail"]))


def _last_day(connection: Connection, pool: PoolView) -> date:
    """That of the latest game, unless FIDE's rules hold its event over to the next month."""
    day = today(connection, pool) or date.today()
    recent = Game.pool_id == pool.id, Game.played_on.between(day - pool.timeline.reach, day)
    later = connection.scalar(select(func.max(GameChange.deferred_to)).join(Game).where(*recent))
    return pool.calendar.end(later) if later and later > day else day


def _improvements(
    connection: Connection,
    pool: PoolView,
    first: date,
    last: date,
    careers: dict[int, list[PlayedGame]],
    min_games: int,
) -> tuple[list[_Candidate], list[_Candidate]]:
    """Those who gained rating: the established, and those who began as provisional."""
    players = [player for player, games in careers.items() if len(games) >= min_games]
    starts = positions_on(connection, pool, first - ONE_DAY, players)
    under = pool.timeline.on(first).provisional_under
    established: list[_Candidate] = []
    provisional: list[_Candidate] = []
    for player, position in positions_on(connection, pool, last, players).items():
        games = careers[player]
        before = starts[player].state.rating if player in starts else None
        before = before or next((game.own.before for game in games if game.own.before), None)
        after = position.state.rating
        if before and after and after > before:
            figures = {"before": shown(before), "after": shown(after), "count": len(games)}
            gain = _Candidate(player, (after - before) / POINT, "reports.improvement", figures)
            (provisional if (games[0].own.games or 0) < under else established).append(gain)
    return established, provisional


def _activity(player: int, games: list[PlayedGame]) -> _Candidate:
    score = sum(game.score for game in games) / 2
    return _Candidate(player, len(games), "reports.activity", {"score": score})


def _upsets(careers: dict[int, list[PlayedGame]], names: dict[int, str]) -> list[_Candidate]:
    upsets = []
    for game in (
        game
        for games in careers.values()
        for game in games
        if game.score == WIN and not game.partners
    ):
        own, other = shown(game.own.used or game.own.before or 0), shown(game.opponent_rating or 0)
        if 0 < own < other:
            figures = {
                "own": own,
                "other": other,
                "name": opposing_sides(names, game),
                "day": game.day,
            }
            upsets.append(_Candidate(game.player, other - own, "reports.upset", figures))
    return upsets


def _streaks(careers: dict[int, list[PlayedGame]], *scores: int) -> list[_Candidate]:
    return [
        _Candidate(player, len(run), "reports.streak", {"first": run[0].day, "last": run[-1].day})
        for player, games in careers.items()
        if len(run := longest_run(games, *scores)) > 1
    ]
