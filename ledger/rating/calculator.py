"""What one game would do, worked out by the same raters as the ledger's own games."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from ledger.core.extras import NO_EXTRAS, Extras, read_extras, seats_of
from ledger.core.outcome import Outcome
from ledger.rating.model import (
    Game,
    GameChange,
    PlayerState,
    Side,
    sides_in,
)
from ledger.rating.processor import Facts, rate, rater_for
from ledger.rating.raters import Span
from ledger.rating.rules import Rules

_LAST_ID, _END_OF_DAY = 2**63, 24 * 60 * 60


class Forecast(NamedTuple):
    side: Side
    listed: int | None  # the rating once the period has been rounded


def forecast(rules: Rules, game: Game, players: Mapping[int, PlayerState]) -> dict[int, Forecast]:
    """By player. All must have a rating."""
    if rules.base == "fide":
        rules = replace(rules, floor=None)  # one game does not decide who leaves the list
    states = deepcopy(players)
    rater = rater_for(rules, Span(game.day, game.day, [game], states, {}))
    change = rater.rate([game])[0]
    rater.close()
    return _by_player(game, change, states)


def forecast_after(
    facts: Facts, games: list[Game], players: dict[int, PlayerState], game: Game
) -> dict[int, Forecast]:
    """A game that follows `games`, which end on its day. `players` is how the period opened."""
    game = last_of_its_day(game)
    period = next(rate(facts, [[*games, game]], players, facts.calendar.start(game.day)))
    change = next((each for each in period.changes if each[0] == _LAST_ID), None)
    return _by_player(game, change, players)


def last_of_its_day(game: Game, number: int = 0) -> Game:
    """Placed after every stored game of its day. Several need a `number` each."""
    return game._replace(id=_LAST_ID + number, time=_END_OF_DAY)


def game_between(
    sides: Sequence[Sequence[int]],
    outcome: Outcome,
    day: date,
    extras: Extras = NO_EXTRAS,
    *,
    coloured: bool = True,
) -> Game:
    """One to forecast."""
    text = extras._replace(others=seats_of(sides)).text
    return Game(0, day, sides[0][0], sides[1][0], outcome, coloured=coloured, extras=text)


def _by_player(
    game: Game, change: GameChange | None, states: Mapping[int, PlayerState]
) -> dict[int, Forecast]:
    players = [game.white, game.black, *(seat.player for seat in read_extras(game.extras).others)]
    effects = sides_in(change) if change else [Side()] * len(players)
    return {p: Forecast(side, states[p].rating) for p, side in zip(players, effects, strict=True)}
