"""Which rules would have predicted a pool's games best."""

import heapq
import math
from array import array
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from itertools import repeat, tee
from statistics import fmean

from sqlalchemy import Connection, func, select

from ledger.core.errors import LedgerError
from ledger.core.extras import read_extras
from ledger.core.messages import Message
from ledger.output.table import Column, Kind, Row, Table
from ledger.rating import model
from ledger.rating.model import BLACK_SIDE, WHITE_SIDE, GameChange, Side
from ledger.rating.periods import Calendar
from ledger.rating.processor import Timeline, rate
from ledger.rating.rules import ELO, Rules
from ledger.rating.sides import side_scores
from ledger.rating.units import CERTAIN
from ledger.reports import columns
from ledger.store.models import Game
from ledger.store.pools import PoolView, game_batches, load_facts

_COMPARISON = (
    Column("rules", "Rules"),
    columns.GAMES,
    Column("brier", "Brier", Kind.RATIO, text=lambda row: _fine(row["brier"])),
    Column("log_loss", "Log loss", Kind.RATIO, text=lambda row: _fine(row["log_loss"])),
    Column("verdict", "Verdict"),
)
_FEWEST_TO_JUDGE = 100
# Read straight from each flat change, as a comparison goes through every game for each rule set.
_WHITE_EXPECTED = WHITE_SIDE + Side._fields.index("expected")
_BLACK_EXPECTED = BLACK_SIDE + Side._fields.index("expected")
_NONE = -1.0  # in an array by game: not scored, or not predicted


class _Record:
    """How one rule set's predictions came out."""

    def __init__(self, scores: "array[float]") -> None:
        self._scores = scores
        self.errors = array("d", [_NONE]) * len(scores)  # squared
        self.losses = array("d")

    def add(self, changes: Iterable[GameChange]) -> None:
        for change in changes:
            white, black = change[_WHITE_EXPECTED], change[_BLACK_EXPECTED]
            score = self._scores[change[0]]
            if score != _NONE and (white is not None or black is not None):
                expected = (CERTAIN - black if white is None else white) / CERTAIN
                self.errors[change[0]] = (score - expected) ** 2
                self.losses.append(_log_loss(score, expected))

    def cells(self) -> Row:
        if not self.losses:
            return {"games": 0, "brier": None, "log_loss": None}
        brier = round(fmean(error for error in self.errors if error != _NONE), 8)
        return {"games": len(self.losses), "brier": brier, "log_loss": round(fmean(self.losses), 8)}

    def verdict(self, best: "_Record") -> Message:
        """The games that both predict must show two standard errors' difference."""
        both = zip(self.errors, best.errors, strict=True)
        gaps = array("d", (own - other for own, other in both if _NONE not in (own, other)))
        if not gaps:
            return Message("reports.rates_none")
        mean = fmean(gaps)
        variance = fmean((gap - mean) ** 2 for gap in gaps)
        if len(gaps) < _FEWEST_TO_JUDGE or mean**2 <= 4 * variance / len(gaps):
            return Message("reports.too_close")
        return Message("reports.worse" if mean > 0 else "reports.better_in_part")


def compare(
    connection: Connection,
    pool: PoolView,
    candidates: Mapping[str, Rules],
    first: date | None,
    last: date | None,
) -> Table:
    """Every game is replayed, but only those from `first` to `last` are scored."""
    records = _replayed(connection, pool, candidates, first or date.min, last or date.max)
    rows: list[Row] = [{"rules": name} | record.cells() for name, record in records.items()]
    if not any(row["games"] for row in rows):
        raise LedgerError("reports.nothing_to_test")
    best = min((row for row in rows if row["games"]), key=lambda row: (-row["games"], row["brier"]))
    others = [row for row in rows if row is not best]
    for row in others:
        row["verdict"] = records[row["rules"]].verdict(records[best["rules"]])
    best["verdict"] = Message("reports.best" if others else "reports.alone")
    notes: list[str] = []
    if level := [row["rules"] for row in others if row["verdict"].code == "reports.too_close"]:
        best["verdict"] = Message("reports.narrowly_best")
        notes = [
            Message("reports.too_few_games", count=best["games"], best=best["rules"], others=level)
        ]
    footer: list[str] = [Message("reports.lower_is_better")]
    return Table(Message("reports.comparison"), _COMPARISON, rows, footer, notes)


def _replayed(
    connection: Connection, pool: PoolView, candidates: Mapping[str, Rules], first: date, last: date
) -> dict[str, _Record]:
    """All the rule sets go through the periods together, so games are read once and not kept."""
    facts = load_facts(connection, pool, with_events=True)
    scores = array("d", [_NONE]) * ((connection.scalar(select(func.max(Game.id))) or 0) + 1)

    def scored_batches() -> Iterator[list[model.Game]]:
        for batch in game_batches(connection, Game.pool_id == pool.id, Game.played_on <= last):
            for game in batch:
                if game.day >= first:
                    # Even a rule set that rates by shares is judged on the first side's result.
                    scores[game.id] = side_scores(ELO, game.outcome, read_extras(game.extras))[0]
            yield batch

    records, runs = {name: _Record(scores) for name in candidates}, []
    copies = tee(scored_batches(), len(candidates))
    for (name, rules), games in zip(candidates.items(), copies, strict=True):
        calendar = Calendar.MONTHLY if rules.base == "fide" else pool.calendar
        periods = rate(replace(facts, timeline=Timeline.of(rules), calendar=calendar), games, {})
        runs.append(zip(periods, repeat(records[name])))
    for period, record in heapq.merge(*runs, key=lambda each: each[0].start):
        record.add(period.changes)
    return records


def _log_loss(score: float, expected: float) -> float:
    chance = min(max(expected, 1 / CERTAIN), 1 - 1 / CERTAIN)  # FIDE's table reaches 0 and 1
    return -(score * math.log(chance) + (1 - score) * math.log(1 - chance))


def _fine(value: float | None) -> str:
    return "" if value is None else f"{value:.5f}"
