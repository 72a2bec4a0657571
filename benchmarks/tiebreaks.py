"""Time the standings of a large Swiss beside gacrux: python -m benchmarks.tiebreaks

Both start from an event already in memory, so neither is charged for reading a file.
"""

from collections.abc import Callable
from random import Random
from statistics import median
from time import process_time

from ledger.core.outcome import System
from ledger.tournament.codes import parse_tiebreaks
from ledger.tournament.ranking import rank_event
from tests.tournament.oracle import check, load, random_swiss

PLAYERS, ROUNDS, RUNS = 1000, 11, 9
LISTS = ("BH/C1,BH,SB,DE,WIN", "BH/C1,BH,SB,DE,ARO", "FB/C1,AOB,PS,TPR,APPO")


def seconds(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def compare(codes: str) -> str:
    event = random_swiss(Random(1), PLAYERS, ROUNDS, 2026)
    tournament = load(event)
    ours, theirs = [], []
    for _ in range(RUNS):
        ours.append(seconds(lambda: rank_event(event, parse_tiebreaks(codes))))
        theirs.append(seconds(lambda: check(tournament, System.SWISS, codes.split(","))))
    ledger, gacrux = median(ours), median(theirs)
    return f"{codes:24} ledger {ledger:.3f} s  gacrux {gacrux:.3f} s  ratio {ledger / gacrux:.2f}"


if __name__ == "__main__":
    print(f"{PLAYERS} players, {ROUNDS} rounds; processor time, median of {RUNS} runs")
    for codes in LISTS:
        print(compare(codes))
