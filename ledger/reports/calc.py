"""The calculator. It needs no ledger, and so loads no database code."""

from datetime import date

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.outcome import Outcome
from ledger.output.table import Column, Kind, Row, Table
from ledger.rating.calculator import Forecast, forecast
from ledger.rating.model import PlayerState
from ledger.rating.rules import Rules
from ledger.rating.settings import with_k
from ledger.rating.units import CERTAIN, checked_rating, exact, shown
from ledger.rating.wording import k_reason, rules_name
from ledger.reports.columns import k_value, k_with_reason

OUTCOMES = {"win": Outcome.WHITE_WINS, "draw": Outcome.DRAWN, "loss": Outcome.BLACK_WINS}
_ESTABLISHED = 1_000_000


def _with_percentage(row: Row) -> str:
    return f"{row['expected']:.4f} ({row['expected']:.1%})"


def _columns() -> list[Column]:
    return [
        Column("expected", "Expected score", Kind.RATIO, text=_with_percentage),
        Column("percent", None, Kind.NUMBER),
        Column("k", "K", Kind.NUMBER, text=k_with_reason),
        Column("k_reason"),
        Column("delta", "Change", Kind.SIGNED),
        Column("exact", Message("reports.exact_rating"), Kind.EXACT),
        Column("rating", "New rating", Kind.WHOLE),
    ]


def calc(
    rules: Rules,
    rating: float,
    opponent: float,
    result: str,
    *,
    k: float | None = None,
    games: int | None = None,
    colour: str | None = None,
) -> Table:
    if result not in OUTCOMES:
        raise LedgerError("reports.bad_result", result=result)
    if games is not None and games < 0:
        raise LedgerError("reports.negative_games")
    own, other = checked_rating(rating), checked_rating(opponent)
    if rules.base == "fide" and not (shown(own) and shown(other)):
        raise LedgerError("reports.zero_under_fide")
    applied = rules if k is None else with_k(rules, k)
    player = PlayerState(own, _ESTABLISHED if games is None else games, own)
    rival = PlayerState(other, _ESTABLISHED, other)
    outcome, day = OUTCOMES[result], date.today()
    if colour == "black":
        effect = forecast(applied, rival, player, outcome.swapped(), day, coloured=True)[1]
    else:
        effect = forecast(applied, player, rival, outcome, day, coloured=colour is not None)[0]
    row = forecast_cells(applied, effect)
    if k is not None:
        row["k_reason"] = Message("reports.k_as_given")
    title = Message(
        f"reports.calc_{result}", rating=rating, opponent=opponent, rules=rules_name(rules)
    )
    return Table(title, _columns(), [row], is_card=True)


def forecast_cells(rules: Rules, effect: Forecast) -> Row:
    side = effect.side
    expected = (side.expected or 0) / CERTAIN
    return {
        "expected": expected,
        "percent": round(100 * expected, 2),
        "k": k_value(side.k),
        "k_reason": k_reason(rules, side.k_step or 0, side.k or 0),
        "delta": exact(side.delta),
        "exact": exact((side.before or 0) + (side.delta or 0)),
        "rating": None if effect.listed is None else shown(effect.listed),
    }
