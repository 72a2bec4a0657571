"""The two ways to apply a rule set: after each game, or on ratings fixed for a period."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from math import floor
from typing import NamedTuple

from ledger.core.extras import read_extras
from ledger.core.outcome import RATED, Outcome
from ledger.rating.model import (
    Adjustment,
    Figures,
    Game,
    GameChange,
    PlayerState,
    Shift,
    ShiftKind,
    Side,
    game_change,
    game_field,
)
from ledger.rating.rules import Rules, rounder
from ledger.rating.sides import expected_scores, side_scores
from ledger.rating.units import CERTAIN

EventDates = Mapping[int, tuple[date, date]]

_to_hundredth = rounder(1)
_NEEDED = game_field("id", "day", "white", "black", "outcome", "coloured", "extras")
_SCORES = {each: (each.white, each.black, each.white / 2, each.black / 2) for each in RATED}


class Span(NamedTuple):
    """A period, or the part of one that lies under one rule set."""

    start: date
    end: date
    games: Sequence[Game]
    players: Mapping[int, PlayerState]  # everybody active in it
    events: EventDates


class Rater(ABC):
    """Rates one span: `rate` takes its games in order, in one or more runs; `close` ends it."""

    def __init__(self, rules: Rules, span: Span) -> None:
        self.rules = rules
        self.span = span
        self.shifts: list[Shift] = []

    @abstractmethod
    def rate(self, games: Sequence[Game]) -> list[GameChange]: ...

    @abstractmethod
    def close(self) -> None:
        """Apply whatever waits for the end of the span."""

    def shift(
        self, player: int, day: date, kind: ShiftKind, to: int | None, adjustment: int | None = None
    ) -> None:
        state = self.span.players[player]
        if to != state.rating:
            self.shifts.append(Shift(player, day, kind, state.games, state.rating, to, adjustment))
            state.move_to(to)

    def follow_list(self, line: Adjustment) -> None:
        """Take a dated list's figures. It is a step of the history even if nothing moves."""
        state = self.span.players[line.player]
        figures = state.games, state.rating, line.rating, line.id, line.games
        self.shifts.append(Shift(line.player, line.day, ShiftKind.LIST, *figures))
        state.move_to(line.rating)
        state.games = state.games if line.games is None else line.games

    def started(self, player: int, day: date) -> int:
        """A player's rating. One left unrated by earlier rules now gets the starting rating."""
        rating = self.span.players[player].rating
        if rating is None:
            rating = self.rules.starting_rating
            self.shift(player, day, ShiftKind.FIRST_RATING, rating)
        return rating


class GameRater(Rater):
    """Each game is rated on the ratings that the one before left."""

    def rate(self, games: Sequence[Game]) -> list[GameChange]:
        # `rate_game` has the rule. This loop is a quarter of a first import, so it spells out the
        # case of two players and a result, with locals and a flat tuple. A test holds them equal.
        rules, players, k_for = self.rules, self.span.players, self.rules.k_for
        expected_score, rounded = rules.expected_score, rules.rounded
        enough_games, high_peak, usual = rules.usual_k
        advantage, has_floor = rules.advantage, rules.floor is not None
        changes: list[GameChange] = []
        for game_id, day, white_id, black_id, outcome, coloured, extras in map(_NEEDED, games):
            if extras:
                changes.append(
                    self.rate_game(game_id, day, white_id, black_id, outcome, coloured, extras)
                )
                continue
            white, black = players[white_id], players[black_id]
            white_before, black_before = white.rating, black.rating
            if white_before is None or black_before is None:
                white_before = self.started(white_id, day)
                black_before = self.started(black_id, day)
            white_games, black_games = white.games, black.games
            white_k, white_step = (
                usual
                if white_games >= enough_games and white.peak < high_peak
                else k_for(white, white_before, day)
            )
            black_k, black_step = (
                usual
                if black_games >= enough_games and black.peak < high_peak
                else k_for(black, black_before, day)
            )
            expected = expected_score(white_before - black_before + (advantage if coloured else 0))
            white_score, black_score, white_points, black_points = _SCORES[outcome]
            white_delta = rounded(white_k * (white_points - expected))
            black_delta = rounded(black_k * (black_points - 1.0 + expected))
            if has_floor:
                white_delta = rules.above_floor(white_before, white_before + white_delta)
                black_delta = rules.above_floor(black_before, black_before + black_delta)
                white_delta, black_delta = white_delta - white_before, black_delta - black_before
            chance = floor(expected * CERTAIN + 0.5)
            changes.append((
                game_id,
                white_before, white_games, white_k, white_step, chance, white_delta, None,
                black_before, black_games, black_k, black_step, CERTAIN - chance, black_delta, None,
                None, None,
            ))  # fmt: skip
            white.record(white_before + white_delta, white_score, day)
            black.record(black_before + black_delta, black_score, day)
        return changes

    def rate_game(
        self,
        game: int,
        day: date,
        white: int,
        black: int,
        outcome: Outcome,
        coloured: bool,
        text: str,
    ) -> GameChange:
        rules, players, extras = self.rules, self.span.players, read_extras(text)
        seats = extras.seats(white, black)
        ratings = [(side, players[p].rating or self.started(p, day)) for side, p, _ in seats]
        expected = expected_scores(rules, ratings, coloured)
        scores, standings = side_scores(rules, outcome, extras), extras.standings(outcome)
        effects: list[Figures] = []
        for side, player, _ in seats:
            state = players[player]
            before, chance = state.rating or 0, expected[side]
            k, step = rules.k_for(state, before, day)
            after = before + rules.rounded(k * (scores[side] - chance))
            if rules.floor is not None:
                after = rules.above_floor(before, after)
            effects.append(
                (before, state.games, k, step, floor(chance * CERTAIN + 0.5), after - before, None)
            )
            state.record(after, standings[side], day)
        return game_change(game, effects, None)

    def close(self) -> None:
        """Every change has been applied already."""


@dataclass(slots=True)
class AtOpening:
    """A player as a period opens."""

    rating: int | None
    peak: int


class PeriodRater(Rater):
    """Every game is rated on the ratings, and with the K, that the period opened with."""

    def __init__(self, rules: Rules, span: Span) -> None:
        super().__init__(rules, span)
        if rules.start is not None:
            for player in span.players:
                self.started(player, span.start)
        players = span.players.items()
        self.listed = {player: AtOpening(state.rating, state.peak) for player, state in players}
        self.ks = {p: rules.k_for(state, state.rating or 0, span.start) for p, state in players}
        self.raw_change: dict[int, float] = defaultdict(float)
        self.recorded_change: dict[int, int] = defaultdict(int)

    def rate(self, games: Sequence[Game]) -> list[GameChange]:
        changes: list[GameChange] = []
        for game in games:
            effects = self.rate_game(game)
            if effects[0].games is not None or effects[1].games is not None:
                deferred_to = self.span.start if game.day < self.span.start else None
                changes.append(game_change(game.id, effects, deferred_to))
        return changes

    def rate_game(self, game: Game) -> list[Side]:
        if game.extras:
            return self._rate_sides(game)
        # Two players and a result, spelt out: the general rule adds a quarter to an import.
        white, black = self.listed[game.white].rating or 0, self.listed[game.black].rating or 0
        edge = self.rules.advantage if game.coloured else 0
        expected = self.rules.expected_score(white - black + edge)
        white_score, black_score, white_points, black_points = _SCORES[game.outcome]
        return [
            self.record_side(game.white, game.day, white_score, white, expected, white_points),
            self.record_side(
                game.black, game.day, black_score, black, 1.0 - expected, black_points
            ),
        ]

    def _rate_sides(self, game: Game) -> list[Side]:
        extras = read_extras(game.extras)
        seats = extras.seats(game.white, game.black)
        ratings = [(side, self.listed[player].rating or 0) for side, player, _ in seats]
        expected = expected_scores(self.rules, ratings, game.coloured)
        scores, standings = (
            side_scores(self.rules, game.outcome, extras),
            extras.standings(game.outcome),
        )
        return [
            self.record_side(player, game.day, standings[side], used, expected[side], scores[side])
            for (side, player, _), (_, used) in zip(seats, ratings, strict=True)
        ]

    def follow_list(self, line: Adjustment) -> None:
        """For this player the period opens afresh."""
        super().follow_list(line)
        player, state = line.player, self.span.players[line.player]
        self.listed[player] = AtOpening(
            line.rating, max(self.listed[player].peak, line.rating or 0)
        )
        as_listed = replace(state, peak=self.listed[player].peak)
        self.ks[player] = self.rules.k_for(as_listed, line.rating or 0, self.span.start)
        self.raw_change.pop(player, None)
        self.recorded_change.pop(player, None)

    def record_side(
        self, player: int, day: date, standing: int, used: int, expected: float, score: float
    ) -> Side:
        state, (k, step) = self.span.players[player], self.ks[player]
        before, games = state.rating or 0, state.games
        raw = k * (score - expected)
        each_game = self.rules.round_each == "game"
        delta = self.rules.rounded(raw) if each_game else _to_hundredth(raw)
        self.raw_change[player] += delta if each_game else raw
        self.recorded_change[player] += delta
        state.record(before + delta, standing, day)
        chance = int(expected * CERTAIN + 0.5)
        # Twice for every game, and a third of the cost of `Side(...)`.
        return tuple.__new__(Side, (before, games, k, step, chance, delta, used))

    def close(self) -> None:
        for player, state in self.span.players.items():
            self.settle(player, state)
            # Only a listed rating is ever reached, so the highs in between do not count.
            state.peak = max(self.listed[player].peak, state.rating or 0)

    def settle(self, player: int, state: PlayerState) -> None:
        after = self.rounded_rating(player, state)
        self.shift(player, self.span.end, ShiftKind.ROUNDING, after)
        if player in self.raw_change:
            held = self.rules.above_floor(self.listed[player].rating or 0, after)
            self.shift(player, self.span.end, ShiftKind.FLOOR, held)

    def rounded_rating(self, player: int, state: PlayerState) -> int:
        """It is the period's change that is rounded, not the new rating."""
        # Cutting the sum at a millionth of a hundredth drops what floating point added to it.
        change = self.rules.rounded(round(self.raw_change.get(player, 0.0), 6))
        return (state.rating or 0) - self.recorded_change.get(player, 0) + change
