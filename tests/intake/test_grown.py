"""Reading only the end of a grown file gives what reading all of it does."""

import random
from datetime import date, timedelta

import pytest

from ledger import Ledger
from ledger.core.errors import BadRows
from ledger.intake import imports
from ledger.intake.sources import grown
from tests.stories import sheet

NAMES = "Ada", "Ben", "Cyrus", "Dov", "Eve", "Fay", "Gil", "Hana"
DICE = random.Random(1)
SEASON = [
    f"{date(2024, 1, 1) + timedelta(n // 5)},{','.join(DICE.sample(NAMES, 2))},{result}"
    for n, result in enumerate(DICE.choices(["1-0", "0-1"], k=400))
]
NEXT = ["2024-04-01,Ada,Ivo,1-0", "2024-04-01,Ben,Dov,1/2-1/2"]


@pytest.fixture
def whole_readings(monkeypatch):
    for name, size in (("SMALLEST", 5000), ("HEAD", 1000), ("TAIL", 1000)):
        monkeypatch.setattr(grown, name, size)
    read, calls = imports.read_results, []
    monkeypatch.setattr(imports, "read_results", lambda *given: calls.append(1) or read(*given))
    return calls


@pytest.mark.parametrize(
    ("rows", "is_read_whole"),
    [
        (SEASON, False),
        (SEASON + NEXT, False),
        ([*SEASON, "2024-03-20,Gil,Ivo,1-0", *NEXT], False),
        ([*SEASON, "2024-01-20,Gil,Ivo,1-0"], True),
        (SEASON[:100] + SEASON[101:] + NEXT, True),
    ],
    ids=["unchanged", "a night", "its last day too", "a late row", "a deleted row"],
)
def test_the_ledger_is_the_same_either_way(whole_readings, monkeypatch, rows, is_read_whole):
    def stored(ledger):
        ledger.import_games(sheet(*SEASON))
        whole_readings.clear()
        receipt = ledger.import_games(sheet(*rows), yes=True)
        with ledger.database.reading() as connection:
            tables = ("games", "source_days", "imports")
            return receipt.counts, [
                connection.exec_driver_sql(f"SELECT * FROM {t}").all() for t in tables
            ]

    quick = stored(Ledger("quick.db"))
    assert bool(whole_readings) == is_read_whole
    monkeypatch.setattr(grown, "SMALLEST", 10**9)
    slow = stored(Ledger("slow.db"))
    assert quick == slow


def test_a_bad_new_row_has_its_own_line(whole_readings, ledger):
    ledger.import_games(sheet(*SEASON))
    with pytest.raises(BadRows) as refusal:
        ledger.import_games(sheet(*SEASON, "2024-04-01,Ada,Ben,7"))
    assert refusal.value.problems[0].place == "results.csv:402"
