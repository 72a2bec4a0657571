"""A spreadsheet that is edited and imported over and over, with many rematches in it."""

import os
import random

import pytest

from tests.stories import games, sheet

CELLS = (
    ["2025-01-05", "2025-01-12", "2025-01-19"],
    ["Ada", "Ben"],
    ["Cy", "Dee", "Eli"],
    ["1-0", "0-1", "1/2-1/2"],
)


@pytest.mark.parametrize("seed", range(int(os.environ.get("LEDGER_TEST_EXAMPLES", 3))))
def test_the_ledger_follows_the_sheet_and_no_older_copy_disturbs_it(ledger, seed):
    dice = random.Random(seed)
    rows = [list(map(dice.choice, CELLS)) for _ in range(16)]
    copies = []
    # No row is edited twice, since a cell put back as it was looks like an older copy.
    for at in [None, *dice.sample(range(16), 4)]:
        if at is not None:
            cell = dice.randrange(4)
            rows[at][cell] = dice.choice([each for each in CELLS[cell] if each != rows[at][cell]])
            rows += [list(map(dice.choice, CELLS)) for _ in range(dice.randrange(3))]
        lines = list(map(",".join, rows))
        copies.append(sheet(*lines))
        for copy in (copies[-1], dice.choice(copies)):
            ledger.import_games(copy, yes=True)
            assert games(ledger) == sorted(lines, key=lambda line: line[:10])
