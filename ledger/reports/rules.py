"""Pools and their rules, what a game would do, and which rules predict best."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import chain
from statistics import fmean
from typing import Any

from sqlalchemy import Connection, func, select

from ledger.core.errors import LedgerError
from ledger.core.extras import Extras, read_extras
from ledger.core.messages import Message
from ledger.core.outcome import Outcome
from ledger.output.table import Column, Kind, Row, Table
from ledger.rating import model
from ledger.rating.calculator import forecast_after, game_between
from ledger.rating.model import BLACK_SIDE, WHITE_SIDE, Side
from ledger.rating.periods import ONE_DAY, Calendar
from ledger.rating.processor import Timeline, rate
from ledger.rating.rules import ELO, Rules
from ledger.rating.settings import as_toml
from ledger.rating.sides import side_scores
from ledger.rating.units import CERTAIN
from ledger.rating.wording import describe, rules_name
from ledger.reports import columns
from ledger.reports.calc import forecast_cells
from ledger.reports.tonight import period_so_far
from ledger.store.bulk import read_rows
from ledger.store.models import Game, Period, Rating
from ledger.store.pools import PoolView, all_pools, load_facts, load_games, pool_habits, today
from ledger.store.shown_names import player_names

_POOLS = (
    Column("pool", "Pool"),
    Column("pool_id", None, Kind.WHOLE),
    Column("rules", "Rules"),
    Column("periods", "Periods"),
    columns.GAMES,
    Column("players", "Players", Kind.WHOLE),
)
_RULES = (
    Column("from", None, Kind.DATE),
    Column("rules"),
    Column("topic", "Topic"),
    Column("rule", "Rule"),
)
_PREDICTION = (
    Column("result", "If"),
    columns.PLAYER,
    columns.PLAYER_ID,
    Column("expected", "Expected", Kind.RATIO),
    Column("k", "K", Kind.NUMBER),
    Column("delta", "Change", Kind.SIGNED),
    Column("exact", "Exact", Kind.EXACT),
    Column("rating", "Rating", Kind.WHOLE),
)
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


def pool_list(connection: Connection) -> Table:
    games = select(Period.pool_id, func.sum(Period.games)).group_by(Period.pool_id)
    players = select(Rating.pool_id, func.count()).group_by(Rating.pool_id)
    games_in, players_in = dict(read_rows(connection, games)), dict(read_rows(connection, players))
    rows = [
        {
            "pool": pool.name,
            "pool_id": pool.id,
            "rules": rules_name(pool.current_rules),
            "periods": str(pool.calendar),
            "games": games_in.get(pool.id, 0),
            "players": players_in.get(pool.id, 0),
        }
        for pool in all_pools(connection)
    ]
    return Table(Message("reports.pools"), _POOLS, rows)


def rules_show(pool: PoolView) -> Table:
    """A section for each rule set that has applied, in words and as TOML."""
    sections = []
    for start, rules in zip(pool.timeline.starts, pool.timeline.rules, strict=True):
        shared = {"from": None if start == date.min else start, "rules": rules_name(rules)}
        rows = [shared | {"topic": topic, "rule": rule} for topic, rule in describe(rules)]
        code = "reports.later_rules" if shared["from"] else "reports.first_rules"
        title = Message(code, day=start, rules=shared["rules"])
        sections.append(Table(title, _RULES, rows, [as_toml(rules)]))
    return Table(
        Message("reports.rules", pool=pool.name, calendar=pool.calendar.in_words),
        [column._replace(heading=None) for column in _RULES],
        [row for section in sections for row in section],
        sections=sections,
    )


def predict(
    connection: Connection, pool: PoolView, sides: Sequence[Sequence[int]], day: date | None = None
) -> Table:
    """The period is replayed with one game more, so that this is just what entering it would do."""
    named = [player for side in sides for player in side]
    if len(set(named)) < len(named):
        raise LedgerError("reports.same_player")
    day = day or (today(connection, pool) or date.today()) + ONE_DAY
    since, rules = pool.calendar.start(day), pool.timeline.on(day)
    so_far, names = period_so_far(connection, pool, day, named), player_names(connection, named)
    coloured, rows = pool_habits(connection, pool.id).has_colours and len(named) == 2, []
    for result, game, shown in _possible_games(sides, day, coloured):
        effects = forecast_after(so_far.facts, so_far.games, so_far.states(), game)
        for player in shown:
            if effects[player].side.before is None and effects[player].side.used is None:
                raise LedgerError("reports.cannot_predict", player=names[player], day=day)
            cells = forecast_cells(rules, effects[player])
            cells |= {"result": result, "player": names[player], "player_id": player}
            rows.append({column.key: cells[column.key] for column in _PREDICTION})
    first, *others = (columns.side_name(names, side) for side in sides)
    footer: list[str] = [Message("reports.expected", player=first, expected=rows[0]["expected"])]
    if rules.update == "period":
        footer.append(Message("reports.predicted_for", day=day, period=pool.calendar.label(since)))
    return Table(Message("reports.pairing", white=first, black=others), _PREDICTION, rows, footer)


def _possible_games(
    sides: Sequence[Sequence[int]], day: date, coloured: bool
) -> Iterator[tuple[str, model.Game, Sequence[int]]]:
    """Each result, a game that has it, and whom to show. Of several sides, each in each place."""
    if len(sides) == 2:
        for outcome in (Outcome.WHITE_WINS, Outcome.DRAWN, Outcome.BLACK_WINS):
            yield (
                str(outcome),
                game_between(sides, outcome, day, coloured=coloured),
                [*sides[0], *sides[1]],
            )
        return
    places = Extras(places=tuple(range(1, len(sides) + 1)))
    for side in sides:
        rest = [other for other in sides if other is not side]
        for at in range(len(sides)):
            game = game_between([*rest[:at], side, *rest[at:]], Outcome.WHITE_WINS, day, places)
            yield Message("reports.place", place=at + 1), game, side


def compare(
    connection: Connection,
    pool: PoolView,
    candidates: Mapping[str, Rules],
    first: date | None,
    last: date | None,
) -> Table:
    """Every game is replayed, but only those from `first` to `last` are scored."""
    facts = load_facts(connection, pool, with_events=True)
    games = load_games(connection, Game.pool_id == pool.id, Game.played_on <= (last or date.max))
    # Every rule set is judged on the first side's result, even one that rates by shares.
    scores = {
        game.id: side_scores(ELO, game.outcome, read_extras(game.extras))[0]
        if game.extras
        else game.outcome.white / 2
        for game in games
        if game.day >= (first or date.min)
    }
    rows: list[Row] = []
    errors: dict[str, dict[int, float]] = {}
    for name, rules in candidates.items():
        calendar = Calendar.MONTHLY if rules.base == "fide" else pool.calendar
        periods = rate(replace(facts, timeline=Timeline.of(rules), calendar=calendar), [games], {})
        expected = _predictions(chain.from_iterable(period.changes for period in periods), scores)
        errors[name] = {game: (scores[game] - chance) ** 2 for game, chance in expected.items()}
        losses = [_log_loss(scores[game], chance) for game, chance in expected.items()]
        brier = round(fmean(errors[name].values()), 8) if losses else None
        loss = round(fmean(losses), 8) if losses else None
        rows.append({"rules": name, "games": len(losses), "brier": brier, "log_loss": loss})
    if not any(errors.values()):
        raise LedgerError("reports.nothing_to_test")
    best = min((row for row in rows if row["games"]), key=lambda row: (-row["games"], row["brier"]))
    others = [row for row in rows if row is not best]
    for row in others:
        row["verdict"] = Message(_verdict(errors[row["rules"]], errors[best["rules"]]))
    best["verdict"] = Message("reports.best" if others else "reports.alone")
    notes: list[str] = []
    if level := [row["rules"] for row in others if row["verdict"].code == "reports.too_close"]:
        best["verdict"] = Message("reports.narrowly_best")
        notes = [
            Message("reports.too_few_games", count=best["games"], best=best["rules"], others=level)
        ]
    footer: list[str] = [Message("reports.lower_is_better")]
    return Table(Message("reports.comparison"), _COMPARISON, rows, footer, notes)


def _predictions(changes: Iterable[Any], scored: Mapping[int, float]) -> dict[int, float]:
    """White's expected score in each game that the rules rate."""
    expected = {}
    for change in changes:
        white, black = change[_WHITE_EXPECTED], change[_BLACK_EXPECTED]
        if change[0] in scored and (white is not None or black is not None):
            expected[change[0]] = (CERTAIN - black if white is None else white) / CERTAIN
    return expected


def _log_loss(score: float, expected: float) -> float:
    chance = min(max(expected, 1 / CERTAIN), 1 - 1 / CERTAIN)  # FIDE's table reaches 0 and 1
    return -(score * math.log(chance) + (1 - score) * math.log(1 - chance))


def _verdict(errors: Mapping[int, float], best: Mapping[int, float]) -> str:
    """A verdict's code. The games that both predict must show two standard errors' difference."""
    gaps = [error - best[game] for game, error in errors.items() if game in best]
    if not gaps:
        return "reports.rates_none"
    mean = fmean(gaps)
    variance = fmean((gap - mean) ** 2 for gap in gaps)
    if len(gaps) < _FEWEST_TO_JUDGE or mean**2 <= 4 * variance / len(gaps):
        return "reports.too_close"
    return "reports.worse" if mean > 0 else "reports.better_in_part"


def _fine(value: float | None) -> str:
    return "" if value is None else f"{value:.5f}"
