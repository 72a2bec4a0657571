"""Set LEDGER_RANDOM_EVENTS for a longer run."""

import os
from fractions import Fraction
from random import Random

import pytest

pytest.importorskip("gacrux")

from ledger.core.outcome import System
from ledger.tournament.codes import parse_tiebreaks
from ledger.tournament.explanation import explain
from ledger.tournament.ranking import rank_event
from tests.tournament.oracle import check, load, random_round_robin, random_swiss

SEEDS = range(int(os.environ.get("LEDGER_RANDOM_EVENTS", "40")))
# Each is a run of its own, because in the checker Fore Buchholz disturbs what follows it.
LISTS = [
    "DE,WIN,WON,BPG,BWG,PS,PS/C1,PS/C2,REP,STD,TPN",
    "DE/P,KS,KS/L+1,KS/L-2,KS/L40,DE,TPN/R",
    "BH/C1,BH,SB,DE,BH/C2,BH/M1,BH/M2,BH/P,BH/C1/P,SB/P,AOB",
    "WIN,DE,ARO,ARO/C1,ARO/C2,ARO/M1,ARO/M2,TPR,PTP,APRO,APPO,RTNG,RTNG/R",
    "FB,FB/C1,FB/M1,FB/P,AOB/F",
]


def random_event(seed):
    """The event, and sometimes a round of a Swiss after which to stop."""
    random = Random(seed)
    edition = (2024, 2026)[seed % 2]
    if seed % 5 >= 3:
        return random_round_robin(random, random.randint(4, 10), seed % 5 - 2, edition), None
    rounds = random.randint(4, 9)
    event = random_swiss(random, random.randint(12, 30), rounds, edition)
    return event, random.randint(2, rounds - 1) if seed % 3 == 0 else None


def side_by_side(event, codes, after_round):
    table = rank_event(event, parse_tiebreaks(codes), after_round=after_round)
    checked = check(load(event), event.system, list(map(str, table.tiebreaks)), after_round)
    theirs = {
        player: (rank, [None if value is None else Fraction(value) for value in values])
        for player, (rank, values) in checked.items()
    }
    return table, {row.player: (row.rank, [row.points, *row.values]) for row in table.rows}, theirs


@pytest.mark.parametrize("seed", SEEDS)
def test_ranks_and_values_agree(seed):
    event, after_round = random_event(seed)
    for codes in LISTS:
        _, ours, theirs = side_by_side(event, codes, after_round)
        assert ours == theirs, codes


@pytest.mark.parametrize("seed", SEEDS)
def test_sonneborn_berger_cuts_agree_unless_unplayed_rounds_compete_for_the_cut(seed):
    event, after_round = random_event(seed)
    table, ours, theirs = side_by_side(event, "SB/C1,SB/C2,SB/C1/P,REP", after_round)
    for player, (_, values) in ours.items():
        if event.system is System.SWISS and table.edition == 2026 and table.rounds - values[-1] > 1:
            continue
        assert values == theirs[player][1]


@pytest.mark.parametrize("seed", SEEDS[:10])
def test_the_working_adds_up_to_the_checkers_value(seed):
    event, after_round = random_event(seed)
    table, _, theirs = side_by_side(event, "BH/M1,SB,PS/C1,KS,STD,WIN", after_round)
    for player, (_, (_, *values)) in theirs.items():
        workings = explain(table, player).workings
        assert [sum(s.amount for s in each.steps if s.counted) for each in workings] == values
