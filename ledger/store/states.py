"""Reading the derived rows: what each game did, and where each player stood on a day."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from math import inf
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, func, select

from ledger.core.extras import Extras, read_extras
from ledger.core.outcome import Outcome
from ledger.rating import model
from ledger.rating.model import DEFERRED_TO, PlayerState, Side, sides_in
from ledger.rating.periods import ONE_DAY
from ledger.store.bulk import among, batches, read_rows
from ledger.store.models import Game, GameChange, Opening, Player, Rating, Shift, Snapshot
from ledger.store.pools import PoolView, birth_years, given_openings
from ledger.store.seats import involving

_STATE = model.Snapshot._fields[1:]
_new = tuple.__new__  # a third of a named tuple's own cost, where a report reads whole careers


class Position(NamedTuple):
    """A player on a day, and what that day's period had brought them so far."""

    state: PlayerState
    change: int = 0
    period_games: int = 0


class Lineup(NamedTuple):
    """A game's extras, from one player's side."""

    partners: list[int]
    opponents: list[int]
    opponent_rating: int | None  # the mean of the other sides'
    side: int
    outcome: Outcome
    extras: Extras


class PlayedGame(NamedTuple):
    """A rated game from one player's side."""

    game_id: int
    day: date
    rated_on: date
    event_id: int | None
    round: str | None
    player: int
    opponent: int
    colour: str | None
    score: int
    own: Side
    other: Side
    lineup: Lineup | None = None

    @property
    def opponents(self) -> list[int]:
        return self.lineup.opponents if self.lineup else [self.opponent]

    @property
    def partners(self) -> list[int]:
        return self.lineup.partners if self.lineup else []

    @property
    def after(self) -> int | None:
        return None if self.own.before is None else self.own.before + (self.own.delta or 0)

    @property
    def opponent_rating(self) -> int | None:
        """The rating that the game was rated against."""
        return self.lineup.opponent_rating if self.lineup else _used(self.other)


def _used(side: Side) -> int | None:
    return side.before if side.used is None else side.used


Step = PlayedGame | model.Shift  # anything that moves a rating


def snapshots_before(
    connection: Connection, pool: PoolView, period: date, players: Collection[int] | None = None
) -> dict[int, tuple[date, model.Snapshot]]:
    """Each player's last snapshot before `period`, with its own period."""
    rows = last_values(connection, pool, period, ("period", *_STATE), players)
    return {row[0]: (row[1], _new(model.Snapshot, (row[0], *row[2:]))) for row in rows}


def last_values(
    connection: Connection,
    pool: PoolView,
    period: date,
    names: Sequence[str],
    players: Collection[int] | None = None,
) -> list[tuple[Any, ...]]:
    """The player, and these columns of their last snapshot before `period`."""
    earlier, last = Snapshot.__table__.alias("earlier").c, Snapshot.__table__.c
    latest = (
        select(func.max(earlier.period))
        .where(earlier.player_id == Player.id, earlier.pool_id == pool.id, earlier.period < period)
        .correlate(Player)
        .scalar_subquery()
    )
    # An outer join keeps the database to one look-up for each player, rather than a scan.
    query = select(last.player_id, *(last[name] for name in names)).select_from(
        Player.__table__.outerjoin(
            Snapshot.__table__,
            and_(last.pool_id == pool.id, last.period == latest, last.player_id == Player.id),
        )
    )
    if players is not None:
        query = query.where(among(Player.id, players))
    return [row for row in read_rows(connection, query) if row[0]]


def current_snapshots(
    connection: Connection, pool: PoolView, *conditions: ColumnElement[bool]
) -> dict[int, tuple[date | None, model.Snapshot]]:
    """Where each player stands now. One who has only an opening rating has no period."""
    columns = Rating.__table__.c
    query = select(columns.period, columns.player_id, *(columns[name] for name in _STATE))
    rows = read_rows(connection, query.where(columns.pool_id == pool.id, *conditions))
    return {player: (taken, model.Snapshot(player, *state)) for taken, player, *state in rows}


def rated_within(pool: PoolView, first: date, last: date) -> ColumnElement[bool]:
    """For a join of games and their changes: those that count from `first` to `last`."""
    reach = pool.timeline.reach
    played: ColumnElement[bool] = Game.played_on.between(max(first, date.min + reach) - reach, last)
    if reach:
        played &= func.coalesce(GameChange.deferred_to, Game.played_on).between(first, last)
    return and_(Game.pool_id == pool.id, played)


def played_games(connection: Connection, *conditions: ColumnElement[bool]) -> Iterator[PlayedGame]:
    """Each chosen game for each player for whom it counted, in no special order."""
    query = select(
        Game.played_on,
        Game.event_id,
        Game.round,
        Game.white_id,
        Game.black_id,
        Game.coloured,
        Game.outcome,
        Game.extras,
        *GameChange.__table__.columns,
    )
    outcome: Outcome
    for row in read_rows(connection, query.join_from(Game, GameChange).where(*conditions)):
        day, event, round_, white, black, coloured, outcome, extras = row[:8]
        shared = row[8], day, row[8 + DEFERRED_TO] or day, event, round_
        effects = sides_in(row[8:])
        if extras:
            yield from _with_lineups(
                shared, white, black, coloured, outcome, read_extras(extras), effects
            )
            continue
        white_side, black_side = effects
        if white_side.games is not None:
            colour = "white" if coloured else None
            yield _new(
                PlayedGame,
                (*shared, white, black, colour, outcome.white, white_side, black_side, None),
            )
        if black_side.games is not None:
            colour = "black" if coloured else None
            yield _new(
                PlayedGame,
                (*shared, black, white, colour, outcome.black, black_side, white_side, None),
            )


def _with_lineups(
    shared: tuple[Any, ...],
    white: int,
    black: int,
    coloured: bool,
    outcome: Outcome,
    extras: Extras,
    effects: list[Side],
) -> Iterator[PlayedGame]:
    sides = extras.sides(white, black)
    effect_of = dict(
        zip([white, black, *(seat.player for seat in extras.others)], effects, strict=True)
    )
    means = [sum(_used(effect_of[player]) or 0 for player in side) / len(side) for side in sides]
    for at, (side, standing) in enumerate(zip(sides, extras.standings(outcome), strict=True)):
        opponents = [player for other in sides if other is not side for player in other]
        rating = round((sum(means) - means[at]) / (len(sides) - 1)) or None
        colour = ("white", "black")[at] if coloured and len(sides) == 2 else None
        for player in side:
            if effect_of[player].games is not None:
                lineup = Lineup(
                    [p for p in side if p != player], opponents, rating, at, outcome, extras
                )
                own = (
                    player,
                    opponents[0],
                    colour,
                    standing,
                    effect_of[player],
                    effect_of[opponents[0]],
                )
                yield _new(PlayedGame, (*shared, *own, lineup))


def game_prices(
    connection: Connection, games: Collection[int], since: date = date.min
) -> Counter[tuple[int, date, int]]:
    """What these games now do to each of their players, by player, day of rating and game."""
    return Counter(
        {
            (game.player, game.rated_on, game.game_id): game.own.delta or 0
            for part in batches(sorted(games))
            for game in played_games(connection, among(Game.id, part), Game.played_on >= since)
        }
    )


def _shifts(connection: Connection, pool: PoolView, *conditions: Any) -> list[model.Shift]:
    query = (
        select(*list(Shift.__table__.columns)[3:])
        .where(Shift.pool_id == pool.id, *conditions)
        .order_by(Shift.period, Shift.position)
    )
    return list(map(model.Shift._make, read_rows(connection, query)))


def _in_sequence(games: list[PlayedGame], moves: list[model.Shift]) -> list[Step]:
    """Games and other moves, so that each player's are in the order in which they were applied."""
    steps: list[Step] = [*moves, *games]
    steps.sort(key=in_applied_order)
    return steps


def in_applied_order(step: Step) -> tuple[date, float]:
    """A stable sort puts a first rating before the game that needed it. Other shifts end a day."""
    if isinstance(step, PlayedGame):
        return step.rated_on, step.own.games or 0
    return step.day, step.games if step.kind is model.ShiftKind.FIRST_RATING else inf


def history(connection: Connection, pool: PoolView, player: int) -> list[Step]:
    return histories(connection, pool, [player])[player]


def histories(
    connection: Connection, pool: PoolView, players: Sequence[int]
) -> dict[int, list[Step]]:
    """Everything that moved each of these players' ratings, oldest first."""
    # "+ 0" stops SQLite from preferring the pool's index to the players' far narrower ones.
    games = played_games(connection, Game.pool_id + 0 == pool.id, involving(players))
    found: dict[int, list[Step]] = {player: [] for player in players}
    own = [game for game in games if game.player in found]
    for step in _in_sequence(own, _shifts(connection, pool, among(Shift.player_id, players))):
        found[step.player].append(step)
    return found


def positions_on(
    connection: Connection, pool: PoolView, day: date, players: Collection[int] | None = None
) -> dict[int, Position]:
    """Everybody who had played, or been given a rating, as they stood after that day's games."""
    period = pool.calendar.start(day)
    is_whole = day == pool.calendar.end(period)
    born = birth_years(connection, *([] if players is None else [among(Player.id, players)]))
    positions = {}
    earlier = snapshots_before(connection, pool, day + ONE_DAY if is_whole else period, players)
    for player, (taken, snapshot) in earlier.items():
        moved = (snapshot.change, snapshot.period_games) if taken == period else (0, 0)
        positions[player] = Position(snapshot.resumed(born.get(player)), *moved)
    if not is_whole:
        _advance(connection, pool, day, positions, born, players)
    chosen = [] if players is None else [among(Opening.player_id, players)]
    given = given_openings(connection, pool, Opening.rating.is_not(None), *chosen)
    rules = pool.timeline.on(day)
    for player in given.keys() - positions.keys():
        state = rules.opening_state(given[player], model.Opening(), born.get(player))
        positions[player] = Position(state)
    return positions


def _advance(
    connection: Connection,
    pool: PoolView,
    day: date,
    positions: dict[int, Position],
    born: dict[int, int],
    players: Collection[int] | None,
) -> None:
    """Apply the recorded changes of the part of a period up to `day`."""
    period = pool.calendar.start(day)
    chosen = [] if players is None else [involving(players, by_index=False)]
    games = list(played_games(connection, rated_within(pool, period, day), *chosen))
    moves = _shifts(connection, pool, Shift.period == period, Shift.day <= day)
    peaks_count = pool.timeline.on(day).update == "game"
    wanted = None if players is None else set(players)
    past = given_openings(connection, pool, Opening.peak.is_not(None))
    for step in _in_sequence(games, moves):
        if wanted is not None and step.player not in wanted:
            continue
        is_game = isinstance(step, PlayedGame)
        before, count = step.own[:2] if isinstance(step, PlayedGame) else (step.before, step.games)
        state, change, period_games = positions.get(step.player) or Position(
            PlayerState(before, count or 0, before or 0, opening=before, born=born.get(step.player))
        )
        if step.player in past:
            state.peak = max(state.peak, past[step.player].peak or 0)
        peak = state.peak
        if isinstance(step, PlayedGame):
            state.record(step.after, step.score, step.day)
        else:
            state.move_to(step.after)
            state.games = state.games if step.listed_games is None else step.listed_games
        if not peaks_count:
            state.peak = peak
        if before is not None and step.after is not None:
            change += step.after - before
        positions[step.player] = Position(state, change, period_games + is_game)
