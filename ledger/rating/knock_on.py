"""Rating a period again for just the players whom a change reaches.

Their games are rated against their opponents as recorded. An opponent whose own change then comes
out differently is rated again in the next wave, and so on until nothing more differs. As a game
depends only on earlier ones, that ends where rating everybody would.
"""

from collections.abc import Callable, Iterable, Set
from itertools import compress
from operator import itemgetter, ne
from typing import Any, NamedTuple

from ledger.rating.model import (
    BLACK_DELTA,
    WHITE_DELTA,
    GameChange,
    PlayerState,
    RatedPeriod,
    Shift,
    game_field,
)
from ledger.rating.processor import Facts, PeriodFacts, active_in, rate_period
from ledger.rating.raters import Recorded

_id, _white, _black = map(game_field, ("id", "white", "black"))
_key = itemgetter(0)


class Patch(NamedTuple):
    rated: RatedPeriod  # every shift, the changes that differ, the snapshots of those reached
    replaced: list[GameChange]  # as they were recorded
    players: int  # active in the period, reached or not


def rate_reached(
    facts: Facts,
    period: PeriodFacts,
    disturbed: Set[int],
    opening_states: Callable[[set[int]], dict[int, PlayerState]],
    recorded_changes: Callable[[list[int]], Iterable[GameChange]],
) -> Patch:
    """Only for rules that update after each game.

    `disturbed` is everybody whose own facts have changed, or who opens the period otherwise than
    recorded. `opening_states` gives players' states before the period, newcomers apart.
    """
    sides = list(map(_white, period.games)), list(map(_black, period.games))
    active = active_in(period.games, period.adjustments)
    adjusted = {each.player for each in period.adjustments}  # in every wave, to keep shifts whole
    recorded: dict[int, GameChange] = {}
    revised: dict[int, GameChange] = {}
    replaced: dict[int, GameChange | None] = {}
    snapshots: dict[int, tuple[Any, ...]] = {}
    shifts: list[Shift] = []
    wave, allowance = active & disturbed | adjusted, len(period.games) * 3 // 4
    while wave:
        games = [g for g, w, b in zip(period.games, *sides, strict=True) if w in wave or b in wave]
        allowance -= len(games)
        if allowance < 0:  # beyond this, rating everybody once is quicker
            wave, games = active, period.games
        ids = list(map(_id, games))
        found = list(recorded_changes([game for game in ids if game not in recorded]))
        recorded.update(zip(map(_key, found), found, strict=True))
        old = list(map(recorded.get, ids))
        if None in old:
            unrecorded = [game for game, was in zip(games, old, strict=True) if was is None]
            if strangers := active_in(unrecorded, []) - wave:
                wave |= strangers
                continue
        part = period._replace(games=games)
        others = Recorded(wave, recorded) if len(wave) < len(active) else None
        rated = rate_period(facts, opening_states(wave), part, others)
        snapshots.update(zip(map(_key, rated.snapshots), rated.snapshots, strict=True))
        shifts, reached = rated.shifts, set()
        outcomes = zip(games, old, rated.changes, strict=True)
        for game, was, now in compress(outcomes, map(ne, old, rated.changes)):
            replaced.setdefault(game.id, was)
            recorded[game.id] = revised[game.id] = now
            if was and was[WHITE_DELTA] != now[WHITE_DELTA]:
                reached.add(game.white)
            if was and was[BLACK_DELTA] != now[BLACK_DELTA]:
                reached.add(game.black)
        reached -= wave
        wave = reached and reached | adjusted
    rated = RatedPeriod(period.start, sorted(revised.values()), shifts, sorted(snapshots.values()))
    return Patch(rated, list(filter(None, replaced.values())), len(active))
