from collections import Counter
from itertools import combinations

import pytest

from ledger.pairing.berger import round_robin
from tests.pairing.nights import DAY, boards, enrol
from tests.stories import refused

# FIDE Handbook C.05, annex 1. With an odd number of players, the highest number is the bye.
PUBLISHED = {
    4: "1-4 2-3, 4-3 1-2, 2-4 3-1",
    6: "1-6 2-5 3-4, 6-4 5-3 1-2, 2-6 3-1 4-5, 6-5 1-4 2-3, 3-6 4-2 5-1",
    8: """1-8 2-7 3-6 4-5, 8-5 6-4 7-3 1-2, 2-8 3-1 4-7 5-6, 8-6 7-5 1-4 2-3, 3-8 4-2 5-1 6-7,
        8-7 1-6 2-5 3-4, 4-8 5-3 6-2 7-1""",
    10: """1-10 2-9 3-8 4-7 5-6, 10-6 7-5 8-4 9-3 1-2, 2-10 3-1 4-9 5-8 6-7, 10-7 8-6 9-5 1-4 2-3,
        3-10 4-2 5-1 6-9 7-8, 10-8 9-7 1-6 2-5 3-4, 4-10 5-3 6-2 7-1 8-9, 10-9 1-8 2-7 3-6 4-5,
        5-10 6-4 7-3 8-2 9-1""",
    12: """1-12 2-11 3-10 4-9 5-8 6-7, 12-7 8-6 9-5 10-4 11-3 1-2, 2-12 3-1 4-11 5-10 6-9 7-8,
        12-8 9-7 10-6 11-5 1-4 2-3, 3-12 4-2 5-1 6-11 7-10 8-9, 12-9 10-8 11-7 1-6 2-5 3-4,
        4-12 5-3 6-2 7-1 8-11 9-10, 12-10 11-9 1-8 2-7 3-6 4-5, 5-12 6-4 7-3 8-2 9-1 10-11,
        12-11 1-10 2-9 3-8 4-7 5-6, 6-12 7-5 8-4 9-3 10-2 11-1""",
}


@pytest.mark.parametrize("count", range(3, 13))
def test_the_rounds_are_those_of_fides_berger_tables(count):
    published = [
        [tuple(map(int, pair.split("-"))) for pair in line.split()]
        for line in PUBLISHED[count + count % 2].split(",")
    ]
    if count % 2:
        published = [[*others, (min(top),)] for top, *others in published]
    paired = round_robin(range(1, count + 1))
    assert [[board.players for board in each] for each in paired] == published


@pytest.mark.parametrize("count", [6, 9, 20])
def test_a_double_round_robin_gives_each_colour_once_and_none_three_times_running(count):
    games = [b.players for each in round_robin(range(count), 2) for b in each if b.black]
    assert Counter(games) == Counter(
        pair[::step] for pair in combinations(range(count), 2) for step in (1, -1)
    )
    for player in range(count):
        colours = "".join("wb"[game.index(player)] for game in games if player in game)
        assert "www" not in colours and "bbb" not in colours


def test_every_round_is_stored_with_the_players_numbered_as_they_were_named(ledger):
    enrol(ledger, [1800, 1700, 1600])
    with refused("pairing.cycles", once=3, twice=6):
        ledger.pair_event("Cup", [3, 1, 2], system="round-robin", rounds=4, date=DAY)
    ledger.pair_event("Cup", [3, 1, 2], system="round-robin", date=DAY)
    assert [boards(ledger, "Cup", number) for number in (1, 2, 3)] == [
        ["P1-P2", "P3 zero-point bye"],
        ["P3-P1", "P2 zero-point bye"],
        ["P2-P3", "P1 zero-point bye"],
    ]
    assert ledger.event_round("Cup")[0]["round"] == "1"
    ledger.edit_game(1, result="1-0", yes=True)
    assert ledger.event_round("Cup")[0]["round"] == "2"
    with refused("pairing.round_robin_begun"):
        ledger.pair_event("Cup", date=DAY)
