"""Set LEDGER_RANDOM_EVENTS for a longer run."""

import os
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

pytest.importorskip("gacrux")

from ledger.core.outcome import Outcome
from ledger.tournament.codes import parse_tiebreaks
from ledger.tournament.teams.ranking import rank_teams
from tests.tournament.oracle import check, random_round_robin, random_swiss
from tests.tournament.teams.oracle import from_trf, load, team_trf, with_boards

CUP = Path(__file__).parents[4] / "shared" / "samples" / "trf" / "grandmommys_cup_trf25.trf"
SEEDS = range(int(os.environ.get("LEDGER_RANDOM_EVENTS", "20")))
LISTS = [
    "MPTS,EDE,MPvGP,BC,EMMSB,EMGSB,EGMSB,EGGSB,EMMSB/C1,EMGSB/C1/P,EGMSB/C2,EGGSB/C1,SSSC/K3",
    "MPTS,EDET/P,TBR,BH,BH/C1,BH:GP/C1/P,BH:GP/M1,SB,SB:GP,PS,PS:GP/C1,KS,WIN,WON,REP,TPN",
    "MPTS,EDEBT,BBE,AOB,AOB:GP",
    "MPTS,EDEBB,DE:GP,FB,FB/C1,SSSC/F/K5",
    "MPTS,EDEB/P,DE",
]
BY_BOARD_POINTS = "GPTS,EDE,BC,MPvGP,BH/C1,SB,SSSC/K7"


def random_teams(seed):
    random = Random(seed)
    edition = (2024, 2026)[seed % 2]
    if seed % 5 >= 3:
        matches = random_round_robin(random, random.randint(4, 8), seed % 5 - 2, edition)
    else:
        matches = random_swiss(random, random.randint(10, 16), random.randint(4, 7), edition)
    # TRF has room for one pairing bye in a round.
    games, byes = [], Counter()
    for game in matches.pairings:
        byes[game.round] += game.outcome is Outcome.PAIRING_BYE
        is_spare = game.outcome is Outcome.PAIRING_BYE and byes[game.round] > 1
        games.append(game._replace(outcome=Outcome.FULL_BYE) if is_spare else game)
    return with_boards(random, replace(matches, pairings=games), random.randint(2, 4))


def side_by_side(event, details, tournament, codes, after_round=None):
    tiebreaks = parse_tiebreaks(codes, teams=True)
    table = rank_teams(event, tiebreaks, details=details, after_round=after_round)
    first, *rest = map(str, [tiebreaks[0], *table.tiebreaks])
    checked = check(tournament, event.system, rest, after_round, first)
    ours = {
        row.start_no: (
            row.rank,
            [row.board_points if table.by_board_points else row.match_points, *row.values],
        )
        for row in table.rows
    }
    return ours, {
        team: (rank, [None if value is None else Fraction(value) for value in values])
        for team, (rank, values) in checked.items()
    }


# In 857, two unplayed rounds that are worth nothing compete for the first of two cuts.
@pytest.mark.parametrize("seed", sorted({*SEEDS, 857}))
def test_ranks_and_values_agree(seed):
    event, details = random_teams(seed)
    tournament = load(team_trf(event, details))
    is_swiss = event.system == "swiss"
    after_round = 3 if is_swiss and seed % 3 == 0 else None
    # The checker counts the free rounds of an odd round robin in SSSC's divisor.
    has_own_divisor = is_swiss or len(details.teams) % 2 == 0
    for codes in [*LISTS, BY_BOARD_POINTS] + ["MPTS,SSSC,SSSC/P", "GPTS,SSSC"] * has_own_divisor:
        ours, theirs = side_by_side(event, details, tournament, codes, after_round)
        assert ours == theirs, codes


@pytest.mark.parametrize("seed", range(5))
def test_koya_and_fore_buchholz_agree_on_board_points(seed):
    """Apart from the long run, in which forfeits upset these two in the checker."""
    event, details = random_teams(seed)
    tournament = load(team_trf(event, details))
    ours, theirs = side_by_side(event, details, tournament, "MPTS,KS:GP,FB:GP/C1")
    assert ours == theirs


@pytest.mark.skipif(not CUP.exists(), reason="the shared samples are not at hand")
def test_fides_sample_event():
    text = CUP.read_text(encoding="latin-1")
    event, details = from_trf(text)
    stated = {
        line[4:7].strip(): (Fraction(line[54:60]), Fraction(line[61:67]))
        for line in text.splitlines()
        if line.startswith("310")
    }
    rows = rank_teams(event, details=details).rows
    assert {row.team: (row.match_points, row.board_points) for row in rows} == stated
    tournament = load(text)
    for codes in ["MPTS,EDET/P,EMGSB/C1/P,BH:MP/C1/P,MPvGP", "MPTS,SSSC", *LISTS]:
        ours, theirs = side_by_side(event, details, tournament, codes)
        assert ours == theirs, codes
