"""Splitting those who are level into smaller groups."""

from collections.abc import Callable
from itertools import accumulate, groupby

from ledger.tournament.calculation import Value

Groups = list[list[int]]  # the players or teams, best first, with those who are level together


def split(groups: Groups, value_of: Callable[[int], Value], lowest_first: bool = False) -> Groups:
    """An undefined value comes last, whichever way the others run."""
    parts = []
    for group in groups:
        if len(group) == 1:
            parts.append(group)
            continue
        defined = {member: value for member in group if (value := value_of(member)) is not None}
        order = sorted(defined, key=defined.__getitem__, reverse=not lowest_first)
        order += [member for member in group if member not in defined]
        parts += [list(level) for _, level in groupby(order, value_of)]
    return parts


def places_within(parts: Groups) -> dict[int, int]:
    """Each member's place in the group that `parts` make up, or 0 if it is still whole."""
    places = accumulate(map(len, parts[:-1]), initial=1 if len(parts) > 1 else 0)
    return {member: place for part, place in zip(parts, places, strict=True) for member in part}
