"""What one game would do, worked out by the same raters as the ledger's own games."""

from copy import deepcopy
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from ledger.core.outcome import Outcome
from ledger.rating.model import BLACK_SIDE, WHITE_SIDE, Game, GameChange, PlayerState, Side
from ledger.rating.processor import Facts, rate, rater_for
from ledger.rating.raters import Span
from ledger.rating.rules import Rules

_LAST_ID, _END_OF_DAY = 2**63, 24 * 60 * 60


class Forecast(NamedTuple):
    side: Side
    listed: int | None  # the rating once the period has been rounded


def sides(change: GameChange) -> tuple[Side, Side]:
    """White's and Black's. `tuple.__new__` is the quickest way, and reports read whole careers."""
    white, black = change[WHITE_SIDE:BLACK_SIDE], change[BLACK_SIDE:-1]
    return tuple.__new__(Side, white), tuple.__new__(Side, black)


def forecast(
    rules: Rules,
    white: PlayerState,
    black: PlayerState,
    outcome: Outcome,
    day: date,
    *,
    coloured: bool,
) -> tuple[Forecast, Forecast]:
    """Both players must have a rating."""
    if rules.base == "fide":
        rules = replace(rules, floor=None)  # one game does not decide who leaves the list
    players = {1: deepcopy(white), 2: deepcopy(black)}
    game = Game(0, day, 1, 2, outcome, coloured=coloured)
    rater = rater_for(rules, Span(day, day, [game], players, {}))
    white_side, black_side = sides(rater.rate([game])[0])
    rater.close()
    return Forecast(white_side, players[1].rating), Forecast(black_side, players[2].rating)


def forecast_after(
    facts: Facts,
    games: list[Game],
    players: dict[int, PlayerState],
    white: int,
    black: int,
    outcome: Outcome,
    day: date,
) -> tuple[Forecast, Forecast]:
    """A game that follows `games`, which end on `day`. `players` is how the period opened."""
    game = Game(_LAST_ID, day, white, black, outcome, time=_END_OF_DAY)
    period = next(rate(facts, [[*games, game]], players, facts.calendar.start(day)))
    change = next((each for each in period.changes if each[0] == _LAST_ID), None)
    white_side, black_side = sides(change) if change else (Side(), Side())
    return Forecast(white_side, players[white].rating), Forecast(black_side, players[black].rating)
