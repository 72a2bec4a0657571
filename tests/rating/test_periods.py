from datetime import date

import pytest

from ledger.rating.periods import Calendar
from tests.stories import refused, sheet


@pytest.mark.parametrize(
    ("calendar", "day", "label", "start", "end"),
    [
        ("weekly", "2024-12-31", "2025-W01", "2024-12-30", "2025-01-05"),
        ("weekly", "2021-01-03", "2020-W53", "2020-12-28", "2021-01-03"),
        ("monthly", "2024-02-29", "2024-02", "2024-02-01", "2024-02-29"),
        ("quarterly", "2025-12-31", "2025-Q4", "2025-10-01", "2025-12-31"),
        ("yearly", "2025-07-01", "2025", "2025-01-01", "2025-12-31"),
    ],
)
def test_a_days_period(calendar, day, label, start, end):
    calendar = Calendar(calendar)
    period = calendar.start(date.fromisoformat(day))
    assert (calendar.label(period), str(period), str(calendar.end(period))) == (label, start, end)
    assert calendar.parse(label) == period


@pytest.mark.parametrize("label", ["2025-13", "2025-00", "2025", "2025-Q1", "May", ""])
def test_a_wrong_label_is_refused_with_an_example(label):
    with refused("rules.bad_period", example="2026-10"):
        Calendar.MONTHLY.parse(label)


def test_the_setting_changes_the_lists_and_no_rating(ledger):
    ledger.init(period="quarterly")
    ledger.import_games(sheet(*(f"2025-{day},Ada,Ben,1-0" for day in ("01-05", "03-31", "04-01"))))
    assert [(r["period"], r["games"]) for r in ledger.periods()] == [("2025-Q1", 2), ("2025-Q2", 1)]
    assert ledger.edit_pool(period="yearly").moves == []
    assert [(row["period"], row["games"]) for row in ledger.periods()] == [("2025", 3)]
