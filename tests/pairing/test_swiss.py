"""$LEDGER_SWISS_EVENTS says how many seeded events FIDE's checker is shown."""

import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from gacrux.pairingchecker import pairingchecker

from ledger import LedgerError
from tests.pairing.nights import DAY, boards, enrol, finish
from tests.stories import refused, told

RESULTS = {"1-0": 38, "0-1": 32, "1/2-1/2": 24, "+/-": 2, "-/+": 3, "-/-": 1}


def checked_rounds(trf, monkeypatch):
    """The checker's verdict on each round, as its command line gives it."""
    Path("event.trf").write_text(trf, encoding="utf-8")
    arguments = ["-i", "event.trf", "-o", "verdict.json", "-m", "dutch", "-c"]
    monkeypatch.setattr(sys, "argv", ["pairingchecker", *arguments])
    pairingchecker().common_main()
    verdict = json.loads(Path("verdict.json").read_text(encoding="utf-8"))
    return [each["check"] for each in verdict["pairingResult"]["roundpairing"]]


@pytest.mark.parametrize("seed", range(int(os.environ.get("LEDGER_SWISS_EVENTS", 4))))
def test_fides_checker_accepts_every_round(ledger, monkeypatch, seed):
    random = Random(seed)
    names = enrol(ledger, [random.randrange(1200, 2300, 10) for _ in range(random.randint(12, 36))])
    rounds = random.randint(4, 5 if len(names) < 18 else 8)
    enters = {name: random.choices([1, 2, 3], [8, 1, 1])[0] for name in names}
    enters |= {names[0]: 2, **dict.fromkeys(names[-9:], 1)}
    leaves = {
        name: rounds if random.random() < 0.9 else random.randint(3, rounds) for name in names
    }
    for number in range(1, rounds + 1):
        here = [name for name in names if enters[name] <= number <= leaves[name]]
        away = random.sample(here, random.randint(1, 2))
        ledger.pair_event(
            "Open",
            here,
            system="swiss",
            rounds=rounds,
            absent=away[:1],
            byes=away[1:],
            date=f"2026-03-{number:02}",
            top_colour=random.choice(["white", "black"]),
        )
        if seed % 5 == 3 and number == 1:
            ledger.edit_event("Open", scoring="3,1,0")
        finish(ledger, lambda: random.choices(list(RESULTS), list(RESULTS.values()))[0])
    assert checked_rounds(ledger.event_trf("Open"), monkeypatch) == [True] * rounds
    assert ledger.verify() == []


def test_the_checker_notices_a_swap_by_hand(ledger, monkeypatch):
    ledger.pair_event("Open", enrol(ledger, range(2000, 1200, -100)), rounds=3, date=DAY)
    ledger.swap_players("Open", "P5", "P7")
    finish(ledger)
    assert checked_rounds(ledger.event_trf("Open"), monkeypatch) == [False]


def test_the_top_half_meets_the_bottom_half_and_the_last_has_the_bye(ledger):
    names = enrol(ledger, range(2000, 1300, -100))
    ledger.pair_event("Open", names[::-1], system="swiss", rounds=4, date=DAY)
    assert boards(ledger, "Open", 1) == ["P1-P4", "P5-P2", "P3-P6", "P7 bye"]


def test_a_late_entry_joins_everybody_and_is_numbered_by_rating(ledger):
    enrol(ledger, range(2000, 1300, -100))
    ledger.pair_event("Open", [1, 3, 4, 5, 6, 7], rounds=4, date=DAY)
    finish(ledger)
    receipt = ledger.pair_event("Open", ["P2"], absent=["P7"], byes=["P6"], date=DAY)
    numbers = {row["player"]: row["start_no"] for row in ledger.event_standings("Open")}
    assert numbers == {f"P{number}": number for number in range(1, 8)}
    second = " ".join(boards(ledger, "Open", 2))
    assert "P6 half-point bye" in second and "P2" in second and "P7" not in second
    assert told(receipt, "pairing.late") and told(receipt, "pairing.absent")

    ledger.undo(yes=True)
    assert sorted(row["start_no"] for row in ledger.event_standings("Open")) == [1, 2, 3, 4, 5, 6]


def test_an_entrant_who_has_left_the_club_is_not_paired(ledger):
    ledger.pair_event("Open", enrol(ledger, range(2000, 1400, -100)), rounds=3, date=DAY)
    finish(ledger)
    ledger.edit_player("P2", left="2026-03-10")
    ledger.pair_event("Open", date="2026-03-12")
    assert "P2" not in " ".join(boards(ledger, "Open", 2))


def test_a_round_that_cannot_be_paired_says_why(ledger):
    ledger.pair_event("Open", enrol(ledger, [1800, 1700]), rounds=1, date=DAY)
    with refused("pairing.unplayed", count=1):
        ledger.pair_event("Open", date=DAY)
    finish(ledger)
    with refused("pairing.all_rounds_paired"):
        ledger.pair_event("Open", date=DAY)
    with refused("pairing.before_last_round"):
        ledger.pair_event("Open", rounds=2, date="2026-03-04")
    with refused("pairing.no_legal_round", LedgerError):
        ledger.pair_event("Open", rounds=2, date=DAY)
    ledger.pair_event("Open", rounds=2, system="free", date=DAY)
    assert boards(ledger, "Open", 2) == ["P2-P1"]


def test_the_engine_is_loaded_only_for_a_swiss(ledger, db):
    names = enrol(ledger, [1800, 1700])
    command = [sys.executable, "-X", "importtime", "-m", "ledger", "--db", db, "event", "pair"]
    done = subprocess.run([*command, "Night", *names], capture_output=True, text=True, check=True)
    assert "networkx" in done.stderr and "gacrux" not in done.stderr
