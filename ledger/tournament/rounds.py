"""Putting every pairing in a round, whatever its label says or leaves unsaid."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from ledger.rating.order import round_keys, round_name
from ledger.tournament.event import Pairing


@dataclass(frozen=True, slots=True)
class Schedule:
    """An event's rounds, numbered from 1 without gaps. A player may be in one round twice."""

    names: list[str]  # of each round, in playing order
    numbers: list[int]  # the round of each pairing
    stated: int  # how many rounds, from the first, have a label; any others are worked out

    def rounds_through(self, last: int) -> int:
        """How many rounds "after round `last`" covers: by name, where the names are numbers."""
        if all(name.isdecimal() for name in self.names):
            return sum(int(name) <= last for name in self.names)
        return min(last, len(self.names))

    def rounds_to_come(self, planned: int | None) -> int:
        """How many of the planned rounds have yet to be paired."""
        numbers = (int(name) for name in self.names if name.isdecimal())
        return max(0, (planned or 0) - max([len(self.names), *numbers]))


def schedule_of(pairings: Sequence[Pairing]) -> Schedule:
    """A pairing with no label takes the first stated round that both players have free.

    Failing that, it goes after the stated rounds, and after both players' earlier games.
    """
    labels = dict.fromkeys(pairing.round for pairing in pairings)
    name_of = {label: name_of_round(label) for label in labels if label}
    spellings = {name.casefold(): name for name in name_of.values()}
    keys = round_keys(spellings.values())
    names = sorted(keys, key=keys.__getitem__)
    number_of = {name.casefold(): number for number, name in enumerate(names, 1)}
    by_label: dict[str | None, int] = {
        label: number_of[name.casefold()] for label, name in name_of.items()
    }
    numbers = [by_label.get(pairing.round, 0) for pairing in pairings]
    stated = len(names)
    if 0 in numbers:
        _place_unlabelled(pairings, numbers, stated)
        last = max([stated, *(int(name) for name in names if name.isdecimal())])
        names += [str(last + extra) for extra in range(1, max(numbers) - stated + 1)]
    return Schedule(names, numbers, stated)


def number_rounds(pairings: Sequence[Pairing]) -> list[int]:
    """A round from 1 to n for each pairing, with nobody twice in a round, as TRF needs.

    A round in which somebody plays twice becomes two, and the later rounds move along.
    """
    schedule = schedule_of(pairings)
    latest_legs: list[dict[int, int]] = [{} for _ in schedule.names]
    legs = [
        _next_for(pairing, latest_legs[number - 1])
        for pairing, number in zip(pairings, schedule.numbers, strict=True)
    ]
    before = [0, *accumulate(max(latest.values(), default=1) for latest in latest_legs)]
    return [before[number - 1] + leg for number, leg in zip(schedule.numbers, legs, strict=True)]


def name_of_round(label: str) -> str:
    """The round that a label stands for: "3" for "03" and for "3.10"."""
    name = round_name(label)
    return str(int(name)) if name.isdecimal() else name


def _place_unlabelled(pairings: Sequence[Pairing], numbers: list[int], stated: int) -> None:
    # A bit for each stated round, so that finding a free one needs no search.
    every_round = (1 << stated) - 1
    busy: defaultdict[int, int] = defaultdict(int)
    for pairing, number in zip(pairings, numbers, strict=True):
        if number:
            for player in pairing.players:
                busy[player] |= 1 << (number - 1)

    latest: dict[int, int] = {}
    for index, pairing in enumerate(pairings):
        if numbers[index]:
            continue
        free = every_round
        for player in pairing.players:
            free &= ~busy[player]
        first_free = free & -free
        for player in pairing.players:
            busy[player] |= first_free
        numbers[index] = first_free.bit_length() or stated + _next_for(pairing, latest)


def _next_for(pairing: Pairing, latest: dict[int, int]) -> int:
    """Take the first number above the latest of either player."""
    players = pairing.players
    number = 1 + max((latest.get(player, 0) for player in players), default=0)
    latest.update(dict.fromkeys(players, number))
    return number
