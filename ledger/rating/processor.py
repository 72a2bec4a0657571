"""The one processor: facts and a starting state in, each period's changes out."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from ledger.core.extras import other_players
from ledger.core.outcome import RATED
from ledger.rating.fide import SHORT_EVENT, FideRater, rated_between
from ledger.rating.model import (
    Adjustment,
    Game,
    Opening,
    PlayerState,
    RatedPeriod,
    ShiftKind,
    game_field,
)
from ledger.rating.order import order_days
from ledger.rating.periods import ONE_DAY, Calendar
from ledger.rating.raters import (
    EventDates,
    GameRater,
    PeriodRater,
    Rater,
    Span,
)
from ledger.rating.rules import Rules

_RATED = frozenset(RATED)
_NO_OPENING = Opening()
# Each of these runs over every game of a first import.
_day, _white, _black = game_field("day"), game_field("white"), game_field("black")
_outcome, _void = game_field("outcome"), game_field("void")
_extras = game_field("extras")


@dataclass(frozen=True)
class Timeline:
    """A pool's rules: `rules[n]` applies from `starts[n]`, and the first from the beginning."""

    starts: Sequence[date]
    rules: Sequence[Rules]

    @staticmethod
    def of(rules: Rules) -> "Timeline":
        return Timeline([date.min], [rules])

    def on(self, day: date) -> Rules:
        return self.rules[bisect_right(self.starts, day) - 1]

    @property
    def age_limits(self) -> set[int]:
        return {step.age_up_to for each in self.rules for step in each.k if step.age_up_to}

    @property
    def updates_by_game(self) -> bool:
        return all(each.update == "game" for each in self.rules)

    @cached_property
    def reach(self) -> timedelta:
        """How long after its date a game may be rated."""
        return SHORT_EVENT if any(each.base == "fide" for each in self.rules) else timedelta(0)


@dataclass(frozen=True)
class Facts:
    """Everything but the games that a pool's ratings follow from."""

    timeline: Timeline
    calendar: Calendar = Calendar.MONTHLY
    given: Mapping[int, Opening] = field(default_factory=dict)  # by player
    reported: Mapping[tuple[int, int], Opening] = field(default_factory=dict)  # by player, source
    born: Mapping[int, int] = field(default_factory=dict)
    events: EventDates = field(default_factory=dict)
    adjustments: Sequence[Adjustment] = ()

    def newcomer(self, player: int, day: date, source: int = 0) -> PlayerState:
        return self.timeline.on(day).opening_state(
            self.given.get(player, _NO_OPENING),
            self.reported.get((player, source), _NO_OPENING),
            self.born.get(player),
        )


class _DuePeriod(NamedTuple):
    start: date
    games: list[Game]  # those that it rates, in order
    adjustments: list[Adjustment]
    deferred: list[Game]  # played by its end, but rated later


def rater_for(rules: Rules, span: Span) -> Rater:
    if rules.base == "fide":
        return FideRater(rules, span)
    return GameRater(rules, span) if rules.update == "game" else PeriodRater(rules, span)


def rate(
    facts: Facts,
    games: Iterable[list[Game]],
    players: dict[int, PlayerState],
    since: date = date.min,
) -> Iterator[RatedPeriod]:
    """Rate every period from `since` on, bringing `players` up to date as it goes.

    `players` is the state before `since`. `games` come in batches of any size, by date and then by
    ID, unrated ones included, from `facts.timeline.reach` before `since`.
    """
    return (_rate_period(facts, players, period) for period in _due_periods(facts, games, since))


def _due_periods(facts: Facts, games: Iterable[list[Game]], since: date) -> Iterator[_DuePeriod]:
    """Each period from `since` on that has anything to rate. `games` are as for `rate`."""
    calendar, timeline = facts.calendar, facts.timeline
    due: dict[date, list[Game]] = defaultdict(list)
    adjustments: dict[date, list[Adjustment]] = defaultdict(list)
    for adjustment in sorted(facts.adjustments, key=attrgetter("day", "id")):
        adjustments[calendar.start(adjustment.day)].append(adjustment)
    adjusted = sorted(adjustments, reverse=True)

    def due_before(limit: date) -> Iterator[_DuePeriod]:
        while adjusted and adjusted[-1] < limit:
            due.setdefault(adjusted.pop(), [])
        for start in sorted(start for start in due if start < limit):
            period_games = due.pop(start)
            if start >= since:
                deferred = [game for later in due.values() for game in later]
                yield _DuePeriod(start, period_games, adjustments[start], deferred)

    for period, played in _by_period(calendar, games):
        yield from due_before(period)
        rated = order_days(played)
        if not _RATED.issuperset(map(_outcome, rated)) or any(map(_void, rated)):
            rated = [game for game in rated if game.outcome in _RATED and not game.void]
        if timeline.reach:
            for game in rated:
                due[_rating_period(facts, game, period)].append(game)
        elif rated:
            due[period] += rated
    yield from due_before(date.max)


def _by_period(
    calendar: Calendar, games: Iterable[list[Game]]
) -> Iterator[tuple[date, list[Game]]]:
    period = following = date.min
    held: list[Game] = []
    for batch in games:
        done = 0
        while (end := bisect_left(batch, following, done, key=_day)) < len(batch):
            if held := held + batch[done:end]:
                yield period, held
            period = calendar.start(batch[end].day)
            following, held, done = calendar.following(period), [], end
        held += batch[done:]
    if held:
        yield period, held


def _rating_period(facts: Facts, game: Game, own: date) -> date:
    """FIDE rates a short event whole in its last month, unless other rules apply by then."""
    rules = facts.timeline.on(game.day)
    if rules.base != "fide" or game.event is None:
        return own
    later = facts.calendar.start(rated_between(game, facts.events)[1])
    return later if later > own and facts.timeline.on(later) is rules else own


def _rate_period(facts: Facts, players: dict[int, PlayerState], due: _DuePeriod) -> RatedPeriod:
    start, games, adjustments, deferred = due
    active = active_in(games, adjustments)
    if newcomers := active.difference(players):
        # Their earliest game gives their opening rating, even if it is rated in a later period.
        played = sorted(deferred + games, key=_day) if deferred else games
        _admit_newcomers(facts, players, newcomers, played, adjustments, start)
    states = {player: players[player] for player in sorted(active)}
    opened = [(state.rating, sum(state.results)) for state in states.values()]

    period = RatedPeriod(start, [], [], [])
    end = facts.calendar.end(start)
    cuts = [day for day in facts.timeline.starts if start < day <= end]
    taken = 0
    for first, following in zip([start, *cuts], [*cuts, end + ONE_DAY], strict=True):
        upto = bisect_left(games, following, key=_day)
        span_games, taken = games[taken:upto], upto
        span_adjustments = [each for each in adjustments if first <= each.day < following]
        in_span = states
        if cuts:
            in_span = {p: players[p] for p in sorted(active_in(span_games, span_adjustments))}
        span = Span(first, following - ONE_DAY, span_games, in_span, facts.events)
        _rate_span(rater_for(facts.timeline.on(first), span), span_adjustments, period)

    for (player, state), (rating, count) in zip(states.items(), opened, strict=True):
        change = 0 if rating is None or state.rating is None else state.rating - rating
        losses, draws, wins = state.results
        period.snapshots.append((
            player, state.rating, change, state.games, losses + draws + wins - count, state.peak,
            losses, draws, wins, state.last_played, state.opening, state.carry,
        ))  # fmt: skip
    return period


def active_in(games: list[Game], adjustments: Sequence[Adjustment] = ()) -> set[int]:
    others = other_players(list(map(_extras, games))).union(each.player for each in adjustments)
    return {*map(_white, games), *map(_black, games), *others}


def _admit_newcomers(
    facts: Facts,
    players: dict[int, PlayerState],
    newcomers: set[int],
    games: list[Game],
    adjustments: list[Adjustment],
    start: date,
) -> None:
    if lines := [
        each for each in adjustments if each.rating is not None and each.player in newcomers
    ]:
        # Somebody whom a dated list names before any game opens at its figures.
        debuts = {player: game.day for game in reversed(games) for player in game.players}
        for line in lines:
            if line.player in newcomers and line.day < debuts.get(line.player, date.max):
                newcomers.remove(line.player)
                players[line.player] = facts.timeline.on(line.day).opening_state(
                    facts.given.get(line.player, _NO_OPENING),
                    Opening(line.rating, line.games),
                    facts.born.get(line.player),
                )
    if not facts.reported and len(facts.timeline.rules) == 1:  # no first game need be found
        players.update((player, facts.newcomer(player, start)) for player in newcomers)
        return
    for game in games:
        for player in game.players:
            if player in newcomers:
                newcomers.remove(player)
                players[player] = facts.newcomer(player, max(game.day, start), game.source)
        if not newcomers:
            break
    for adjustment in adjustments:
        if adjustment.player not in players:
            players[adjustment.player] = facts.newcomer(adjustment.player, adjustment.day)


def _rate_span(rater: Rater, adjustments: list[Adjustment], period: RatedPeriod) -> None:
    games, done = rater.span.games, 0
    for each in adjustments:
        upto = bisect_right(games, each.day, key=_day)  # an adjustment follows its day's games
        period.changes.extend(rater.rate(games[done:upto]))
        done = upto
        rating = rater.span.players[each.player].rating
        if each.rating is not None:
            rater.follow_list(each)
        elif rating is not None:
            rater.shift(each.player, each.day, ShiftKind.ADJUSTMENT, rating + each.points, each.id)
    period.changes.extend(rater.rate(games[done:]))
    rater.close()
    period.shifts.extend(rater.shifts)
