"""The points column of a chart: a checksum, and at times the only clue to scoring and byes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from ledger.core.messages import Message
from ledger.core.outcome import LOSS, Outcome, Scoring, Status
from ledger.formats.wallchart.chart import PlayerRow, RoundCell, WallChart, bye_cell

_DECIMAL = re.compile(r"[+-]?(?:[0-9]{1,5}(?:\.[0-9]{0,4})?|\.[0-9]{1,4})")
_USUAL_SCALES = [
    Scoring(),
    Scoring(Fraction(3), Fraction(1), Fraction(0), Fraction(3)),
    Scoring(Fraction(2), Fraction(1), Fraction(0), Fraction(2)),
    Scoring(Fraction(3), Fraction(2), Fraction(1), Fraction(3)),
]

# How often a player had each kind of result, as the arguments of `Scoring.points`.
_Tally = Counter[tuple[Outcome, int]]


def parse_points(text: str) -> Fraction | None:
    """A total written as `4.5`, `4,5` or `4½`."""
    decimal = text.replace(" ", "").replace(",", ".").replace("½", ".5")
    return Fraction(decimal) if _DECIMAL.fullmatch(decimal) else None


def cell_points(cell: RoundCell, scoring: Scoring) -> Fraction:
    return scoring.points(*_kind(cell))


def _kind(cell: RoundCell) -> tuple[Outcome, int]:
    if cell.status is Status.BYE:
        return cell.bye or Outcome.ZERO_BYE, cell.score
    if cell.status is Status.PENDING:
        return Outcome.PENDING, LOSS
    return Outcome.DOUBLE_FORFEIT if cell.status is Status.FORFEIT else Outcome.DRAWN, cell.score


class _StatedTotal:
    """A row's results, set against the total that the file gives for it."""

    def __init__(self, row: PlayerRow, stated: Fraction, last_finished: int) -> None:
        self.row, self.stated = row, stated
        self.results: _Tally = Counter(map(_kind, row.cells.values()))
        # Programs differ on whether a bye counts before its round is over.
        self.early_byes: _Tally = Counter(
            _kind(cell)
            for slot, cell in row.cells.items()
            if slot > last_finished and cell.status is Status.BYE
        )

    def shortfall(self, scoring: Scoring) -> Fraction:
        return self.stated - _total(self.results, scoring) - self.row.bonus

    def agrees(self, scoring: Scoring) -> bool:
        shortfall = self.shortfall(scoring)
        if not shortfall:
            return True
        early = _total(self.early_byes, scoring)
        return -shortfall in (early, self.row.bonus, early + self.row.bonus)


def _total(results: _Tally, scoring: Scoring) -> Fraction:
    return sum((scoring.points(*kind) * count for kind, count in results.items()), Fraction(0))


def _stated_totals(chart: WallChart) -> list[_StatedTotal]:
    rows = [row for row in chart.rows.values() if row.person and not row.unreadable_slots]
    if not any(row.points for row in rows):
        return []  # a column of zeros was never filled in
    last_finished = chart.last_paired_slot()
    if any(
        slot == last_finished and cell.status is Status.PENDING
        for _, slot, cell in chart.pairings()
    ):
        last_finished -= 1
    return [_StatedTotal(row, row.points, last_finished) for row in rows if row.points is not None]


def most_totals_agree(chart: WallChart) -> bool:
    totals = _stated_totals(chart)
    return 2 * sum(total.agrees(Scoring()) for total in totals) > len(totals)


def reconcile_points(
    chart: WallChart, stated: Scoring | None = None, *, bye_is_stated: bool = False
) -> Scoring | None:
    """Fill in the byes that only the totals reveal, and note the totals that still differ.

    Returns the event's scoring, or None where nothing suggests any but the usual one.
    """
    totals = _stated_totals(chart)
    expected = stated or Scoring()
    scoring = expected
    if not bye_is_stated:
        scoring = _best_scoring(totals, [stated] if stated else _USUAL_SCALES)
    if scoring != expected:
        chart.reading.notes.append(
            Message(
                "charts.scoring_from_points",
                win=float(scoring.win),
                draw=float(scoring.draw),
                loss=float(scoring.loss),
                bye=float(scoring.pairing_bye),
            )
        )
    _explain_differences(chart, totals, scoring)
    return stated if scoring == expected else scoring


def _best_scoring(totals: Sequence[_StatedTotal], scales: Sequence[Scoring]) -> Scoring:
    def misses(scoring: Scoring) -> int:
        # A total above the results is no evidence while a bye of unknown worth can explain it.
        return sum(
            not total.agrees(scoring)
            and not _hidden_byes(total, _unvalued_byes(total.row), scoring)
            for total in totals
        )

    usual_misses = misses(scales[0])
    if not usual_misses:
        return scales[0]
    others = [
        replace(scale, pairing_bye=bye)
        for scale in scales
        for bye in (scale.win, scale.draw, scale.absence)
    ]
    best = min(others, key=misses)
    # One player's penalty must not pass for a way of scoring.
    return best if 4 * misses(best) <= usual_misses else scales[0]


def _unvalued_byes(row: PlayerRow) -> list[int]:
    return [slot for slot, cell in row.cells.items() if cell.status is Status.BYE and not cell.bye]


def _hidden_byes(total: _StatedTotal, slots: Sequence[int], scoring: Scoring) -> dict[int, Outcome]:
    """Byes in these slots that make up the total: half-point ones as far as they go."""
    missing = total.shortfall(scoring)
    half, whole = scoring.draw - scoring.absence, scoring.pairing_bye - scoring.absence
    if missing <= 0 or half <= 0:
        return {}
    for wholes in range(len(slots) + 1):
        halves = (missing - wholes * whole) / half
        if halves.denominator == 1 and 0 <= halves <= len(slots) - wholes:
            byes = [Outcome.HALF_BYE] * int(halves) + [Outcome.PAIRING_BYE] * wholes
            return dict(zip(slots, byes, strict=False))
    return {}


def _explain_differences(
    chart: WallChart, totals: Sequence[_StatedTotal], scoring: Scoring
) -> None:
    found, differing = [], []
    for total in totals:
        row = total.row
        if total.agrees(scoring):
            continue
        byes = _hidden_byes(total, _unvalued_byes(row), scoring)
        for slot, bye in byes.items():
            row.cells[slot] = bye_cell(row.cells[slot].text, bye)
            worth = float(scoring.points(bye, bye.white))
            found.append(Message("charts.bye_worth", name=row.name, points=worth, round=slot))
        if not byes:
            stated, counted = float(total.stated), float(total.stated - total.shortfall(scoring))
            differing.append(
                Message(
                    "charts.total_differs",
                    name=row.name,
                    line=row.line,
                    stated=stated,
                    counted=counted,
                )
            )
    if found:
        chart.reading.notes.append(Message("charts.byes_from_points", byes=found))
    if differing:
        chart.reading.notes.append(Message("charts.totals_differ", totals=differing))


def drop_future_byes(chart: WallChart, scoring: Scoring) -> None:
    """Leave out byes booked for rounds not yet paired, unless the totals count them already."""
    last_paired = chart.last_paired_slot()
    counted = {
        total.row
        for total in _stated_totals(chart)
        if not total.shortfall(scoring) and _total(total.early_byes, scoring)
    }
    for row in chart.rows.values():
        for slot in [slot for slot in row.cells if slot > last_paired]:
            if not row.cells[slot].score or row not in counted:
                del row.cells[slot]
