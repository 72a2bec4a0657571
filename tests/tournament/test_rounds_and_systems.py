from dataclasses import replace
from itertools import combinations, permutations
from random import Random

import pytest

from ledger.core.outcome import Outcome, System
from ledger.tournament.event import Event, Pairing
from ledger.tournament.rounds import number_rounds
from ledger.tournament.system import event_format
from tests.tournament import held
from tests.tournament.events import from_chart, from_games, pairings


@pytest.mark.parametrize(
    ("games", "expected"),
    [
        ("1-2:1@10 1-3:1@9.10 2-4:1@09.2", [2, 1, 1]),
        ("1-2:1@F 1-3:1@SF 1-4:1@R16 1-5:1@qf 2-6:1@QF", [4, 3, 1, 2, 2]),
        ("1-2:1 3-4:1 1-3:1 5:U 4-5:1", [1, 1, 2, 1, 2]),
        ("1-2:1@1 2-1:1@1 3-4:1@1 1-3:1@2", [1, 2, 1, 3]),
        ("1-2:1@1 1-3:1@2 2-4:1@2 3-4:1 1-4:1", [1, 2, 2, 1, 3]),
        ("?-?:u 1-?:u", [1, 1]),
        ("", []),
    ],
)
def test_round_numbers(games, expected):
    assert number_rounds(pairings(games)) == expected


@pytest.mark.parametrize("seed", range(20))
def test_nobody_is_in_a_numbered_round_twice(seed):
    random = Random(seed)
    labels = [None, "1", "2.3", "7", "QF"]
    games = [
        Pairing(*random.sample(range(8), 2), Outcome.DRAWN, round=random.choice(labels))
        for _ in range(random.randint(1, 40))
    ]
    numbers = number_rounds(games)
    seats = [(n, player) for n, game in zip(numbers, games, strict=True) for player in game.players]
    assert len(set(seats)) == len(seats)
    assert set(numbers) == set(range(1, max(numbers) + 1))


def all_drawn(pairs) -> Event:
    return Event([], [Pairing(white, black, Outcome.DRAWN) for white, black in pairs])


def without_last(event: Event, count: int, **changes) -> Event:
    return replace(event, pairings=event.pairings[:-count], **changes)


@pytest.mark.parametrize(
    ("event", "expected"),
    [
        (from_chart(held.SWISS), "ties.swiss"),
        (from_chart(held.ROUND_ROBIN), "ties.round_robin"),
        (without_last(from_chart(held.ROUND_ROBIN), 2), "ties.round_robin"),
        (without_last(from_chart(held.ROUND_ROBIN), 9, planned_rounds=5), "ties.round_robin"),
        (without_last(from_chart(held.ROUND_ROBIN), 6), "ties.swiss"),
        (all_drawn(combinations(range(5), 2)), "ties.round_robin"),
        (all_drawn(permutations(range(5), 2)), "ties.double_round_robin"),
        (without_last(all_drawn(permutations(range(5), 2)), 3), "ties.double_round_robin"),
        (from_games("1-2:1 1-2:0 2-1:1 3-1:= 2-3:1"), "ties.free"),
        (from_games("1-2:1@SF 3-4:1@SF 2-4:1@F 1-3:1@F 1-5:1@QF 2-6:1@QF"), "ties.free"),
        (from_games("1-2:1@1 3-4:1@1 5-6:1@1 7-8:1@1 1-3:1@2 5-7:1@2 1-5:1@3"), "ties.free"),
        (from_games("1-2:1@1 2-1:1@2 1-2:=@3"), "ties.free"),
        (from_games("1-2:1@1 3-4:1@1 5:U@1"), "ties.swiss"),
        (from_games(""), "ties.free"),
    ],
)
def test_the_system_is_inferred(event, expected):
    found = event_format(event)
    assert (found.in_words.code, found.inferred) == (expected, True)


def test_a_stated_system_stands():
    found = event_format(from_chart(held.ROUND_ROBIN, system=System.SWISS))
    assert (found.system, found.inferred) == (System.SWISS, False)
