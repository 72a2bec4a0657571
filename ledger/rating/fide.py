"""What the FIDE Rating Regulations (1 March 2024, amended 1 October 2025) add to period rating."""

import json
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta

from ledger.core.errors import LedgerError
from ledger.core.extras import read_extras
from ledger.rating.model import Adjustment, Game, Opening, PlayerState, ShiftKind, Side
from ledger.rating.raters import EventDates, PeriodRater, Span
from ledger.rating.rules import ESTABLISHED_GAMES, Rules
from ledger.rating.tables import fide_difference
from ledger.rating.units import POINT, shown

# 4.1: an event of up to 30 days is rated whole; its last day is at most this far from its first.
SHORT_EVENT = timedelta(days=29)
_UNCAPPED_FROM, _UNCAPPED_RATING = date(2025, 10, 1), 2650 * POINT  # 8.3.1
_K_TIMES_GAMES = 700  # 8.3.3
_MASTER_PEAK, _JUNIOR_PEAK, _JUNIOR_AGE = 2400 * POINT, 2300 * POINT, 18  # 8.3.3
_TRIAL_GAMES, _TRIAL_MONTHS = 5, 26  # 7.1.4
_IMAGINARY_OPPONENT, _HIGHEST_FIRST_RATING = 1800, 2200  # 8.2.2, 8.2.3
_as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def rated_between(game: Game, events: EventDates) -> tuple[date, date]:
    """The day whose list gives a game's ratings, and the day whose month it is rated in."""
    dates = None if game.event is None else events.get(game.event)
    if dates is not None and dates[1] - dates[0] <= SHORT_EVENT:
        return dates
    return game.day, game.day


def past_behind_k(k: int, age: int | None, known: Opening) -> Opening:
    """The least that must change in `known` for 8.3.3 to give the K that FIDE lists.

    `age` is the one turned in the list's year. What need not change is None.
    """
    is_junior = age is not None and age <= _JUNIOR_AGE
    has_few_games = known.games is not None and known.games < ESTABLISHED_GAMES
    games = peak = None
    if k == 10 or (k == 20 and is_junior):
        peak = max(known.peak or 0, _MASTER_PEAK if k == 10 else _JUNIOR_PEAK)
    if k == 20 and has_few_games:
        games = ESTABLISHED_GAMES
    is_for_age = is_junior and (known.rating or 0) < _JUNIOR_PEAK
    if k == 40 and not (is_for_age or has_few_games):
        games = _TRIAL_GAMES  # the fewest that earn a rating
    return Opening(games=games, peak=peak)


def uncapped_from(day: date) -> int | None:
    """The rating from which the 400-point cap is lifted, if it is by that day."""
    return _UNCAPPED_RATING if day >= _UNCAPPED_FROM else None


def _month(day: date) -> int:
    return day.year * 12 + day.month - 1


@dataclass
class _Carry:
    """What a snapshot must hold for later months."""

    # [month, the rating listed during it], for the last two months in which the player was active.
    lists: list[list[int]] = field(default_factory=list)
    # [month, games, half-points, sum of opponents' ratings] towards a first rating.
    trial: list[list[int]] = field(default_factory=list)
    has_competed: bool = False


class FideRater(PeriodRater):
    def __init__(self, rules: Rules, span: Span) -> None:
        super().__init__(rules, span)
        self.month = _month(span.start)
        self.carries = {
            player: _Carry(*json.loads(state.carry)) if state.carry else _Carry()
            for player, state in span.players.items()
        }
        self.trial_games: dict[int, list[tuple[int | None, int, int]]] = {}
        self.month_list = {p: shown(state.rating or 0) * POINT for p, state in self.listed.items()}
        rated_games: Counter[int] = Counter()
        for game in span.games:
            first_day = rated_between(game, span.events)[0]
            rated_games[game.white] += bool(self.rating_on(game.black, first_day))
            rated_games[game.black] += bool(self.rating_on(game.white, first_day))
        self.rated_games = +rated_games
        for player in self.rated_games:
            self.limit_k(player)

    def limit_k(self, player: int) -> None:
        k, step = self.ks[player]
        self.ks[player] = min(k, _K_TIMES_GAMES // (self.rated_games[player] or 1) * POINT), step

    def follow_list(self, line: Adjustment) -> None:
        state = self.span.players[line.player]
        if line.games is None and state.rating is None:  # as with an opening rating
            line = line._replace(games=max(state.games, ESTABLISHED_GAMES))
        super().follow_list(line)
        self.limit_k(line.player)
        self.carries[line.player].trial = []
        if line.day < self.span.end:
            self.month_list[line.player] = shown(line.rating or 0) * POINT

    def rating_on(self, player: int, day: date) -> int:
        """The rating on the list that was valid on `day`; 0 for none."""
        if day < self.span.start:
            for month, rating in self.carries[player].lists:
                if month >= _month(day):
                    return rating
        return self.month_list[player]

    def rate_game(self, game: Game) -> list[Side]:
        if game.extras and read_extras(game.extras).others:
            raise LedgerError("rules.fide_singles", day=game.day)
        edge = self.rules.advantage if game.coloured else 0
        white = self.rate_side(game, game.white, game.black, game.outcome.white, edge)
        return [white, self.rate_side(game, game.black, game.white, game.outcome.black, -edge)]

    def rate_side(self, game: Game, player: int, opponent: int, score: int, edge: int) -> Side:
        first_day = rated_between(game, self.span.events)[0]
        own, other = self.rating_on(player, first_day), self.rating_on(opponent, first_day)
        state, listed = self.span.players[player], self.listed[player]
        if not other:
            return Side(used=own or None)
        if listed.rating is None:
            self.trial_games.setdefault(player, []).append((game.event, score, other // POINT))
            state.record(None, score, game.day)
            return Side(games=state.games - 1, used=own or None)
        own = own or listed.rating  # 8.2.4: first rated while the event was under way
        uncapped = own >= _UNCAPPED_RATING and first_day >= _UNCAPPED_FROM
        score_for = self.rules.uncapped_score if uncapped else self.rules.expected_score
        return self.record_side(
            player, game.day, score, own, score_for(own - other + edge), score / 2
        )

    def settle(self, player: int, state: PlayerState) -> None:
        carry, end = self.carries[player], self.span.end
        carry.lists = [*carry.lists[-1:], [self.month, self.month_list[player]]]
        if state.rating is None:
            self.shift(player, end, ShiftKind.FIRST_RATING, self.first_rating(player, carry))
        else:
            rating = shown(self.rounded_rating(player, state)) * POINT
            self.shift(player, end, ShiftKind.ROUNDING, rating)
            carry.has_competed = True
            was_rated = player in self.raw_change or rating != self.listed[player].rating
            if was_rated and rating < (self.rules.floor or 0) * POINT:  # 7.2.1: removed, not held
                self.shift(player, end, ShiftKind.FLOOR, None)
                carry.has_competed = False
        state.carry = _as_json([carry.lists, carry.trial, carry.has_competed])

    def first_rating(self, player: int, carry: _Carry) -> int | None:
        games = self.trial_games.get(player, [])
        if not games:
            return None
        if not carry.has_competed:
            carry.has_competed = True
            debut, _, _ = games[0]
            if not any(score for event, score, _ in games if event == debut):  # 8.2.1
                games = [(event, score, other) for event, score, other in games if event != debut]
        scored, met = sum(score for _, score, _ in games), sum(other for _, _, other in games)
        months = [*carry.trial, [self.month, len(games), scored, met]]
        carry.trial = [
            [month, *rest] for month, *rest in months if self.month - month < _TRIAL_MONTHS
        ]
        _, count, half_points, opponents = map(sum, zip(*carry.trial, strict=True))
        if count < _TRIAL_GAMES:
            return None
        count, half_points = count + 2, half_points + 2
        mean = (2 * (opponents + 2 * _IMAGINARY_OPPONENT) + count) // (2 * count)
        rating = min(mean + fide_difference(half_points, count), _HIGHEST_FIRST_RATING)
        if rating < (self.rules.floor or 1):
            return None
        carry.trial = []
        return rating * POINT
