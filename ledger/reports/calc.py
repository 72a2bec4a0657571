"""The calculator. It needs no ledger, and so loads no database code."""

from datetime import date
from itertools import chain

from ledger.core.errors import LedgerError
from ledger.core.extras import Extras
from ledger.core.messages import Message
from ledger.core.outcome import Outcome
from ledger.output.table import Column, Kind, Row, Table
from ledger.rating.calculator import Forecast, forecast, game_between
from ledger.rating.model import PlayerState
from ledger.rating.rules import Rules
from ledger.rating.settings import with_k
from ledger.rating.units import CERTAIN, POINT, checked_rating, exact, shown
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
    rating: float | str,
    opponent: float | str,
    result: str,
    *,
    k: float | None = None,
    games: int | None = None,
    colour: str | None = None,
) -> Table:
    if games is not None and games < 0:
        raise LedgerError("reports.negative_games")
    own, others = _ratings(rating), [_ratings(each) for each in str(opponent).split(",")]
    ratings = dict(enumerate(chain(own, *others), 1))
    if rules.base == "fide" and not all(map(shown, ratings.values())):
        raise LedgerError("reports.zero_under_fide")
    applied = rules if k is None else with_k(rules, k)
    states = {n: PlayerState(each, _ESTABLISHED, each) for n, each in ratings.items()}
    states[1].games = _ESTABLISHED if games is None else games
    numbers = iter(ratings)
    sides = [[next(numbers) for _ in side] for side in (own, *others)]
    result = ",".join(_in_english(word.strip()) for word in result.lower().split(","))
    outcome, extras = _result(result, len(others))
    if colour == "black" and len(sides) == 2:
        sides, outcome, extras = sides[::-1], outcome.swapped(), extras.swapped()
    game = game_between(sides, outcome, date.today(), extras, coloured=colour is not None)
    effect = forecast(applied, game, states)[1]
    row = forecast_cells(applied, effect)
    if k is not None:
        row["k_reason"] = Message("reports.k_as_given")
    own_text, *rest = (" + ".join(f"{each / POINT:g}" for each in side) for side in (own, *others))
    code = f"reports.calc_{result}" if result in OUTCOMES else "reports.calc_other"
    title = Message(code, rating=own_text, opponent=rest, result=result, rules=rules_name(rules))
    return Table(title, _columns(), [row], is_card=True)


def _ratings(side: float | str) -> list[int]:
    try:
        return [
            checked_rating(float(each))
            for each in (side.split("+") if isinstance(side, str) else [side])
        ]
    except ValueError:
        raise LedgerError("reports.bad_side", text=side) from None


def _in_english(word: str) -> str:
    """Such as "draw" for "tablas"."""
    if word in OUTCOMES or not word.isalpha():
        return word
    from ledger.formats.values.cells import folded
    from ledger.formats.values.results import OWN_RESULTS, find_result

    if find_result(word) is Outcome.DRAWN:
        return "draw"
    return next(
        (each for each in OUTCOMES if OUTCOMES[each] is OWN_RESULTS.get(folded(word))), word
    )


def _result(text: str, opponents: int) -> tuple[Outcome, Extras]:
    words = [word.strip() for word in text.split(",")]
    if len(words) == opponents and OUTCOMES.keys() >= set(words):
        places = [2, *({"loss": 1, "draw": 2, "win": 3}[word] for word in words)]
        return OUTCOMES[words[0]], Extras(places=tuple(places) if opponents > 1 else ())
    from ledger.formats.values.scores import read_score

    if opponents == 1 and (score := read_score(text)) and score.played:
        outcome = score.outcome if score.outcome in OUTCOMES.values() else Outcome.DRAWN
        return outcome, Extras(score=score.played)
    raise LedgerError("reports.bad_results" if opponents > 1 else "reports.bad_result", result=text)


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
