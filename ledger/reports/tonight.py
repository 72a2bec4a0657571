"""What the next game would be rated on, for one pairing or for the whole club at once."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection

from ledger.core.extras import read_extras
from ledger.core.outcome import Outcome
from ledger.rating import model
from ledger.rating.calculator import game_between, last_of_its_day
from ledger.rating.model import PlayerState, RatedPeriod, ShiftKind, Snapshot, sides_in
from ledger.rating.processor import Facts, active_in, rate
from ledger.rating.sides import side_scores
from ledger.rating.units import CERTAIN, POINT
from ledger.store.models import Game
from ledger.store.pools import PoolView, load_facts, load_games
from ledger.store.states import snapshots_before

_STAND_IN = -1  # an opponent for everybody, who is nobody in the ledger


class PeriodSoFar(NamedTuple):
    """All that is needed to replay a period up to a day's last game."""

    facts: Facts
    games: list[model.Game]
    opening: dict[int, Snapshot]

    def states(self) -> dict[int, PlayerState]:
        return {p: each.resumed(self.facts.born.get(p)) for p, each in self.opening.items()}


class NextGame(NamedTuple):
    """One player's figures, in hundredths. They hold against any rated opponent."""

    live: int
    used: int  # the rating that the game is rated on
    k: int
    # Where a period's total is rounded: its games' changes so far, as recorded and unrounded.
    recorded: int
    unrounded: float


def period_so_far(
    connection: Connection, pool: PoolView, day: date, players: Collection[int]
) -> PeriodSoFar:
    since, facts = pool.calendar.start(day), load_facts(connection, pool)
    facts = replace(facts, adjustments=[each for each in facts.adjustments if each.day < day])
    within = Game.played_on.between(since - pool.timeline.reach, day)
    games = load_games(connection, Game.pool_id == pool.id, within)
    active = active_in(games, facts.adjustments).union(players) - {None}
    before = snapshots_before(connection, pool, since, active)
    return PeriodSoFar(facts, games, {player: each for player, (_, each) in before.items()})


def next_games(
    connection: Connection, pool: PoolView, day: date, players: Collection[int]
) -> dict[int, NextGame]:
    """For those with a rating. The period is replayed with one game more for each of them."""
    so_far = period_so_far(connection, pool, day, players)
    trials = [
        last_of_its_day(game_between([[player], [_STAND_IN]], Outcome.DRAWN, day), at)
        for at, player in enumerate(players)
    ]
    if not trials:
        return {}
    states = so_far.states() | {_STAND_IN: PlayerState(1500 * POINT)}
    period = next(rate(so_far.facts, [so_far.games + trials], states, pool.calendar.start(day)))
    recorded, unrounded = _awaiting_rounding(so_far, period, day)
    player_of, found = {game.id: game.white for game in trials}, {}
    for change in period.changes:
        player, side = player_of.get(change[0]), sides_in(change)[0]
        if player and side.before is not None and side.k is not None:
            used = side.before if side.used is None else side.used
            found[player] = NextGame(side.before, used, side.k, recorded[player], unrounded[player])
    return found


def _awaiting_rounding(
    so_far: PeriodSoFar, period: RatedPeriod, day: date
) -> tuple[dict[int, int], dict[int, float]]:
    recorded: dict[int, int] = defaultdict(int)
    unrounded: dict[int, float] = defaultdict(float)
    timeline = so_far.facts.timeline
    rules = timeline.on(day)
    if rules.round_each == "game":
        return recorded, unrounded
    # New rules, or a dated list, open the period afresh.
    listed = {each.player: each.day for each in period.shifts if each.kind is ShiftKind.LIST}
    games = {game.id: game for game in so_far.games if timeline.on(game.day) is rules}
    for change in period.changes:
        if game := games.get(change[0]):
            extras = read_extras(game.extras)
            scores = side_scores(rules, game.outcome, extras)
            seats = extras.seats(game.white, game.black)
            for (at, player, _), side in zip(seats, sides_in(change), strict=True):
                if side.k and game.day > listed.get(player, date.min):
                    recorded[player] += side.delta or 0
                    unrounded[player] += side.k * (scores[at] - (side.expected or 0) / CERTAIN)
    return recorded, unrounded
