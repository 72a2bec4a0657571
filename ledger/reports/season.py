"""The season's honours: most improved, most active, upsets and streaks."""

from collections import defaultdict
from datetime import date
from heapq import nlargest

from sqlalchemy import Connection, func, select

from ledger.core.errors import LedgerError
from ledger.core.outcome import DRAW, WIN
from ledger.core.phrases import counted
from ledger.output.table import Column, Kind, Table
from ledger.rating.periods import ONE_DAY
from ledger.rating.units import POINT, shown
from ledger.reports import columns
from ledger.reports.profile import longest_run
from ledger.reports.standings import year_before
from ledger.store.lists import guests
from ledger.store.lookup import player_names
from ledger.store.models import Game, GameChange
from ledger.store.pools import PoolView, today
from ledger.store.states import PlayedGame, played_games, positions_on, rated_within
from ledger.tournament.notation import shared_ranks

# A player, the figure that ranks them, and what to say of it.
_Claim = tuple[int, float, str]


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
    first = first or year_before(last) + ONE_DAY
    if first > last:
        raise LedgerError(f"The season would end on {last}, before it starts on {first}.")
    unlisted = guests(connection)
    careers: dict[int, list[PlayedGame]] = defaultdict(list)
    for game in played_games(connection, rated_within(pool, first, last)):
        if game.player not in unlisted:
            careers[game.player].append(game)
    for games in careers.values():
        games.sort(key=lambda game: game.own.games or 0)
    names = player_names(connection)
    established, provisional = _improvements(connection, pool, first, last, careers, min_games)
    honours: list[tuple[str, str, Kind, list[_Claim]]] = [
        ("most improved", "Gain", Kind.SIGNED, established),
        ("most improved, provisional", "Gain", Kind.SIGNED, provisional),
        ("most active", "Games", Kind.WHOLE, [_activity(p, games) for p, games in careers.items()]),
        ("biggest upset", "Gap", Kind.WHOLE, _upsets(careers, names, limit)),
        ("longest winning streak", "Games", Kind.WHOLE, _streaks(careers, WIN)),
        ("longest unbeaten streak", "Games", Kind.WHOLE, _streaks(careers, WIN, DRAW)),
    ]

    def shown_columns(heading: str, kind: Kind) -> list[Column]:
        value = Column("value", heading, kind)
        return [
            Column("category"),
            columns.RANK,
            columns.PLAYER,
            columns.PLAYER_ID,
            value,
            Column("detail", "Detail"),
        ]

    sections = []
    for title, heading, kind, claims in honours:
        claims.sort(key=lambda claim: (-claim[1], claim[0], claim[2]))
        ranked = zip(shared_ranks(value for _, value, _ in claims), claims, strict=True)
        rows = [
            {
                "category": title,
                "rank": rank,
                "player": names[p],
                "player_id": p,
                "value": value,
                "detail": detail,
            }
            for rank, (p, value, detail) in ranked
            if rank <= limit
        ]
        if rows:
            sections.append(Table(title.capitalize(), shown_columns(heading, kind), rows))
    footer = (
        f"Most improved needs {counted(min_games, 'game')}. Those who were provisional when the "
        "season began are listed apart, as their ratings move faster."
    )
    return Table(
        f"The season from {first} to {last}",
        [column._replace(heading=None) for column in shown_columns("", Kind.NUMBER)],
        [row for section in sections for row in section],
        [footer],
        [] if sections else ["No rated games were played then."],
        sections,
    )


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
) -> tuple[list[_Claim], list[_Claim]]:
    players = [player for player, games in careers.items() if len(games) >= min_games]
    starts = positions_on(connection, pool, first - ONE_DAY, players)
    under = pool.timeline.on(first).provisional_under
    claims: tuple[list[_Claim], list[_Claim]] = [], []
    for player, position in positions_on(connection, pool, last, players).items():
        games = careers[player]
        before = starts[player].state.rating if player in starts else None
        before = before or next((game.own.before for game in games if game.own.before), None)
        after = position.state.rating
        if before and after and after > before:
            detail = f"{shown(before)} to {shown(after)} in {counted(len(games), 'game')}"
            claims[(games[0].own.games or 0) < under].append(
                (player, (after - before) / POINT, detail)
            )
    return claims


def _activity(player: int, games: list[PlayedGame]) -> _Claim:
    return player, len(games), f"scored {sum(game.score for game in games) / 2:g}"


def _upsets(
    careers: dict[int, list[PlayedGame]], names: dict[int, str], limit: int
) -> list[_Claim]:
    wins = [
        (other - own, own, other, game)
        for games in careers.values()
        for game in games
        if game.score == WIN
        and (own := shown(game.own.used or game.own.before or 0))
        and (other := shown(game.opponent_rating or 0))
        and other > own
    ]
    smallest = min(nlargest(limit, (win[0] for win in wins)), default=0)
    return [
        (game.player, gap, f"at {own}, beat {names[game.opponent]} ({other}) on {game.day}")
        for gap, own, other, game in wins
        if gap >= smallest
    ]


def _streaks(careers: dict[int, list[PlayedGame]], *scores: int) -> list[_Claim]:
    runs = {player: longest_run(games, *scores) for player, games in careers.items()}
    return [
        (p, len(run), f"{run[0].day} to {run[-1].day}") for p, run in runs.items() if len(run) > 1
    ]
